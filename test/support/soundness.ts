// Checks of a body's look that do not use the tape.
import { Ray, Triangle, Vector3 } from 'three';
import { entered } from '../../models/body/avatar.ts';
import { shareCarriedBy } from '../../models/body/body.ts';
import { JOINTS } from '../../models/body/skeleton.ts';
import { pointAt } from '../../models/math/mesh.ts';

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

/** Triangles that face against the template's. The head is left out, for the slivers in its eyelids and lips. */
export function flippedCount({ body, rig }, template) {
  const head = shareCarriedBy(rig, 'skullbase');
  const before = facesOf(template.body.positionsM, rig.triangles);
  return facesOf(body.positionsM, rig.triangles).filter(
    (face, index) =>
      head[rig.triangles[3 * index]] < 0.5 &&
      face.getNormal(new Vector3()).dot(before[index].getNormal(new Vector3())) < 0,
  ).length;
}

/** By the winding of a ray through the skin. The eyeballs sit in open sockets, so they are left out. */
export function jointsOutside({ body, rig }) {
  const faces = facesOf(body.positionsM, rig.triangles);
  const [way, scratch] = [new Vector3(0.1, 0.23, 1).normalize(), new Vector3()];
  return JOINTS.flatMap(({ name }, joint) => {
    const ray = new Ray(pointAt(body.jointsM, joint), way);
    const crossed = faces.filter(({ a, b, c }) => ray.intersectTriangle(a, b, c, false, scratch));
    const winding = crossed.reduce((sum, face) => sum + Math.sign(face.getNormal(scratch).dot(way)), 0);
    return winding < 1 && !name.includes('eyeball') ? [name] : [];
  });
}
