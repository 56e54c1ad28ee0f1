// A k-d tree whose distance counts normals too, so that an inner arm is not matched with the ribs beside it.
import quickselect from 'quickselect';
import type { Cloud } from './cloud.ts';

/** A normal that is 60° off counts like this distance. */
const NORMAL_WORTH_M = 0.025;
const LEAF_SIZE = 8;

export class PointTree {
  private readonly order: Uint32Array;
  /** For the node whose middle is at a slot of `order`, the axis that parts it. */
  private readonly axes: Uint8Array;
  private readonly query = new Float64Array(6);
  private found = 0;
  private leastSq = 0;

  constructor(private readonly cloud: Cloud) {
    const count = cloud.points.length / 3;
    this.order = new Uint32Array(count).map((_, index) => index);
    this.axes = new Uint8Array(count);
    this.split(0, count, 0);
  }

  /** The point that best matches point `index` of `other`. */
  nearest(other: Cloud, index: number): number {
    for (let axis = 0; axis < 3; axis++) {
      this.query[axis] = other.points[3 * index + axis];
      this.query[3 + axis] = other.normals[3 * index + axis];
    }
    this.leastSq = Infinity;
    this.search(0, this.order.length);
    return this.found;
  }

  private split(from: number, to: number, depth: number): void {
    if (to - from <= LEAF_SIZE) return;
    const { points } = this.cloud;
    // A standing body is tall, then wide, and only then deep, so the first cuts leave depth out.
    const axis = depth < 6 ? [1, 1, 0][depth % 3] : (depth + 2) % 3;
    const middle = (from + to) >> 1;
    const byPlace = (a: number, b: number): number => points[3 * a + axis] - points[3 * b + axis];
    quickselect(this.order as unknown as number[], middle, from, to - 1, byPlace);
    this.axes[middle] = axis;
    this.split(from, middle, depth + 1);
    this.split(middle + 1, to, depth + 1);
  }

  private consider(index: number): void {
    const { query } = this;
    const { points, normals } = this.cloud;
    const at = 3 * index;
    const apartSq = (points[at] - query[0]) ** 2 + (points[at + 1] - query[1]) ** 2 + (points[at + 2] - query[2]) ** 2;
    const agreement = normals[at] * query[3] + normals[at + 1] * query[4] + normals[at + 2] * query[5];
    // Without normals the agreement is exactly zero, and counts for nothing.
    const distanceSq = apartSq + (agreement === 0 ? 0 : 2 * NORMAL_WORTH_M ** 2 * (1 - agreement));
    if (distanceSq >= this.leastSq) return;
    this.leastSq = distanceSq;
    this.found = index;
  }

  private search(from: number, to: number): void {
    if (to - from <= LEAF_SIZE) {
      for (let slot = from; slot < to; slot++) this.consider(this.order[slot]);
      return;
    }
    const middle = (from + to) >> 1;
    const axis = this.axes[middle];
    const beyondM = this.query[axis] - this.cloud.points[3 * this.order[middle] + axis];
    this.consider(this.order[middle]);
    if (beyondM < 0) this.search(from, middle);
    else this.search(middle + 1, to);
    if (beyondM * beyondM >= this.leastSq) return;
    if (beyondM < 0) this.search(middle + 1, to);
    else this.search(from, middle);
  }
}
