// Simple things that the virtual shopper wears, carries or stands beside.
import { BoxGeometry, type BufferGeometry, CylinderGeometry, type Vector3 } from 'three';
import type { Surface } from './depth-renderer.ts';

const FACET_M = 0.04;

const surfaceOf = (geometry: BufferGeometry): Surface => ({
  positionsM: Float32Array.from(geometry.attributes.position.array),
  triangles: Uint32Array.from(geometry.index?.array ?? []),
});

export function box(centreM: Vector3, sizeM: [number, number, number]): Surface {
  const facets = sizeM.map((sideM) => Math.ceil(sideM / FACET_M));
  return surfaceOf(new BoxGeometry(...sizeM, ...facets).translate(centreM.x, centreM.y, centreM.z));
}

/** A flared, pleated tube that hangs from an ellipse at `topM`. */
export function skirt(topM: Vector3, breadthM: number, depthM: number, lengthM: number): Surface {
  const geometry = new CylinderGeometry(0.5, 0.62, lengthM, 72, Math.ceil(lengthM / FACET_M), true);
  const { position } = geometry.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [x, y, z] = [position.getX(vertex), position.getY(vertex), position.getZ(vertex)];
    const pleat = 1 + 0.05 * (0.5 - y / lengthM) * Math.sin(11 * Math.atan2(z, x));
    position.setXYZ(vertex, topM.x + x * pleat * breadthM, topM.y + y - lengthM / 2, topM.z + z * pleat * depthM);
  }
  return surfaceOf(geometry);
}

/** A rail of coats, side-on to the sensor. */
export function clothesRail(footM: Vector3): Surface[] {
  const at = (xM: number, yM: number, zM: number): Vector3 => footM.clone().set(footM.x + xM, yM, footM.z + zM);
  return [
    box(at(0, 1.6, 0), [0.03, 0.03, 1]),
    ...[-0.5, 0.5].map((zM) => box(at(0, 0.8, zM), [0.03, 1.6, 0.03])),
    ...[-0.35, -0.2, -0.05, 0.1, 0.25, 0.4].map((zM) => box(at(0, 1.05, zM), [0.42, 1, 0.08])),
  ];
}
