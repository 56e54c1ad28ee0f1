// Any scanner's mesh: OBJ, PLY or GLB.
import { extname } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parseObj } from '../../models/formats/obj.ts';
import { LARGEST_MESH_BYTES, mergeMeshes, type TriangleMesh } from '../../models/formats/triangle-mesh.ts';
import { InputError } from '../../models/input-error.ts';
import { readLimited } from './read-limited.ts';

export async function parseMesh(bytes: Uint8Array, name: string): Promise<TriangleMesh> {
  const extension = extname(name).toLowerCase();
  if (extension === '.obj') return parseObj(legacyHookDecode(bytes), name);
  if (extension === '.ply') return (await import('../../models/formats/ply.ts')).parsePly(bytes, name);
  if (extension === '.glb' || extension === '.gltf') {
    const { readScene } = await import('../../models/formats/gltf-scene.ts');
    return mergeMeshes((await readScene(bytes, name)).meshes);
  }
  throw new InputError(`${name} must be an .obj, .ply or .glb file.`);
}

export const readMeshFile = async (path: string): Promise<TriangleMesh> =>
  parseMesh(await readLimited(path, LARGEST_MESH_BYTES), path);
