/** Packed xyz, and three corners a triangle. A cloud of points has no triangles. */
export interface TriangleMesh {
  positions: Float32Array;
  triangles: Uint32Array;
}

export const LARGEST_MESH_BYTES = 256 * 2 ** 20;
export const MOST_TRIANGLES = 4_000_000;

export const isWhole = ({ positions, triangles }: TriangleMesh): boolean =>
  positions.every(Number.isFinite) && triangles.every((corner) => 3 * corner < positions.length);

export function mergeMeshes(meshes: TriangleMesh[]): TriangleMesh {
  const sizeOf = (kind: keyof TriangleMesh): number => meshes.reduce((sum, mesh) => sum + mesh[kind].length, 0);
  const whole = { positions: new Float32Array(sizeOf('positions')), triangles: new Uint32Array(sizeOf('triangles')) };
  let [vertexCount, cornerCount] = [0, 0];
  for (const { positions, triangles } of meshes) {
    whole.positions.set(positions, 3 * vertexCount);
    for (const corner of triangles) whole.triangles[cornerCount++] = vertexCount + corner;
    vertexCount += positions.length / 3;
  }
  return whole;
}
