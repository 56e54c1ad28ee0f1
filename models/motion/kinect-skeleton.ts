// biome-ignore format: in the order of the Kinect's JointType
export const KINECT_JOINTS = [
  'spineBase', 'spineMid', 'neck', 'head',
  'shoulderLeft', 'elbowLeft', 'wristLeft', 'handLeft', 'shoulderRight', 'elbowRight', 'wristRight', 'handRight',
  'hipLeft', 'kneeLeft', 'ankleLeft', 'footLeft', 'hipRight', 'kneeRight', 'ankleRight', 'footRight',
  'spineShoulder', 'handTipLeft', 'thumbLeft', 'handTipRight', 'thumbRight',
] as const;
export type KinectJoint = (typeof KINECT_JOINTS)[number];

export const TRACKING = { lost: 0, inferred: 1, tracked: 2 } as const;

export interface TrackedSkeleton {
  id: string;
  /** Packed xyz of the 25 joints in the Kinect's camera space: X to the sensor's left, Y up, Z forward. */
  jointsM: Float32Array;
  /** One of `TRACKING` for each joint. */
  states: Uint8Array;
}

const CENTRE: Record<string, string> = {
  spineBase: 'HumanoidRoot',
  spineMid: 'vt10',
  spineShoulder: 'vc7',
  neck: 'vc4',
  head: 'skullbase',
};
const PAIRED: Record<string, string> = { hand: 'middle1', handTip: 'middle3', thumb: 'thumb3', foot: 'metatarsal' };

/** The joint of our skeleton that lies nearest to one of the Kinect's. */
export function rigJointOf(name: KinectJoint): string {
  const part = name.replace(/Left|Right/, '');
  return CENTRE[name] ?? `${name.endsWith('Left') ? 'l' : 'r'}_${PAIRED[part] ?? part}`;
}

export const oppositeOf = (name: KinectJoint): KinectJoint =>
  name.replace(/Left|Right/, (side) => (side === 'Left' ? 'Right' : 'Left')) as KinectJoint;
