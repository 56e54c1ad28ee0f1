// Real Kinect skeletons, faults and all, drive a slight and a very heavy avatar. The method is in docs/motion.md.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pointAt } from '../../models/math/mesh.ts';
import { quantile, RADIANS_PER_DEGREE } from '../../models/math/scalar.ts';
import { KINECT_JOINTS } from '../../models/motion/kinect-skeleton.ts';
import { Mirror } from '../../models/motion/mirror.ts';
import { Performer } from '../../models/motion/performer.ts';
import { positionOf } from '../../models/motion/posture.ts';
import type { Suite } from '../support/figures.ts';
import { fastestMPerS, footwork, PEOPLE } from '../support/motion.ts';

const FRAMES_PER_S = 30;

/** Each joint is x, y, z and its tracking state. */
const skeletonOf = (id, joints) => ({
  id,
  jointsM: Float32Array.from(joints.flatMap((joint) => joint.slice(0, 3))),
  states: Uint8Array.from(joints, (joint) => joint.at(-1)),
});

function readRecordings(folder) {
  const linesIn = (name, extension) =>
    readdirSync(join(folder, name))
      .filter((file) => file.endsWith(extension))
      .map((file) =>
        readFileSync(join(folder, name, file), 'utf8')
          .trim()
          .split('\n'),
      );
  return {
    gestures: linesIn('skeleton-standing', '.csv').map((lines) =>
      lines.map((line) => {
        const values = line.split(',').slice(1).map(Number);
        return skeletonOf(
          '',
          KINECT_JOINTS.map((_, at) => values.slice(4 * at, 4 * at + 4)),
        );
      }),
    ),
    'swinging limbs': linesIn('skeleton-kinect2-format', '.json').map((lines) =>
      JSON.parse(lines.join('')).map(({ trackingId, joints }) =>
        skeletonOf(
          trackingId,
          joints.map(({ cameraX, cameraY, cameraZ }) => [cameraX, cameraY, cameraZ, 2]),
        ),
      ),
    ),
    'lost joints and ids': linesIn('skeleton-two-sensors', '.jsonl').map((lines) =>
      lines.map((line) => JSON.parse(line).bodies?.[0]).map((body) => body && skeletonOf(body.trackingId, body.joints)),
    ),
  };
}

/** The bend of the shopper's right elbow against the avatar's left, which no tilt of the sensor changes. */
function elbowMissDeg({ body }, pose, { jointsM }) {
  const bendOf = ([top, middle, end]) => middle.clone().sub(top).angleTo(end.sub(middle));
  const seen = ['shoulderRight', 'elbowRight', 'wristRight'].map((name) =>
    pointAt(jointsM, KINECT_JOINTS.indexOf(name)),
  );
  const shown = ['l_shoulder', 'l_elbow', 'l_wrist'].map((name) => positionOf(body, pose, name));
  return Math.abs(bendOf(seen) - bendOf(shown)) / RADIANS_PER_DEGREE;
}

export default ((report, folder) => {
  const subjects = [PEOPLE.slight(), PEOPLE.heavy()];
  for (const [kind, recordings] of Object.entries(readRecordings(join(folder, 'kinect')))) {
    const runs = subjects.flatMap((subject) =>
      recordings.map((skeletons) => {
        const mirror = new Mirror(subject);
        const performer = new Performer(subject, mirror);
        const poses = skeletons.map((skeleton) => {
          if (skeleton) mirror.see(skeleton);
          return performer.advance(1 / FRAMES_PER_S);
        });
        const missesDeg = poses.flatMap((pose, frame) =>
          skeletons[frame] ? elbowMissDeg(subject, pose, skeletons[frame]) : [],
        );
        return {
          ...footwork(subject, poses),
          speed: fastestMPerS(subject, poses, FRAMES_PER_S),
          missDeg: quantile(missesDeg, 0.5),
        };
      }),
    );
    const worst = (key) => Math.max(...runs.map((run) => run[key]));
    report({ name: `${kind}: slide of a planted foot`, value: worst('slideMm'), unit: 'mm', atMost: 5 });
    report({ name: `${kind}: skin below the floor`, value: worst('sinkMm'), unit: 'mm', atMost: 2 });
    report({ name: `${kind}: fastest joint`, value: worst('speed'), unit: 'm/s' });
    report({ name: `${kind}: elbow against the tracker's, median`, value: worst('missDeg'), unit: '°' });
  }
}) satisfies Suite;
