import { Vector3 } from 'three';
import { jointAt, shareCarriedBy } from '../../models/body/body.ts';
import { about, poseBody, restPose, setRotation } from '../../models/body/pose.ts';
import { jointIndex } from '../../models/body/skeleton.ts';
import { meshVolume, pointAt } from '../../models/math/mesh.ts';
import { elbowHinge } from '../../models/motion/posture.ts';
import { Skinner } from '../../models/motion/skinning.ts';

const LIMBS = { arm: ['l_shoulder', 'l_elbow', 'l_wrist'], leg: ['l_hip', 'l_knee', 'l_ankle'] };

/** The limb's triangles, closed by a fan from its top joint. */
function volumeOf({ body, rig }, top) {
  const shares = shareCarriedBy(rig, top);
  const topM = jointAt(body, top);
  let volume = 0;
  for (let at = 0; at < rig.triangles.length; at += 3) {
    const corners = [...rig.triangles.subarray(at, at + 3)];
    if (corners.some((vertex) => shares[vertex] < 0.5)) continue;
    const [a, b, c] = corners.map((vertex) => pointAt(body.positionsM, vertex).sub(topM));
    volume += a.dot(b.cross(c)) / 6;
  }
  return volume;
}

/** The share of a limb's volume that is kept in each trial. All that the whole body loses counts against the limb. */
export function keptVolumes(subject) {
  const { body, rig } = subject;
  const skinner = new Skinner(body.jointsM, body.positionsM, rig);
  const whole = meshVolume(body.positionsM, rig.triangles);
  return Object.entries(LIMBS).flatMap(([limb, [top, middle, end]]) => {
    const along = (from, to) => jointAt(body, to).sub(jointAt(body, from)).normalize();
    const trials = [
      ['120° bend', middle, about(limb === 'arm' ? elbowHinge('l') : new Vector3(1, 0, 0), (2 * Math.PI) / 3)],
      ...[-1, 1].flatMap((way) => [
        ['90° twist', top, about(along(top, middle), (way * Math.PI) / 2)],
        ['90° twist', end, about(along(middle, end), (way * Math.PI) / 2)],
      ]),
    ];
    const volume = volumeOf(subject, top);
    return trials.map(([trial, joint, rotation]) => {
      const pose = restPose();
      setRotation(pose, jointIndex(joint), rotation);
      const kept = (positionsM) => 1 + (meshVolume(positionsM, rig.triangles) - whole) / volume;
      return {
        limb,
        trial,
        joint,
        ours: kept(skinner.deform(pose)),
        linear: kept(poseBody(body, rig, pose).positionsM),
      };
    });
  });
}
