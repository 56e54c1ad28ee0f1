// Biovision Hierarchy files: a tree of joints, then one line of channel values a frame.
import { Euler, Quaternion, Vector3 } from 'three';
import { type Body, jointAt } from '../../body/body.ts';
import { type Pose, rotationOf } from '../../body/pose.ts';
import { JOINTS } from '../../body/skeleton.ts';
import { InputError } from '../../input-error.ts';
import { pointAt } from '../../math/mesh.ts';
import { RADIANS_PER_DEGREE } from '../../math/scalar.ts';

export interface CapturedJoint {
  name: string;
  /** -1 for the root. A parent always comes before its children. */
  parent: number;
  /** Packed xyz and xyzw for each frame, in the parent's frame and the file's own unit. */
  offsets: Float32Array;
  rotations: Float32Array;
}

export interface Capture {
  joints: CapturedJoint[];
  frameCount: number;
  frameS: number;
}

export const BVH_LIMITS = { bytes: 64 * 2 ** 20, joints: 512, seconds: 600, jointFrames: 5_000_000 };

interface Declared {
  name: string;
  parent: number;
  offset: Vector3;
  channels: { axis: number; isRotation: boolean }[];
}

/** No line of a file within the other limits is longer. */
const LONGEST_LINE = 200_000;

class Words {
  /** Of the word last taken, from 1. */
  line = 0;
  private left: string[] = [];
  private readonly lines = /([^\r\n]*)(?:\r\n?|\n|$)/y;

  constructor(private readonly text: string) {}

  fail(problem: string): never {
    throw new InputError(`Line ${this.line} of the BVH file: ${problem}.`);
  }

  nextLine(): string | undefined {
    if (this.lines.lastIndex >= this.text.length) return undefined;
    this.line++;
    const [, line] = this.lines.exec(this.text) as RegExpExecArray;
    return line.length > LONGEST_LINE ? this.fail('the line is too long') : line;
  }

  peek(): string {
    while (this.left.length === 0) {
      const line = this.nextLine() ?? this.fail('the file ends too early');
      this.left = (line.replace(/\b(Frames|Time)\s?:/gi, '$1 ').match(/[{}]|[^\s{}]+/g) ?? []).reverse();
    }
    return this.left[this.left.length - 1];
  }

  take(): string {
    const word = this.peek();
    this.left.pop();
    return word;
  }

  expect(...wanted: string[]): string {
    const word = this.take();
    const found = wanted.find((one) => one.toLowerCase() === word.toLowerCase().replace(/:$/, ''));
    return found ?? this.fail(`expected ${wanted.join(' or ')} but found "${word.slice(0, 30)}"`);
  }

  number(word = this.take()): number {
    const value = Number(word) || Number(word.replace(',', '.'));
    return Math.abs(value) < 1e9 ? value : this.fail(`"${word.slice(0, 30)}" is not a usable number`);
  }

  /** Names may hold spaces, as in "Bip01 L Thigh". */
  name(): string {
    const parts: string[] = [];
    while (this.left.length > 0 && this.peek() !== '{') parts.push(this.take());
    return parts.join(' ');
  }
}

const CHANNELS = ['Xposition', 'Yposition', 'Zposition', 'Xrotation', 'Yrotation', 'Zrotation'];
const AXES = [0, 1, 2].map((axis) => new Vector3().setComponent(axis, 1));

function readJoint(words: Words, joints: Declared[], parent: number, isEnd = false): void {
  const name = words.name();
  words.expect('{');
  words.expect('OFFSET');
  const offset = new Vector3(words.number(), words.number(), words.number());
  const joint: Declared = { name: isEnd ? '' : name, parent, offset, channels: [] };
  const index = joints.push(joint) - 1;
  if (index >= BVH_LIMITS.joints) words.fail(`there are more than ${BVH_LIMITS.joints} joints`);
  if (words.peek().toUpperCase() === 'CHANNELS') {
    words.take();
    const count = words.number();
    if (!Number.isInteger(count) || count < 0 || count > 6) words.fail('a joint has from 0 to 6 channels');
    for (let at = 0; at < count; at++) {
      const channel = CHANNELS.indexOf(words.expect(...CHANNELS));
      joint.channels.push({ axis: channel % 3, isRotation: channel > 2 });
    }
  }
  for (let word = words.expect('JOINT', 'End', '}'); word !== '}'; word = words.expect('JOINT', 'End', '}')) {
    readJoint(words, joints, index, word === 'End');
  }
}

