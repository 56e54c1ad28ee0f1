// Blurs values through space, by area, so that the result is smooth however the mesh is cut up. The blur is worked out
// on a lattice, whose size does not grow with the mesh's.
import { Triangle, Vector3 } from 'three';
import { cellOf } from './mesh.ts';

/** How many patches, and how many steps of the lattice, make the blur's reach. */
const PATCHES_PER_REACH = 4.8;
const STEPS_PER_REACH = 7;
const CUBE_CORNERS = Array.from({ length: 8 }, (_, bits) => new Vector3(bits & 1, (bits >> 1) & 1, bits >> 2));

interface Patch {
  area: number;
  centre: Vector3;
  sums: Float64Array;
}

function patchesOf(positions: Float32Array, triangles: Uint32Array, channels: Float32Array[], size: number): Patch[] {
  const patches = new Map<number, Patch>();
  const [face, middle] = [new Triangle(), new Vector3()];
  for (let at = 0; at < triangles.length; at += 3) {
    const [a, b, c] = [triangles[at], triangles[at + 1], triangles[at + 2]];
    face.a.fromArray(positions, 3 * a);
    face.b.fromArray(positions, 3 * b);
    face.c.fromArray(positions, 3 * c);
    const area = face.getArea();
    if (area === 0) continue;
    const cell = cellOf(face.getMidpoint(middle), size);
    const patch = patches.get(cell) ?? { area: 0, centre: new Vector3(), sums: new Float64Array(channels.length) };
    patches.set(cell, patch);
    patch.area += area;
    patch.centre.lerp(middle, area / patch.area);
    for (let channel = 0; channel < channels.length; channel++) {
      const values = channels[channel];
      patch.sums[channel] += (area * (values[a] + values[b] + values[c])) / 3;
    }
  }
  return [...patches.values()];
}

function blurAt(point: Vector3, patches: Patch[], reach: number, channelCount: number): Float64Array {
  const blurred = new Float64Array(channelCount);
  let total = 1e-12;
  for (const { area, centre, sums } of patches) {
    const nearness = 1 - point.distanceToSquared(centre) / (reach * reach);
    if (nearness <= 0) continue;
    const weight = nearness * nearness * nearness;
    total += weight * area;
    for (let channel = 0; channel < channelCount; channel++) blurred[channel] += weight * sums[channel];
  }
  return blurred.map((sum) => sum / total);
}

/** Each channel has one value a vertex, and is changed in place. */
export function blurInSpace(
  positions: Float32Array,
  triangles: Uint32Array,
  channels: Float32Array[],
  reach: number,
): void {
  const patches = patchesOf(positions, triangles, channels, reach / PATCHES_PER_REACH);
  const step = reach / STEPS_PER_REACH;
  const [nodes, slabs] = [new Map<number, Float64Array>(), new Map<number, Patch[]>()];
  const nodeAt = (node: Vector3): Float64Array => {
    const cell = cellOf(node, 1);
    let values = nodes.get(cell);
    if (!values) {
      const slab = slabs.get(node.y) ?? patches.filter(({ centre }) => Math.abs(centre.y - step * node.y) < reach);
      values = blurAt(node.clone().multiplyScalar(step), slab, reach, channels.length);
      slabs.set(node.y, slab);
      nodes.set(cell, values);
    }
    return values;
  };
  const cubes = new Map<number, Float64Array[]>();
  const [point, least] = [new Vector3(), new Vector3()];
  for (const values of channels) values.fill(0);
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const { x, y, z } = point.fromArray(positions, 3 * vertex).divideScalar(step);
    const cube = cellOf(least.copy(point).floor(), 1);
    if (!cubes.has(cube))
      cubes.set(
        cube,
        CUBE_CORNERS.map((corner) => nodeAt(corner.clone().add(least))),
      );
    const corners = cubes.get(cube) as Float64Array[];
    for (let corner = 0; corner < corners.length; corner++) {
      const offset = CUBE_CORNERS[corner];
      const share =
        (1 - Math.abs(least.x + offset.x - x)) *
        (1 - Math.abs(least.y + offset.y - y)) *
        (1 - Math.abs(least.z + offset.z - z));
      const values = corners[corner];
      for (let channel = 0; channel < values.length; channel++) channels[channel][vertex] += share * values[channel];
    }
  }
}
