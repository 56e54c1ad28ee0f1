import { type Matrix4, Vector3 } from 'three';

export const pointAt = (packedXyz: ArrayLike<number>, index: number): Vector3 =>
  new Vector3(packedXyz[3 * index], packedXyz[3 * index + 1], packedXyz[3 * index + 2]);

const CELLS_ACROSS = 200_000;

/** Numbers the cube of that size in which a point lies, within 100,000 cubes of the origin. */
export const cellOf = ({ x, y, z }: Vector3, size: number): number =>
  Math.round(x / size) + CELLS_ACROSS * (Math.round(y / size) + CELLS_ACROSS * Math.round(z / size));

/** The indices below `count` that pass `test`. */
export function indicesWhere(count: number, test: (index: number) => boolean): Uint32Array {
  const found: number[] = [];
  for (let index = 0; index < count; index++) if (test(index)) found.push(index);
  return new Uint32Array(found);
}

/** The runs of `stride` values that `indices` number, in that order. */
export function gather<Values extends Float32Array | Uint8Array>(
  values: Values,
  stride: number,
  indices: Uint32Array,
): Values {
  const gathered = new (values.constructor as new (length: number) => Values)(stride * indices.length);
  for (let slot = 0; slot < indices.length; slot++)
    for (let part = 0; part < stride; part++) gathered[stride * slot + part] = values[stride * indices[slot] + part];
  return gathered;
}

/** Changes the points in place. three's own way sees every kind of array, and is several times slower for it. */
export function transformPoints(packedXyz: Float32Array, { elements: m }: Matrix4): Float32Array {
  for (let at = 0; at < packedXyz.length; at += 3) {
    const x = packedXyz[at];
    const y = packedXyz[at + 1];
    const z = packedXyz[at + 2];
    for (let row = 0; row < 3; row++) packedXyz[at + row] = m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row];
  }
  return packedXyz;
}

/** The candidate with the highest score; -1 if none scores above -Infinity. */
export function best(candidates: Iterable<number>, score: (candidate: number) => number): number {
  let winner = -1;
  let highest = -Infinity;
  for (const candidate of candidates) {
    const value = score(candidate);
    if (value > highest) {
      winner = candidate;
      highest = value;
    }
  }
  return winner;
}

/** Unit, area-weighted normals. */
export function vertexNormals(
  positions: Float32Array,
  triangles: Uint32Array,
  out: Float32Array = new Float32Array(positions.length),
): Float32Array {
  out.fill(0);
  for (let at = 0; at < triangles.length; at += 3) {
    const a = 3 * triangles[at];
    const b = 3 * triangles[at + 1];
    const c = 3 * triangles[at + 2];
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    for (let corner = 0; corner < 3; corner++) {
      const vertex = 3 * triangles[at + corner];
      out[vertex] += uy * vz - uz * vy;
      out[vertex + 1] += uz * vx - ux * vz;
      out[vertex + 2] += ux * vy - uy * vx;
    }
  }
  for (let at = 0; at < out.length; at += 3) {
    const scale = 1 / (Math.sqrt(out[at] ** 2 + out[at + 1] ** 2 + out[at + 2] ** 2) || 1);
    out[at] *= scale;
    out[at + 1] *= scale;
    out[at + 2] *= scale;
  }
  return out;
}

/** The volume inside a closed mesh. */
export function meshVolume(positions: Float32Array, triangles: Uint32Array): number {
  const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
  let sixfold = 0;
  for (let at = 0; at < triangles.length; at += 3) {
    a.fromArray(positions, 3 * triangles[at]);
    b.fromArray(positions, 3 * triangles[at + 1]);
    sixfold += a.dot(b.cross(c.fromArray(positions, 3 * triangles[at + 2])));
  }
  return sixfold / 6;
}

/** Vertex v's neighbours are `neighbours[starts[v]]` up to `neighbours[starts[v + 1]]`. */
export interface Adjacency {
  starts: Uint32Array;
  neighbours: Uint32Array;
}

export function adjacencyOf(triangles: Uint32Array, vertexCount: number): Adjacency {
  // Each triangle at a vertex brings it at most two neighbours.
  const rooms = new Uint32Array(vertexCount + 1);
  for (let at = 0; at < triangles.length; at++) rooms[triangles[at] + 1] += 2;
  for (let vertex = 0; vertex < vertexCount; vertex++) rooms[vertex + 1] += rooms[vertex];
  const [found, ends] = [new Uint32Array(2 * triangles.length), rooms.slice()];
  for (let at = 0; at < triangles.length; at++) {
    const from = triangles[at];
    const to = triangles[at % 3 === 2 ? at - 2 : at + 1];
    let slot = rooms[from];
    while (slot < ends[from] && found[slot] !== to) slot++;
    if (slot < ends[from]) continue;
    found[ends[from]++] = to;
    found[ends[to]++] = from;
  }
  const starts = new Uint32Array(vertexCount + 1);
  for (let vertex = 0, size = 0; vertex < vertexCount; starts[++vertex] = size)
    for (let slot = rooms[vertex]; slot < ends[vertex]; slot++) found[size++] = found[slot];
  return { starts, neighbours: found.slice(0, starts[vertexCount]) };
}

export const neighboursOf = ({ starts, neighbours }: Adjacency, vertex: number): Uint32Array =>
  neighbours.subarray(starts[vertex], starts[vertex + 1]);

/** Vertex pairs of the edges whose two ends both pass `test`. */
export function edgesWhere({ starts, neighbours }: Adjacency, test: (vertex: number) => boolean): Uint32Array {
  const pairs: number[] = [];
  for (let vertex = 0; vertex < starts.length - 1; vertex++) {
    if (!test(vertex)) continue;
    for (let slot = starts[vertex]; slot < starts[vertex + 1]; slot++)
      if (neighbours[slot] > vertex && test(neighbours[slot])) pairs.push(vertex, neighbours[slot]);
  }
  return new Uint32Array(pairs);
}

/** Moves each vertex's `stride` values halfway to its neighbours' mean, `passes` times; `shares` weakens that per vertex. */
export function smoothOverMesh(
  values: Float32Array,
  stride: number,
  { starts, neighbours }: Adjacency,
  passes: number,
  shares?: Float32Array,
): Float32Array {
  const before = new Float32Array(values.length);
  for (let pass = 0; pass < passes; pass++) {
    before.set(values);
    for (let vertex = 0; vertex < starts.length - 1; vertex++) {
      const count = starts[vertex + 1] - starts[vertex];
      const share = shares ? shares[vertex] / 2 : 0.5;
      if (count === 0 || share === 0) continue;
      for (let part = 0; part < stride; part++) {
        let sum = 0;
        for (let at = starts[vertex]; at < starts[vertex + 1]; at++) sum += before[stride * neighbours[at] + part];
        values[stride * vertex + part] += share * (sum / count - before[stride * vertex + part]);
      }
    }
  }
  return values;
}

/** The triangles that have a corner which is not hidden. */
export function trianglesShown(triangles: Uint32Array, isHidden: (vertex: number) => boolean): Uint32Array {
  const shown = new Uint32Array(triangles.length);
  let end = 0;
  for (let at = 0; at < triangles.length; at += 3) {
    if (isHidden(triangles[at]) && isHidden(triangles[at + 1]) && isHidden(triangles[at + 2])) continue;
    for (let corner = at; corner < at + 3; corner++) shown[end++] = triangles[corner];
  }
  return shown.slice(0, end);
}
