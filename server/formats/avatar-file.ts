import { extname } from 'node:path';
import type { Avatar } from '../../models/body/avatar.ts';
import { InputError } from '../../models/input-error.ts';
import { formatObj } from './obj.ts';
import { writePrivately } from './write-privately.ts';

export function checkAvatarPath(path: string): void {
  if (!/\.(glb|obj)$/i.test(path)) throw new InputError(`${path} must end in .glb or .obj.`);
}

export async function writeAvatar(path: string, { body, rig }: Pick<Avatar, 'body' | 'rig'>): Promise<void> {
  checkAvatarPath(path);
  if (extname(path).toLowerCase() === '.obj')
    return writePrivately(path, formatObj({ positions: body.positionsM, triangles: rig.triangles }));
  const { formatGlb, riggedDocument } = await import('./glb.ts');
  return writePrivately(path, await formatGlb(riggedDocument(body, rig)));
}
