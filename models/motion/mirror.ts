// The shopper's live skeleton as a motion of their avatar. Play it with a `Performer`, which locks the feet.
import { about, type Pose } from '../body/pose.ts';
import { SIDES } from '../body/skeleton.ts';
import { UP } from '../math/axes.ts';
import { smoothstep } from '../math/scalar.ts';
import { hingeOf, type Limb, poseOfBearing } from './bearing.ts';
import { soleHeights } from './footing.ts';
import type { TrackedSkeleton } from './kinect-skeleton.ts';
import type { Motion, Subject } from './motion.ts';
import { type Physique, physiqueOf } from './physique.ts';
import { footOf, plantFeet, shiftRoot } from './posture.ts';
import { frameOf, headingOf } from './rotation.ts';
import { SkeletonFilter, type Tilt } from './skeleton-filter.ts';

/** In leg lengths. A tracked foot jitters up to the first height, so it counts as lifted only toward the second. */
const LIFTED = [0.05, 0.11];

export class Mirror implements Motion {
  readonly durationS = Infinity;
  readonly isLoop = false;
  private readonly physique: Physique;
  private readonly filter = new SkeletonFilter();
  private timeS = 0;

  constructor(subject: Subject) {
    this.physique = physiqueOf(subject);
  }

  /** While nothing is seen, the avatar holds still for a moment and then stands at ease. */
  see(skeleton: TrackedSkeleton, tilt?: Tilt): void {
    this.filter.see(skeleton, tilt);
  }

  /** Being live, it cannot go back: `timeS` only tells the filter how long it has been. */
  poseAt(timeS: number): Pose {
    const { filter, physique } = this;
    filter.advance(Math.max(0, timeS - this.timeS));
    this.timeS = timeS;
    const { bones } = filter;
    const pelvis = frameOf(UP.clone().lerp(bones.spine, 0.6), bones.hips.clone().add(bones.shoulders.clone().setY(0)));
    const chest = frameOf(bones.spine, bones.shoulders);
    const limbs = (kind: 'arm' | 'leg'): Limb[] =>
      SIDES.map((side) => {
        const upper = bones[`${side}_${kind === 'arm' ? 'upperarm' : 'thigh'}`];
        const lower = bones[`${side}_${kind === 'arm' ? 'forearm' : 'calf'}`];
        // A tracked knee wanders too much to say which way it points, and a straight elbow does too.
        const bent = kind === 'arm' ? smoothstep(0.15, 0.7, upper.angleTo(lower)) : 0;
        const hinge = hingeOf(upper, upper.clone().lerp(lower, bent), kind === 'arm' ? chest : pelvis, kind);
        return { upper, lower, hinge: hinge.normalize() };
      });
    const flat = about(UP, headingOf(pelvis));
    // A neck leans forward even when the head is level.
    const head = frameOf(bones.spine.clone().lerp(bones.neck, 0.4), bones.shoulders);
    const pose = poseOfBearing(physique, {
      pelvis,
      chest,
      head,
      arms: limbs('arm'),
      legs: limbs('leg'),
      feet: [flat, flat],
    });

    const heightsM = soleHeights(physique, pose);
    const lowestM = Math.min(...heightsM);
    shiftRoot(pose, filter.strayM.clone().setY(-lowestM));
    const feet = SIDES.map((side, index) => {
      const foot = footOf(physique.body, pose, side);
      const heightM = heightsM[index] - lowestM;
      foot.ankleM.y -= heightM * smoothstep(LIFTED[1], LIFTED[0], heightM / physique.legM);
      return foot;
    });
    return plantFeet(physique.body, pose, feet);
  }
}
