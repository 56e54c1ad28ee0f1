import { statSync } from 'node:fs';
import { InputError } from '../../models/input-error.ts';
import type { FrameSource } from '../sensors/frame-source.ts';

/** Opens an MCAP file or a depth folder. Each reader is loaded only when it is needed. */
export async function openRecording(path: string): Promise<FrameSource> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new InputError(`There is no recording at ${path}: no such file or folder.`);
  return found.isDirectory()
    ? (await import('./depth-folder.ts')).openDepthFolder(path)
    : (await import('./mcap-reader.ts')).openMcap(path);
}
