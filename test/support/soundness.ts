// Checks of a body's look that do not use the tape.
import { Ray, Triangle, Vector3 } from 'three';
import { entered } from '../../models/body/avatar.ts';
import { JOINTS } from '../../models/body/skeleton.ts';
import { pointAt, vertexNormals } from '../../models/math/mesh.ts';

export const personOf = (sex, statureMm, bmi) => ({
  sex,
  weightKg: bmi * (statureMm / 1000) ** 2,
  known: { stature: entered(statureMm) },
});

/** Both sexes, at four statures and three builds, out to the corners of the promised range. */
export const RANGE_OF_PEOPLE = ['female', 'male'].flatMap((sex) =>
  [1100, 1400, 1750, 2150].flatMap((statureMm) => [15, 32, 60].map((bmi) => personOf(sex, statureMm, bmi))),
);

const facesOf = (positionsM, triangles) =>
  Array.from(
    { length: triangles.length / 3 },
    (_, face) => new Triangle(...[0, 1, 2].map((corner) => pointAt(positionsM, triangles[3 * face + corner]))),
  );

/** Triangles that face into the skin round them: more than 90° from the mean of their corners' normals. */
export function flippedFaces({ body, rig }) {
  const normals = vertexNormals(body.positionsM, rig.triangles);
  return facesOf(body.positionsM, rig.triangles).filter((face, index) => {
    const around = new Vector3();
    for (const corner of rig.triangles.subarray(3 * index, 3 * index + 3)) around.add(pointAt(normals, corner));
    return face.getNormal(new Vector3()).dot(around.normalize()) < 0;
  });
}

/** By the winding of a ray through the skin. The eyeballs sit in open sockets, and the jaw's pivot may lie in the mouth. */
export function jointsOutside({ body, rig }) {
  const faces = facesOf(body.positionsM, rig.triangles);
  const [way, scratch] = [new Vector3(0.1, 0.23, 1).normalize(), new Vector3()];
  return JOINTS.flatMap(({ name }, joint) => {
    const ray = new Ray(pointAt(body.jointsM, joint), way);
    const crossed = faces.filter(({ a, b, c }) => ray.intersectTriangle(a, b, c, false, scratch));
    const winding = crossed.reduce((sum, face) => sum + Math.sign(face.getNormal(scratch).dot(way)), 0);
    const isInside = winding > 0 || name.includes('eyeball') || (name === 'temporomandibular' && crossed.length > 0);
    return isInside ? [] : [name];
  });
}
