// Plays motions one after another on one body, blending between them, with physics on top.
import { Vector3 } from 'three';
import { about, type Pose } from '../body/pose.ts';
import { SIDES } from '../body/skeleton.ts';
import { UP } from '../math/axes.ts';
import { best } from '../math/mesh.ts';
import { lerp, smoothstep } from '../math/scalar.ts';
import { Balance } from './balance.ts';
import { blendPoses } from './blend.ts';
import type { LivePose } from './flesh.ts';
import { Footing, soleHeights } from './footing.ts';
import { type Motion, ORIGIN, type Place, type Subject } from './motion.ts';
import { type Physique, physiqueOf } from './physique.ts';
import { atPlace, carry, positionOf } from './posture.ts';
import { SoftTissue } from './soft-tissue.ts';

interface Layer {
  motion: Motion;
  timeS: number;
  /** Since it was asked for. */
  ageS: number;
}

const BLEND_S = 0.6;
const LONGEST_STEP_S = 1 / 30;
/** After a longer stall the motion goes on from where it was. */
const LONGEST_CATCH_UP_S = 0.3;
const PHASES = 20;

const placeOf = ({ motion, timeS }: Layer): Place => motion.placeAt?.(timeS) ?? ORIGIN;
const shareOf = ({ ageS }: Layer): number => smoothstep(0, BLEND_S, ageS);

/** Two motions that each have a foot down, though not the same one, still have one down between them. */
function blendHeights(fromM: number[], toM: number[], share: number): number[] {
  const mixedM = toM.map((heightM, foot) => lerp(fromM[foot], heightM, share));
  const floatM = Math.min(...mixedM) - lerp(Math.min(...fromM), Math.min(...toM), share);
  return mixedM.map((heightM) => heightM - floatM);
}

export class Performer {
  /** Where the figure has got to in the world. */
  place: Place = ORIGIN;
  private readonly physique: Physique;
  private readonly footing: Footing;
  private readonly balance: Balance;
  private readonly tissue: SoftTissue;
  /** Oldest first; each fades in over those before it. */
  private layers: Layer[];

  constructor(subject: Subject, motion: Motion) {
    this.physique = physiqueOf(subject);
    this.footing = new Footing(subject);
    this.balance = new Balance(subject);
    this.tissue = new SoftTissue(subject.body);
    this.layers = [{ motion, timeS: 0, ageS: BLEND_S }];
  }

  private get latest(): Layer {
    return this.layers[this.layers.length - 1];
  }

  /** The last motion that was asked for. */
  get motion(): Motion {
    return this.latest.motion;
  }

  get isBlending(): boolean {
    return this.layers.length > 1;
  }

  get isOver(): boolean {
    return !this.motion.isLoop && this.latest.timeS >= this.motion.durationS;
  }

  /** Where the motion's own origin, and so its prop, lies in the world. */
  get origin(): Place {
    const { xM, zM, headingRad } = placeOf(this.latest);
    const turned = { ...this.place, headingRad: this.place.headingRad - headingRad };
    const { x, z } = atPlace(new Vector3(-xM, 0, -zM), turned);
    return { ...turned, xM: x, zM: z };
  }

  /** Blends into `motion` from wherever the figure now is. */
  play(motion: Motion): void {
    this.layers.push({ motion, timeS: motion.isGait ? this.matchingPhase(motion) * motion.durationS : 0, ageS: 0 });
  }

  /** In metres a second, in the world. */
  nudge(push: { x: number; z: number }): void {
    this.balance.nudge(push);
  }

  advance(elapsedS: number): LivePose {
    const totalS = Math.min(elapsedS, LONGEST_CATCH_UP_S);
    const steps = Math.max(1, Math.ceil(totalS / LONGEST_STEP_S));
    for (let step = 1; step < steps; step++) this.step(totalS / steps);
    return this.step(totalS / steps);
  }

  /** Two gaits share a phase. From anything else, a gait starts where its feet lie and move most alike. */
  private matchingPhase(gait: Motion): number {
    const { motion, timeS } = this.latest;
    if (motion.isGait) return (timeS / motion.durationS) % 1;
    const feetOf = (of: Motion, atS: number): Vector3[] =>
      [0, 0.1].flatMap((laterS) => {
        const pose = this.localPose({ motion: of, timeS: atS + laterS, ageS: 0 });
        return SIDES.map((side) => positionOf(this.physique.body, pose, `${side}_ankle`));
      });
    const nowM = feetOf(motion, timeS);
    const likeness = (phase: number): number =>
      feetOf(gait, (gait.durationS * phase) / PHASES).reduce(
        (sum, footM, at) => sum - footM.distanceToSquared(nowM[at]),
        0,
      );
    return best(Array(PHASES).keys(), likeness) / PHASES;
  }

  private localPose(layer: Layer): Pose {
    return carry(this.physique.body, layer.motion.poseAt(layer.timeS), placeOf(layer), ORIGIN);
  }

  private step(elapsedS: number): LivePose {
    for (const layer of this.layers) layer.ageS += elapsedS;
    this.layers = this.layers.slice(this.layers.findLastIndex(({ ageS }) => ageS >= BLEND_S));
    // Gaits that are blending keep one cadence between them, so they stay in phase.
    const cycleS = this.layers
      .filter(({ motion }) => motion.isGait)
      .reduce((mixedS, layer) => lerp(mixedS || layer.motion.durationS, layer.motion.durationS, shareOf(layer)), 0);
    const mixed = this.layers
      .map((layer) => {
        const before = placeOf(layer);
        layer.timeS += layer.motion.isGait ? (elapsedS * layer.motion.durationS) / cycleS : elapsedS;
        const { xM, zM, headingRad } = placeOf(layer);
        const pose = this.localPose(layer);
        return {
          pose,
          heightsM: soleHeights(this.physique, pose),
          travelM: new Vector3(xM - before.xM, 0, zM - before.zM).applyQuaternion(about(UP, -before.headingRad)),
          turnRad: headingRad - before.headingRad,
          share: shareOf(layer),
        };
      })
      .reduce((under, { pose, heightsM, travelM, turnRad, share }) => ({
        pose: blendPoses(under.pose, pose, share),
        heightsM: blendHeights(under.heightsM, heightsM, share),
        travelM: under.travelM.lerp(travelM, share),
        turnRad: lerp(under.turnRad, turnRad, share),
        share,
      }));
    const { x, z } = atPlace(mixed.travelM, this.place);
    this.place = { xM: x, zM: z, headingRad: this.place.headingRad + mixed.turnRad };
    const pose = this.balance.sway(carry(this.physique.body, mixed.pose, ORIGIN, this.place), elapsedS);
    return this.tissue.follow(this.footing.settle(pose, elapsedS, mixed.heightsM), elapsedS);
  }
}
