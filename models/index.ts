// The library's browser-safe entry. docs/library.md describes it.
export { type Avatar, entered, followEdits, makeAvatar, type Person } from './body/avatar.ts';
export type { Body, Rig } from './body/body.ts';
export type { BodyModel } from './body/body-model.ts';
export { type CheckedAvatar, checkedAvatar } from './body/checked-avatar.ts';
export { fetchBodyModel } from './body/fetch-model.ts';
export type { AnyBodyModel } from './body/first-body.ts';
export {
  MEASUREMENT_KEYS,
  type Measurement,
  type MeasurementKey,
  type Measurements,
  PARAMETER_KEYS,
  type Sex,
} from './body/measurements.ts';
export { unpackAvatar } from './body/packed-avatar.ts';
export { parsePerson } from './body/person.ts';
export { type Pose, poseBody, restPose } from './body/pose.ts';
export { randomPerson } from './body/random-person.ts';
export { JOINTS, SEGMENTS } from './body/skeleton.ts';
export { attentionPose } from './body/standard-pose.ts';
export { layTape, millimetresOf } from './body/tape.ts';
export { type AvatarFormat, exportAvatar } from './formats/avatar-bytes.ts';
export { InputError } from './input-error.ts';
export { type Mannequin, readMannequin } from './mannequin/read-mannequin.ts';
export { formatBvh, parseBvh } from './motion/capture/bvh.ts';
export { performanceOf } from './motion/capture/performance.ts';
export { retarget } from './motion/capture/retarget.ts';
export { walkRoute } from './motion/gait/gaits.ts';
export { anglesOf, poseOfAngles } from './motion/ik/freedoms.ts';
export { IkSolver } from './motion/ik/solver.ts';
export { MOTION_NAMES, motionNamed } from './motion/library.ts';
export type { Motion } from './motion/motion.ts';
export { Performer } from './motion/performer.ts';
export { Skinner } from './motion/skinning.ts';
export { type Take, takeOf } from './motion/take.ts';
