// The one skinning that pages draw and cloth collides with: flesh, then twist, then dual quaternions.
import { Quaternion, Vector3 } from 'three';
import { INFLUENCES, type Skin } from '../body/body.ts';
import type { Pose } from '../body/pose.ts';
import { JOINT_COUNT, JOINTS } from '../body/skeleton.ts';
import { Armpits } from './armpits.ts';
import { Flesh, type LivePose } from './flesh.ts';
import type { Subject } from './motion.ts';
import { TwistSpreader } from './twist.ts';

const turns = JOINTS.map(() => new Quaternion());
const shiftsM = JOINTS.map(() => new Vector3());
const spreadRotations = new Float64Array(4 * JOINT_COUNT);
const duals = new Float64Array(8 * JOINT_COUNT);
const [pivotM, turnedM, local] = [new Vector3(), new Vector3(), new Quaternion()];

/** Follows the joint's transform with a turn about `pivotM`, which is in the standard pose. */
function turnAboutPivot(joint: number, turn: Quaternion): void {
  shiftsM[joint].add(turnedM.copy(pivotM).applyQuaternion(turns[joint]));
  shiftsM[joint].sub(turnedM.copy(pivotM).applyQuaternion(turns[joint].multiply(turn)));
}

export class Skinner {
  private readonly armpits: Armpits;
  private readonly flesh: Flesh;
  private readonly twists: TwistSpreader;

  /** `restM` is the body's skin, part of it, or a mesh that lies near it, in the standard pose. */
  constructor(
    private readonly jointsM: Float32Array,
    private readonly restM: Float32Array,
    private readonly skin: Skin,
  ) {
    this.flesh = new Flesh(jointsM, restM, skin);
    this.armpits = new Armpits(restM, skin);
    this.twists = new TwistSpreader(jointsM);
  }

  /** The posed positions. With `restNormals`, it also fills `outNormals`. */
  deform(
    pose: LivePose,
    out: Float32Array = new Float32Array(this.restM.length),
    restNormals?: Float32Array,
    outNormals?: Float32Array,
  ): Float32Array {
    this.loadDuals(this.twists.spread(pose, spreadRotations));
    out.set(this.restM);
    this.flesh.displace(pose, out);
    const { skinJoints, skinWeights } = this.skin;
    this.armpits.skinLinearly(out, turns, shiftsM);
    for (let at = 0, slots = 0; at < out.length; at += 3, slots += INFLUENCES) {
      // biome-ignore format: the two halves of a dual quaternion
      let x = 0, y = 0, z = 0, w = 0, dx = 0, dy = 0, dz = 0, dw = 0;
      for (let slot = slots; slot < slots + INFLUENCES; slot++) {
        const weight = skinWeights[slot];
        if (weight === 0) break;
        const from = 8 * skinJoints[slot];
        x += weight * duals[from];
        y += weight * duals[from + 1];
        z += weight * duals[from + 2];
        w += weight * duals[from + 3];
        dx += weight * duals[from + 4];
        dy += weight * duals[from + 5];
        dz += weight * duals[from + 6];
        dw += weight * duals[from + 7];
      }
      const scale = 2 / (x * x + y * y + z * z + w * w);
      const px = out[at];
      const py = out[at + 1];
      const pz = out[at + 2];
      const cx = y * pz - z * py + w * px + dx;
      const cy = z * px - x * pz + w * py + dy;
      const cz = x * py - y * px + w * pz + dz;
      out[at] = px + scale * (y * cz - z * cy + w * dx - dw * x);
      out[at + 1] = py + scale * (z * cx - x * cz + w * dy - dw * y);
      out[at + 2] = pz + scale * (x * cy - y * cx + w * dz - dw * z);
      if (!restNormals || !outNormals) continue;
      const nx = restNormals[at];
      const ny = restNormals[at + 1];
      const nz = restNormals[at + 2];
      const ex = y * nz - z * ny + w * nx;
      const ey = z * nx - x * nz + w * ny;
      const ez = x * ny - y * nx + w * nz;
      outNormals[at] = nx + scale * (y * ez - z * ey);
      outNormals[at + 1] = ny + scale * (z * ex - x * ez);
      outNormals[at + 2] = nz + scale * (x * ey - y * ex);
    }
    this.armpits.blendInto(out, pose);
    return out;
  }

  private loadDuals(pose: Pose): void {
    turns[0].identity();
    shiftsM[0].fromArray(pose.rootShiftM);
    JOINTS.forEach(({ parent }, joint) => {
      if (parent >= 0) {
        turns[joint].copy(turns[parent]);
        shiftsM[joint].copy(shiftsM[parent]);
      }
      // With every joint on its parent's side of the sphere, neighbours blend the short way round.
      const sign = pose.rotations[4 * joint + 3] < 0 ? -1 : 1;
      local.fromArray(pose.rotations, 4 * joint);
      pivotM.fromArray(this.jointsM, 3 * joint);
      turnAboutPivot(joint, local.set(sign * local.x, sign * local.y, sign * local.z, sign * local.w));
    });
    turns.forEach((turn, joint) => {
      const { x, y, z } = shiftsM[joint];
      turn.toArray(duals, 8 * joint);
      local
        .set(x / 2, y / 2, z / 2, 0)
        .multiply(turn)
        .toArray(duals, 8 * joint + 4);
    });
  }
}

/** A skinner for some of a body's vertices. */
export function skinnerOfVertices({ body, rig }: Subject, vertices: Iterable<number>): Skinner {
  const pick = (values: Float32Array | Uint8Array, stride: number): number[] =>
    [...vertices].flatMap((vertex) => [...values.subarray(stride * vertex, stride * (vertex + 1))]);
  return new Skinner(body.jointsM, Float32Array.from(pick(body.positionsM, 3)), {
    skinJoints: Uint8Array.from(pick(rig.skinJoints, INFLUENCES)),
    skinWeights: Float32Array.from(pick(rig.skinWeights, INFLUENCES)),
  });
}
