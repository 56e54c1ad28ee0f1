// Meshes as scanners save them.
import { influencesAt, packSkin } from '../../models/body/body.ts';
import { pointAt } from '../../models/math/mesh.ts';

/** The same rigged surface in exactly `triangleCount` triangles, or one more. */
export function refined({ body, rig }, triangleCount) {
  const positionsM = [...body.positionsM];
  const influences = Array.from({ length: positionsM.length / 3 }, (_, vertex) => influencesAt(rig, vertex));
  const addBetween = (...corners) => {
    const sum = corners.map((corner) => pointAt(positionsM, corner)).reduce((total, point) => total.add(point));
    positionsM.push(...sum.divideScalar(corners.length));
    return influences.push(corners.flatMap((corner) => influences[corner])) - 1;
  };
  let faces = Array.from({ length: rig.triangles.length / 3 }, (_, face) => [
    ...rig.triangles.subarray(3 * face, 3 * face + 3),
  ]);
  while (4 * faces.length <= triangleCount) {
    const middles = new Map();
    const middleOf = (from, to) => {
      const edge = Math.min(from, to) * 2 ** 24 + Math.max(from, to);
      if (!middles.has(edge)) middles.set(edge, addBetween(from, to));
      return middles.get(edge);
    };
    faces = faces.flatMap(([a, b, c]) => {
      const [ab, bc, ca] = [middleOf(a, b), middleOf(b, c), middleOf(c, a)];
      // biome-ignore format: a table
      return [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]];
    });
  }
  for (let face = 0; faces.length < triangleCount; face++) {
    const [a, b, c] = faces[face];
    const centre = addBetween(a, b, c);
    faces[face] = [a, b, centre];
    faces.push([b, c, centre], [c, a, centre]);
  }
  return {
    body: { positionsM: Float32Array.from(positionsM), jointsM: body.jointsM },
    rig: { triangles: Uint32Array.from(faces.flat()), ...packSkin(influences.length, (vertex) => influences[vertex]) },
  };
}

/** Without triangles it is a cloud of points. */
export function formatPly({ positions, triangles }, format = 'binary_little_endian') {
  const [vertexCount, faceCount] = [positions.length / 3, triangles.length / 3];
  const header = [
    'ply',
    `format ${format} 1.0`,
    `element vertex ${vertexCount}`,
    ...['x', 'y', 'z'].map((axis) => `property float ${axis}`),
    ...(faceCount ? [`element face ${faceCount}`, 'property list uchar int vertex_indices'] : []),
    'end_header\n',
  ].join('\n');
  if (format === 'ascii') {
    const rows = (values, lead) =>
      Array.from({ length: values.length / 3 }, (_, row) => `${lead}${values.slice(3 * row, 3 * row + 3).join(' ')}\n`);
    return Buffer.from(header + rows(positions, '').join('') + rows(triangles, '3 ').join(''));
  }
  const faces = Buffer.alloc(13 * faceCount, 3);
  for (const [at, corner] of triangles.entries()) faces.writeInt32LE(corner, 4 * at + Math.floor(at / 3) + 1);
  return Buffer.concat([Buffer.from(header), new Uint8Array(Float32Array.from(positions).buffer), faces]);
}
