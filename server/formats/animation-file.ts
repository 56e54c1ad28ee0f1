// A motion as a file: a skinned, animated GLB, or a BVH. Also reads BVH clips.
import { basename, extname } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { exportAnimation } from '../../models/formats/glb-animation.ts';
import { InputError } from '../../models/input-error.ts';
import { BVH_LIMITS, formatBvh, parseBvh } from '../../models/motion/capture/bvh.ts';
import { type Performance, performanceOf } from '../../models/motion/capture/performance.ts';
import type { Subject } from '../../models/motion/motion.ts';
import type { Take } from '../../models/motion/take.ts';
import { readLimited } from './read-limited.ts';
import { writePrivately } from './write-privately.ts';

export async function readClip(path: string): Promise<Performance> {
  const bytes = await readLimited(path, BVH_LIMITS.bytes);
  try {
    return performanceOf(parseBvh(legacyHookDecode(bytes)));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${basename(path)}: ${error.message}`) : error;
  }
}

export function checkAnimationPath(path: string): void {
  if (!/\.(glb|bvh)$/i.test(path)) throw new InputError(`${path} must end in .glb or .bvh.`);
}

export async function writeAnimation(path: string, subject: Subject, take: Take): Promise<void> {
  checkAnimationPath(path);
  const isBvh = extname(path).toLowerCase() === '.bvh';
  return writePrivately(
    path,
    isBvh ? formatBvh(subject.body, take.poses(), take.frameS) : await exportAnimation(subject, take),
  );
}
