// Fine geometry that rides on the simulated cloth: a collar, a hem's edge, or the whole of a retailer's mesh.
import { Triangle, Vector3 } from 'three';
import { pointAt } from '../../math/mesh.ts';
import type { Weave } from '../cloth/weave.ts';

/** For each vertex, three particles, their weights, and a height along the cloth's normal. */
export interface Embedded {
  particles: Uint16Array;
  weights: Float32Array;
  heightsM: Float32Array;
}

export interface Footing {
  particles: number[];
  weights: number[];
  heightM: number;
}

export const footingOn = (particle: number): Footing => ({
  particles: [particle, particle, particle],
  weights: [1, 0, 0],
  heightM: 0,
});

export const packFootings = (footings: Footing[]): Embedded => ({
  particles: Uint16Array.from(footings.flatMap(({ particles }) => particles)),
  weights: Float32Array.from(footings.flatMap(({ weights }) => weights)),
  heightsM: Float32Array.from(footings, ({ heightM }) => heightM),
});

/** Returns a function that finds a point's footing on the cloth, starting from a particle that is near it. */
export function footingFinder({ restM, triangles }: Pick<Weave, 'restM' | 'triangles'>) {
  const points = Array.from({ length: restM.length / 3 }, (_, particle) => pointAt(restM, particle));
  const fans: number[][] = points.map(() => []);
  for (const [at, particle] of triangles.entries()) fans[particle].push(at - (at % 3));
  const [triangle, scratch] = [new Triangle(), new Vector3()];
  const choose = (first: number): Triangle =>
    triangle.setFromPointsAndIndices(points, triangles[first], triangles[first + 1], triangles[first + 2]);

  return (point: Vector3, near: number): Footing => {
    let [nearest, leastSq] = [fans[near][0], Infinity];
    for (let from = -1; from !== nearest; ) {
      from = nearest;
      for (let corner = from; corner < from + 3; corner++) {
        for (const first of fans[triangles[corner]]) {
          const distanceSq = choose(first).closestPointToPoint(point, scratch).distanceToSquared(point);
          if (distanceSq < leastSq) [nearest, leastSq] = [first, distanceSq];
        }
      }
    }
    const normal = choose(nearest).getNormal(scratch);
    return {
      particles: [triangles[nearest], triangles[nearest + 1], triangles[nearest + 2]],
      heightM: normal.dot(point) - normal.dot(triangle.a),
      weights: triangle.getBarycoord(point, scratch)?.toArray() ?? [1, 0, 0],
    };
  };
}

/** Blends `width` values a particle into `width` values a vertex. */
export function blendOnto({ particles, weights }: Embedded, values: Float32Array, width: number): Float32Array {
  const out = new Float32Array((width * particles.length) / 3);
  for (let at = 0, to = 0; at < particles.length; at += 3) {
    const a = width * particles[at];
    const b = width * particles[at + 1];
    const c = width * particles[at + 2];
    const ofA = weights[at];
    const ofB = weights[at + 1];
    const ofC = weights[at + 2];
    for (let part = 0; part < width; part++)
      out[to++] = ofA * values[a + part] + ofB * values[b + part] + ofC * values[c + part];
  }
  return out;
}

/** Where the vertices are, given the particles and their normals. */
export function placeEmbedded(embedded: Embedded, particlesM: Float32Array, normals: Float32Array): Float32Array {
  const { particles, heightsM } = embedded;
  const positionsM = blendOnto(embedded, particlesM, 3);
  for (let vertex = 0, at = 0; vertex < heightsM.length; vertex++, at += 3) {
    for (let axis = 0; axis < 3 && heightsM[vertex] !== 0; axis++) {
      const sum =
        normals[3 * particles[at] + axis] +
        normals[3 * particles[at + 1] + axis] +
        normals[3 * particles[at + 2] + axis];
      positionsM[at + axis] += (heightsM[vertex] * sum) / 3;
    }
  }
  return positionsM;
}
