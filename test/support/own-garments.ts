// Meshes as a retailer might model them on our mannequins.
import { bundledGarment } from '../../models/garments/garment.ts';

/** A straight skirt in size M: an oval tube with a texture seam down the front, whose edges are `apartRad` apart. */
export function tubeSkirt(tailor, columns, rows, apartRad = 0) {
  const garment = bundledGarment('skirt', 'M');
  const { naturalWaistGirth, hipGirth } = tailor.mannequinOf(garment).readings;
  const [waist, hip] = [naturalWaistGirth, hipGirth].map(({ sections }) => sections[0]);
  const [positions, uvs, triangles] = [[], [], []];
  for (let row = 0; row <= rows; row++) {
    const dropM = (0.55 * row) / rows;
    const share = Math.min(1, dropM / (0.8 * (waist.centreM.y - hip.centreM.y)));
    const radiusM = (waist.girthM + 0.03 + share * (hip.girthM + 0.07 - waist.girthM)) / (2 * Math.PI);
    const centreZ = waist.centreM.z + share * (hip.centreM.z - waist.centreM.z);
    for (let column = 0; column <= columns; column++) {
      const turnRad = column === columns ? -apartRad : (2 * Math.PI * column) / columns;
      positions.push(
        1.16 * radiusM * Math.sin(turnRad),
        waist.centreM.y - dropM,
        centreZ + 0.83 * radiusM * Math.cos(turnRad),
      );
      uvs.push(column / columns, row / rows);
      const at = row * (columns + 1) + column;
      if (row < rows && column < columns)
        triangles.push(at, at + columns + 1, at + 1, at + 1, at + columns + 1, at + columns + 2);
    }
  }
  const mesh = {
    positions: Float32Array.from(positions),
    uvs: Float32Array.from(uvs),
    triangles: Uint32Array.from(triangles),
    size: 'M',
  };
  return { ...garment, mesh };
}
