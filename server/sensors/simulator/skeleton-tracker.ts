// A Kinect-like skeleton: biased, jittery, and sure that everyone faces it.
import { Vector3 } from 'three';
import type { Camera } from '../../../calibration/camera.ts';
import { type Body, jointAt } from '../../../models/body/body.ts';
import type { Random } from '../../../models/math/random.ts';
import {
  KINECT_JOINTS,
  oppositeOf,
  rigJointOf,
  TRACKING,
  type TrackedSkeleton,
} from '../../../models/motion/kinect-skeleton.ts';

const BIAS_M = 0.018;
const JITTER_M = { tracked: 0.006, inferred: 0.04 };
/** Side-on, a joint this far behind the spine is hidden. */
const HIDDEN_BEHIND_M = 0.1;

export function simulatedTracker(
  camera: Camera,
  id: string,
  random: Random,
): (posed: Pick<Body, 'jointsM'>, headingRad: number, noise: Random) => TrackedSkeleton {
  const scatter = (sigmaM: number, from: Random): Vector3 =>
    new Vector3(from.normal(), from.normal(), from.normal()).multiplyScalar(sigmaM);
  const biasesM = KINECT_JOINTS.map(() => scatter(BIAS_M, random));
  return (posed, headingRad, noise) => {
    const skeleton = {
      id,
      jointsM: new Float32Array(3 * KINECT_JOINTS.length),
      states: new Uint8Array(KINECT_JOINTS.length),
    };
    const isBackTurned = Math.cos(headingRad) + 0.1 * noise.normal() < 0;
    const spineM = jointAt(posed, 'HumanoidRoot');
    KINECT_JOINTS.forEach((name, index) => {
      const jointM = jointAt(posed, rigJointOf(isBackTurned ? oppositeOf(name) : name));
      const state =
        Math.abs(Math.sin(headingRad)) > 0.7 && jointM.z < spineM.z - HIDDEN_BEHIND_M ? 'inferred' : 'tracked';
      camera
        .toKinectSpace(jointM.add(biasesM[index]).add(scatter(JITTER_M[state], noise)))
        .toArray(skeleton.jointsM, 3 * index);
      skeleton.states[index] = TRACKING[state];
    });
    return skeleton;
  };
}
