// The capture program for a Kinect v2. It has a process of its own, since the native code may crash or hang.
// That code prints to standard output, so the stream goes to descriptor 3.
import { createRequire } from 'node:module';
import { Socket } from 'node:net';
import { KINECT_V2_LENS, type Lens } from '../../../calibration/lens.ts';
import { type MappedJoint, recoverLens } from '../../../calibration/recover-lens.ts';
import { TRACKING } from '../../../models/motion/kinect-skeleton.ts';
import { type BridgeLine, STREAM_VERSION } from './bridge-stream.ts';

// kinect2 has no typings, and is not installed at all outside Windows.
interface Body {
  tracked: boolean;
  trackingId: string;
  joints: (MappedJoint & { trackingState?: number })[];
}
interface MultiSourceFrame {
  rawDepth?: { buffer: Buffer };
  body?: { bodies: Body[] };
}
interface Kinect2 {
  FrameType: { rawDepth: number; body: number };
  new (): {
    open(): boolean;
    openMultiSourceReader(options: { frameTypes: number }): boolean;
    on(event: 'multiSourceFrame', listener: (frame: MultiSourceFrame) => void): void;
  };
}

const NOT_INSTALLED =
  'The Kinect driver is not installed. On 64-bit Windows, install the Kinect for Windows SDK 2.0 and run `npm install` again, which adds the kinect2 package. On other systems, use a bridge: see docs/bridge.md.';
const NOT_OPENED =
  'The Kinect could not be opened. Install the Kinect for Windows SDK 2.0, and plug the sensor into a USB 3 port.';
/** A few seconds of one person, which spreads the joints over the picture. */
const JOINTS_FOR_LENS = 750;

const stream = new Socket({ fd: 3, readable: false });
const send = (line: BridgeLine): boolean => stream.write(`${JSON.stringify(line)}\n`);
const announce = (lens: Lens, isOwnLens: boolean): boolean =>
  send({ type: 'sensor', formatVersion: STREAM_VERSION, name: 'Kinect v2', lens, isOwnLens });
// The reader's thread never ends by itself, and a kiosk that was killed must not leave it holding the sensor.
const quit = (): boolean => process.kill(process.pid, 'SIGKILL');

let joints: MappedJoint[] | undefined = [];

function learnLens(bodies: Body[]): void {
  joints?.push(...bodies.flatMap((body) => body.joints));
  if (!joints || joints.length < JOINTS_FOR_LENS) return;
  const lens = recoverLens(joints);
  joints = lens ? undefined : [];
  if (lens) announce(lens, true);
}

function forward({ rawDepth, body }: MultiSourceFrame): void {
  const bodies = body?.bodies.filter(({ tracked }) => tracked) ?? [];
  learnLens(bodies);
  // A busy kiosk misses frames instead of falling behind.
  if (!rawDepth || stream.writableLength > rawDepth.buffer.length) return;
  const skeletons = bodies.map(({ trackingId, joints }) => ({
    id: trackingId,
    jointsM: joints.flatMap(({ cameraX, cameraY, cameraZ }) => [cameraX, cameraY, cameraZ]),
    states: joints.map(({ trackingState = TRACKING.tracked }) => trackingState),
  }));
  send({ type: 'frame', skeletons: skeletons.filter(({ jointsM }) => jointsM.every(Number.isFinite)) });
  stream.write(rawDepth.buffer);
}

/** Returns what went wrong, if anything. */
function capture(): string | undefined {
  let Kinect: Kinect2;
  try {
    Kinect = createRequire(import.meta.url)('kinect2');
  } catch {
    return NOT_INSTALLED;
  }
  const kinect = new Kinect();
  if (!kinect.open()) return NOT_OPENED;
  announce(KINECT_V2_LENS, false);
  kinect.on('multiSourceFrame', forward);
  return kinect.openMultiSourceReader({ frameTypes: Kinect.FrameType.rawDepth | Kinect.FrameType.body })
    ? undefined
    : NOT_OPENED;
}

stream.on('error', quit);
process.stdin.on('end', quit).resume();
const message = capture();
if (message) send({ type: 'fault', message });
