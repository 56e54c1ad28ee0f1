import type { GLTF } from '@gltf-transform/core';
import { rotationOf } from '../body/pose.ts';
import { JOINT_COUNT } from '../body/skeleton.ts';
import { pointAt } from '../math/mesh.ts';
import { keepToOneSide } from '../motion/capture/clean.ts';
import type { Subject } from '../motion/motion.ts';
import type { Take } from '../motion/take.ts';
import { TwistSpreader } from '../motion/twist.ts';
import { riggedGlb } from './glb.ts';
import type { GlbFile } from './glb-file.ts';

const STILL_WITHIN = 1e-6;

/** For each frame, where the root is, and each joint's rotation. */
function tracksOf({ body }: Subject, take: Take): { rootsM: Float32Array; rotations: Float32Array[] } {
  const rootsM = new Float32Array(3 * take.frameCount);
  const rotations = Array.from({ length: JOINT_COUNT }, () => new Float32Array(4 * take.frameCount));
  // Viewers skin linearly, so the twist joints matter all the more there.
  const twists = new TwistSpreader(body.jointsM);
  const spreadRotations = new Float64Array(4 * JOINT_COUNT);
  let frame = 0;
  for (const pose of take.poses()) {
    pointAt(body.jointsM, 0)
      .add(pointAt(pose.rootShiftM, 0))
      .toArray(rootsM, 3 * frame);
    const spread = twists.spread(pose, spreadRotations);
    for (let joint = 0; joint < JOINT_COUNT; joint++)
      rotationOf(spread, joint)
        .normalize()
        .toArray(rotations[joint], 4 * frame);
    frame++;
  }
  return { rootsM, rotations };
}

function addAnimation(file: GlbFile, subject: Subject, take: Take): void {
  const { name, frameCount, frameS } = take;
  const animation: GLTF.IAnimation = { name, samplers: [], channels: [] };
  const timesByKeyCount = new Map<number, number>();
  const addChannel = (node: number, path: 'translation' | 'rotation', values: Float32Array): void => {
    const width = values.length / frameCount;
    const isStill = values.every((value, at) => Math.abs(value - values[at % width]) < STILL_WITHIN);
    const keyCount = isStill ? 1 : frameCount;
    const input =
      timesByKeyCount.get(keyCount) ??
      file.addAccessor(
        'SCALAR',
        new Float32Array(keyCount).map((_, frame) => frame * frameS),
        { isBounded: true },
      );
    timesByKeyCount.set(keyCount, input);
    const output = file.addAccessor(path === 'rotation' ? 'VEC4' : 'VEC3', values.subarray(0, width * keyCount));
    animation.channels.push({ sampler: animation.samplers.push({ input, output }) - 1, target: { node, path } });
  };
  const { rootsM, rotations } = tracksOf(subject, take);
  addChannel(0, 'translation', rootsM);
  for (const [joint, track] of rotations.entries()) addChannel(joint, 'rotation', keepToOneSide(track));
  file.add('animations', animation);
}

/** A GLB of the skin, the skeleton and one animation. */
export function exportAnimation(subject: Subject, take: Take): Uint8Array {
  const file = riggedGlb(subject.body, subject.rig);
  addAnimation(file, subject, take);
  return file.toBytes();
}