function readFrames(words: Words, declared: Declared[], frameCount: number): CapturedJoint[] {
  const width = declared.reduce((sum, { channels }) => sum + channels.length, 0);
  const joints = declared.map(({ name, parent }) => ({
    name,
    parent,
    offsets: new Float32Array(3 * frameCount),
    rotations: new Float32Array(4 * frameCount),
  }));
  const [position, rotation, turn] = [new Vector3(), new Quaternion(), new Quaternion()];
  let frame = 0;
  for (let line = words.nextLine(); line !== undefined; line = words.nextLine()) {
    const values = line.match(/\S+/g);
    if (!values) continue;
    if (values.length !== width) words.fail(`expected ${width} values but found ${values.length}`);
    if (frame === frameCount) words.fail(`there are more than the ${frameCount} frames declared`);
    let at = 0;
    declared.forEach(({ offset, channels, parent }, joint) => {
      position.copy(offset);
      rotation.identity();
      for (const { axis, isRotation } of channels) {
        const value = words.number(values[at++]);
        if (isRotation) rotation.multiply(turn.setFromAxisAngle(AXES[axis], value * RADIANS_PER_DEGREE));
        else position.setComponent(axis, value);
      }
      // Some exporters give every joint position channels, and fill them with zeros.
      (parent >= 0 && position.lengthSq() === 0 ? offset : position).toArray(joints[joint].offsets, 3 * frame);
      rotation.toArray(joints[joint].rotations, 4 * frame);
    });
    frame++;
  }
  if (frame < frameCount) words.fail(`the file ends after ${frame} of its ${frameCount} frames`);
  return joints;
}

export function parseBvh(text: string): Capture {
  if (text.length > BVH_LIMITS.bytes) throw new InputError(`A BVH file may hold ${BVH_LIMITS.bytes >> 20} MB at most.`);
  if (!/\S/.test(text)) throw new InputError('The BVH file is empty.');
  const words: Words = new Words(text);
  const declared: Declared[] = [];
  words.expect('HIERARCHY');
  words.expect('ROOT');
  readJoint(words, declared, -1);
  words.expect('MOTION');
  words.expect('Frames');
  const frameCount = words.number();
  if (!Number.isInteger(frameCount) || frameCount < 1) words.fail('there must be at least one frame');
  if (frameCount * declared.length > BVH_LIMITS.jointFrames) {
    words.fail(`frames times joints may come to ${BVH_LIMITS.jointFrames} at most`);
  }
  words.expect('Frame');
  words.expect('Time');
  const frameS = words.number();
  if (!(frameS >= 0.001)) words.fail('the frame time must be at least 0.001 s');
  if (frameCount * frameS > BVH_LIMITS.seconds) words.fail(`a clip may last ${BVH_LIMITS.seconds} s at most`);

  return { joints: readFrames(words, declared, frameCount), frameCount, frameS };
}

/** In centimetres, with the standard pose at rest. */
export function formatBvh(body: Pick<Body, 'jointsM'>, poses: Iterable<Pose>, frameS: number): string {
  const inCm = (pointM: Vector3): string => [...pointM].map((partM) => (100 * partM).toFixed(3)).join(' ');
  const order: number[] = [];
  const linesOf = (joint: number): string[] => {
    order.push(joint);
    const { name, parent } = JOINTS[joint];
    const offsetM = parent < 0 ? new Vector3() : pointAt(body.jointsM, joint).sub(pointAt(body.jointsM, parent));
    const children = JOINTS.flatMap((child, index) => (child.parent === joint ? linesOf(index) : []));
    const inside = [
      `OFFSET ${inCm(offsetM)}`,
      `CHANNELS ${parent < 0 ? '6 Xposition Yposition Zposition' : '3'} Zrotation Xrotation Yrotation`,
      ...(children.length > 0 ? children : ['End Site', '{', `\tOFFSET ${inCm(offsetM.setLength(0.03))}`, '}']),
    ];
    return [`${parent < 0 ? 'ROOT' : 'JOINT'} ${name}`, '{', ...inside.map((line) => `\t${line}`), '}'];
  };
  const hierarchy = linesOf(0);
  const frames = Array.from(poses, (pose) => {
    const anglesRad = order.flatMap((joint) => {
      const { x, y, z } = new Euler().setFromQuaternion(rotationOf(pose, joint), 'ZXY');
      return [z, x, y];
    });
    const rootM = jointAt(body, 'HumanoidRoot').add(pointAt(pose.rootShiftM, 0));
    return [inCm(rootM), ...anglesRad.map((angleRad) => +(angleRad / RADIANS_PER_DEGREE).toFixed(3))].join(' ');
  });
  const timing = [`Frames: ${frames.length}`, `Frame Time: ${frameS.toFixed(8)}`];
  return ['HIERARCHY', ...hierarchy, 'MOTION', ...timing, ...frames, ''].join('\n');
}
