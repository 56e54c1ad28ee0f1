import type { Avatar } from '../body/avatar.ts';
import { InputError } from '../input-error.ts';
import type { Part } from '../mannequin/read-mannequin.ts';
import { formatObj } from './obj.ts';

export const AVATAR_FORMATS = ['glb', 'obj'] as const;
export type AvatarFormat = (typeof AVATAR_FORMATS)[number];

/** A skinned GLB, or the bare skin as OBJ. With a mannequin's `parts`, the GLB keeps its seams, colours and textures. */
export async function exportAvatar(
  { body, rig }: Pick<Avatar, 'body' | 'rig'>,
  format: AvatarFormat,
  parts?: Part[],
): Promise<Uint8Array> {
  if (!AVATAR_FORMATS.includes(format)) throw new InputError(`The format is "${format}", but must be glb or obj.`);
  if (format === 'obj')
    return new TextEncoder().encode(formatObj({ positions: body.positionsM, triangles: rig.triangles }));
  const { formatGlb, riggedDocument } = await import('./glb.ts');
  return formatGlb(riggedDocument(body, rig, parts));
}
