// Whatever else is in the picture.
import { Plane, Vector3 } from 'three';
import type { Avatar } from '../../../models/body/avatar.ts';
import { poseBody } from '../../../models/body/pose.ts';
import type { Path } from '../../../models/motion/motion.ts';
import type { Surface } from './depth-renderer.ts';
import { clothesRail } from './props.ts';
import { steppingPose } from './stepping.ts';

export type Company = 'passer-by' | 'companion' | 'mirror' | 'rail';

/** A depth camera sees a reflection as a second person, behind the glass. */
function reflected({ positionsM, ...surface }: Surface, markM: Vector3): Surface {
  const glassM = markM.clone().add(new Vector3(0.45, 0, -0.7));
  const glass = new Plane().setFromNormalAndCoplanarPoint(markM.clone().sub(glassM).normalize(), glassM);
  const [imageM, point] = [new Float32Array(positionsM.length), new Vector3()];
  for (let at = 0; at < imageM.length; at += 3) {
    point
      .fromArray(positionsM, at)
      .addScaledVector(glass.normal, -2 * glass.distanceToPoint(point))
      .toArray(imageM, at);
  }
  return { ...surface, positionsM: imageM };
}

/** Returns what to draw at a time, given what is drawn of the shopper. */
export function companyOf(
  company: Company | undefined,
  markM: Vector3,
  stranger: () => Avatar,
): (timeS: number, shopper: Surface[]) => Surface[] {
  if (company === 'mirror') return (_, shopper) => shopper.map((surface) => reflected(surface, markM));
  if (company !== 'passer-by' && company !== 'companion') return () => [];
  const { body, rig } = stranger();
  const path: Path = (timeS) =>
    company === 'companion'
      ? { xM: markM.x + 0.6, zM: markM.z - 0.15, headingRad: -0.5 }
      : { xM: 0.8 * (timeS - 8), zM: markM.z - 0.95, headingRad: Math.PI / 2 };
  return (timeS) => [
    {
      triangles: rig.triangles,
      positionsM: poseBody(body, rig, steppingPose(body, path, timeS, { cycleS: 1.2, armSpreadRad: 0.2, stance: 1 }))
        .positionsM,
    },
  ];
}

/** What stays put, and so is in the picture of the empty room too. */
export const furnitureOf = (company: Company | undefined, markM: Vector3): Surface[] =>
  company === 'rail' ? clothesRail(markM.clone().add(new Vector3(1.15, 0, -0.2))) : [];
