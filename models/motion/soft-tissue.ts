// Belly, chest and seat as damped springs on the joints that carry them.
import { Vector3 } from 'three';
import type { Body } from '../body/body.ts';
import { type Pose, worldRotationOf } from '../body/pose.ts';
import { jointIndex } from '../body/skeleton.ts';
import { type LivePose, TISSUES } from './flesh.ts';
import { positionOf } from './posture.ts';

const DAMPING_RATIO = 0.3;
const MOST_LAG_M = 0.025;
const STEP_S = 1 / 240;

export class SoftTissue {
  private readonly masses = TISSUES.map(() => ({
    lagM: new Vector3(),
    lagVelocity: new Vector3(),
    velocity: new Vector3(),
  }));
  private sitesM?: Vector3[];

  constructor(private readonly body: Pick<Body, 'jointsM'>) {}

  /** The next pose, with the tissue's lag added. */
  follow(pose: Pose, elapsedS: number): LivePose {
    const sitesM = TISSUES.map(({ joint }) => positionOf(this.body, pose, joint));
    const tissueM = new Float64Array(3 * TISSUES.length);
    const steps = Math.ceil(elapsedS / STEP_S);
    TISSUES.forEach(({ joint, hertz }, index) => {
      const { lagM, lagVelocity, velocity } = this.masses[index];
      if (this.sitesM && elapsedS > 0) {
        lagVelocity.add(velocity);
        lagVelocity.sub(velocity.subVectors(sitesM[index], this.sitesM[index]).divideScalar(elapsedS));
      }
      const [radPerS, stepS] = [2 * Math.PI * hertz, elapsedS / steps];
      for (let step = 0; step < steps; step++) {
        lagVelocity
          .multiplyScalar(1 - 2 * DAMPING_RATIO * radPerS * stepS)
          .addScaledVector(lagM, -(radPerS ** 2) * stepS);
        lagM.addScaledVector(lagVelocity, stepS).clampLength(0, MOST_LAG_M);
      }
      lagM
        .clone()
        .applyQuaternion(worldRotationOf(pose, jointIndex(joint)).invert())
        .toArray(tissueM, 3 * index);
    });
    this.sitesM = sitesM;
    return { ...pose, tissueM };
  }
}
