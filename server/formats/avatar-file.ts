import { extname } from 'node:path';
import type { Avatar } from '../../models/body/avatar.ts';
import { AVATAR_FORMATS, type AvatarFormat, exportAvatar } from '../../models/formats/avatar-bytes.ts';
import { InputError } from '../../models/input-error.ts';
import type { Part } from '../../models/mannequin/read-mannequin.ts';
import { writePrivately } from './write-privately.ts';

export function checkAvatarPath(path: string): AvatarFormat {
  const format = AVATAR_FORMATS.find((each) => extname(path).toLowerCase() === `.${each}`);
  if (!format) throw new InputError(`${path} must end in .glb or .obj.`);
  return format;
}

export const writeAvatar = async (path: string, avatar: Pick<Avatar, 'body' | 'rig'>, parts?: Part[]): Promise<void> =>
  writePrivately(path, await exportAvatar(avatar, checkAvatarPath(path), parts));
