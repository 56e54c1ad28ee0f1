import { Camera } from '../../calibration/camera.ts';
import { KINECT_V2_LENS } from '../../calibration/lens.ts';
import { seededRandom } from '../../models/math/random.ts';
import { ORIGIN } from '../../models/motion/motion.ts';
import { carry, clonePose } from '../../models/motion/posture.ts';
import { simulatedTracker } from '../../server/sensors/simulator/skeleton-tracker.ts';
import { jointsOf } from './motion.ts';

export const TILTED = { heightM: 1.9, pitchDownDeg: 22, rollDeg: 6 };

/** What a tilted, simulated Kinect reports of someone on the mark. */
export function trackerOf(subject) {
  const noise = seededRandom(2);
  const track = simulatedTracker(new Camera(KINECT_V2_LENS, TILTED), 'first', seededRandom(1));
  return (pose) =>
    track(
      { jointsM: jointsOf(subject, carry(subject.body, clonePose(pose), ORIGIN, { ...ORIGIN, zM: -2.3 })) },
      0,
      noise,
    );
}
