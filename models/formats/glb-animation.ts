import { rotationOf } from '../body/pose.ts';
import { pointAt } from '../math/mesh.ts';
import { keepToOneSide } from '../motion/capture/clean.ts';
import type { Subject } from '../motion/motion.ts';
import type { Take } from '../motion/take.ts';
import { TwistSpreader } from '../motion/twist.ts';
import { accessorOf, formatGlb, type RiggedDocument, riggedDocument } from './glb.ts';

function addAnimation({ document, joints }: RiggedDocument, { body }: Subject, take: Take): void {
  const { name, frameCount, frameS } = take;
  const animation = document.createAnimation(name);
  const [everyFrame, once] = [Array.from({ length: frameCount }, (_, frame) => frame * frameS), [0]].map((timesS) =>
    accessorOf(document, 'SCALAR', Float32Array.from(timesS)),
  );
  const addChannel = (joint: number, path: 'translation' | 'rotation', values: Float32Array): void => {
    const width = values.length / frameCount;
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
  const [rootsM, rotations] = [new Float32Array(3 * frameCount), joints.map(() => new Float32Array(4 * frameCount))];
  const spreadRotations = new Float64Array(4 * joints.length);
  let frame = 0;
  for (const pose of take.poses()) {
    pointAt(body.jointsM, 0)
      .add(pointAt(pose.rootShiftM, 0))
      .toArray(rootsM, 3 * frame);
    const spread = twists.spread(pose, spreadRotations);
    for (const joint of joints.keys())
      rotationOf(spread, joint)
        .normalize()
        .toArray(rotations[joint], 4 * frame);
    frame++;
  }
  addChannel(0, 'translation', rootsM);
  for (const joint of joints.keys()) addChannel(joint, 'rotation', keepToOneSide(rotations[joint]));
  if (once.listParents().length === 1) once.dispose();
  if (everyFrame.listParents().length === 1) everyFrame.dispose();
}

/** A GLB of the skin, the skeleton and one animation. */
export function exportAnimation(subject: Subject, take: Take): Promise<Uint8Array> {
  const rigged = riggedDocument(subject.body, subject.rig);
  addAnimation(rigged, subject, take);
  return formatGlb(rigged);
}
