import { LARGEST_MESH_BYTES } from '../../models/formats/triangle-mesh.ts';
import { type Mannequin, readMannequin } from '../../models/mannequin/read-mannequin.ts';
import { loadBodyModel } from '../load-model.ts';
import { readLimited } from './read-limited.ts';

export const readMannequinFile = async (path: string): Promise<Mannequin> =>
  readMannequin(loadBodyModel(), await readLimited(path, LARGEST_MESH_BYTES), path);
