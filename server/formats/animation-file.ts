// A motion as a file: a skinned, animated GLB, or a BVH. Also reads BVH clips.
import { basename, extname } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { type Pose, rotationOf } from '../../models/body/pose.ts';
import { accessorOf, formatGlb, type RiggedDocument, riggedDocument } from '../../models/formats/glb.ts';
import { InputError } from '../../models/input-error.ts';
import { pointAt } from '../../models/math/mesh.ts';
import { BVH_LIMITS, formatBvh, parseBvh } from '../../models/motion/capture/bvh.ts';
import { keepToOneSide } from '../../models/motion/capture/clean.ts';
import { type Performance, performanceOf } from '../../models/motion/capture/performance.ts';
import type { Motion, Subject } from '../../models/motion/motion.ts';
import { TwistSpreader } from '../../models/motion/twist.ts';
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

export interface Take {
  name: string;
  poses: Pose[];
  frameS: number;
}

/** The last frame falls on the very end, so a loop closes. */
export function takeOf(name: string, motion: Motion, framesPerS: number, laps = 1): Take {
  const durationS = motion.durationS * (motion.isLoop ? laps : 1);
  const last = Math.max(1, Math.round(durationS * framesPerS));
  const frameS = durationS / last;
  return { name, frameS, poses: Array.from({ length: last + 1 }, (_, frame) => motion.poseAt(frame * frameS)) };
}

function addAnimation({ document, joints }: RiggedDocument, { body }: Subject, { name, poses, frameS }: Take): void {
  const animation = document.createAnimation(name);
  const [everyFrame, once] = [poses.map((_, frame) => frame * frameS), [0]].map((timesS) =>
    accessorOf(document, 'SCALAR', Float32Array.from(timesS)),
  );
  const addChannel = (joint: number, path: 'translation' | 'rotation', values: Float32Array): void => {
    const width = values.length / poses.length;
    const isStill = values.every((value, at) => Math.abs(value - values[at % width]) < 1e-6);
    const sampler = document
      .createAnimationSampler()
      .setInput(isStill ? once : everyFrame)
      .setOutput(
        accessorOf(document, path === 'rotation' ? 'VEC4' : 'VEC3', isStill ? values.slice(0, width) : values),
      );
    const channel = document.createAnimationChannel().setTargetNode(joints[joint]).setTargetPath(path);
    animation.addSampler(sampler).addChannel(channel.setSampler(sampler));
  };
  // Viewers skin linearly, so the twist joints matter all the more there.
  const twists = new TwistSpreader(body.jointsM);
  const [rootsM, rotations] = [
    new Float32Array(3 * poses.length),
    joints.map(() => new Float32Array(4 * poses.length)),
  ];
  poses.forEach((pose, frame) => {
    pointAt(body.jointsM, 0)
      .add(pointAt(pose.rootShiftM, 0))
      .toArray(rootsM, 3 * frame);
    const spread = twists.spread(pose);
    for (const joint of joints.keys())
      rotationOf(spread, joint)
        .normalize()
        .toArray(rotations[joint], 4 * frame);
  });
  addChannel(0, 'translation', rootsM);
  for (const joint of joints.keys()) addChannel(joint, 'rotation', keepToOneSide(rotations[joint]));
  if (once.listParents().length === 1) once.dispose();
  if (everyFrame.listParents().length === 1) everyFrame.dispose();
}

export function checkAnimationPath(path: string): void {
  if (!/\.(glb|bvh)$/i.test(path)) throw new InputError(`${path} must end in .glb or .bvh.`);
}

export async function writeAnimation(path: string, subject: Subject, take: Take): Promise<void> {
  checkAnimationPath(path);
  if (extname(path).toLowerCase() === '.bvh')
    return writePrivately(path, formatBvh(subject.body, take.poses, take.frameS));
  const rigged = riggedDocument(subject.body, subject.rig);
  addAnimation(rigged, subject, take);
  return writePrivately(path, await formatGlb(rigged));
}
