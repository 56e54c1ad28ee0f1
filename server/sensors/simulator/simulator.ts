import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { Backdrop } from '../../../calibration/backdrop.ts';
import { Camera, type Mount } from '../../../calibration/camera.ts';
import { KINECT_V2_LENS, type Lens } from '../../../calibration/lens.ts';
import type { Avatar, Person } from '../../../models/body/avatar.ts';
import { poseBody } from '../../../models/body/pose.ts';
import { seededRandom } from '../../../models/math/random.ts';
import { RADIANS_PER_DEGREE } from '../../../models/math/scalar.ts';
import { steppingPose } from '../../../models/motion/stepping.ts';
import { loadBodyModel } from '../../load-model.ts';
import type { Frame, FrameSource } from '../frame-source.ts';
import { renderRoom, renderSurface, senseDepth } from './depth-renderer.ts';
import { type Direction, writeScript } from './script.ts';
import { drawAdult, embody } from './shopper.ts';
import { simulatedTracker } from './skeleton-tracker.ts';

/** Whatever is left out is drawn from the seed. */
export interface Simulation extends Partial<Direction> {
  seed: number;
  /** The same person again, in another room and moving otherwise. */
  take?: number;
  fps?: number;
  /** This many pictures round the turn, in place of a film. */
  stills?: number;
  lens?: Lens;
  mount?: Mount;
  /** From the sensor to the wall behind the shopper. Beyond 4.5 m it returns nothing. */
  wallM?: number;
  person?: Person;
}

export interface SimulatedSource extends FrameSource {
  durationS: number;
  truth: { avatar: Avatar; person: Person; mount: Mount };
}

const EMPTY_FRAMES = 4;

export function simulate(simulation: Simulation): SimulatedSource {
  const { seed, take = 0, fps = 30, stills, lens = KINECT_V2_LENS } = simulation;
  const model = loadBodyModel();
  const ofPerson = seededRandom(seed);
  const person = simulation.person ?? drawAdult(model, ofPerson);
  const avatar = embody(model, person, ofPerson);

  const takeSeed = Math.floor(2 ** 30 * ofPerson.next()) + 100_003 * take;
  const random = seededRandom(takeSeed);
  const direction = {
    distanceM: random.between(2.15, 2.5),
    turnDeg: random.next() < 0.5 ? 360 : -360,
    turnS: random.between(9, 11),
    armSpreadDeg: random.between(28, 42),
    ...simulation,
  };
  const script = writeScript(direction, random);
  const heightM = random.between(0.9, 1.4);
  const mount = simulation.mount ?? {
    heightM,
    pitchDownDeg: Math.atan2(heightM - 0.9, direction.distanceM) / RADIANS_PER_DEGREE + random.between(-1, 2),
    rollDeg: random.between(-2, 2),
  };
  const camera = new Camera(lens, mount);
  const room = renderRoom(camera, simulation.wallM ?? direction.distanceM + random.between(1, 1.8));
  const backdrop = new Backdrop(lens.width * lens.height);
  for (let count = 0; count < EMPTY_FRAMES; count++) backdrop.add(senseDepth(camera, room, random));

  async function* frames(isWanted: (timeS: number) => boolean = () => true): AsyncIterable<Frame> {
    for (let index = 0; index < (stills ?? script.durationS * fps); index++) {
      const timeS = stills ? index : index / fps;
      if (!isWanted(timeS)) continue;
      const scriptS = stills ? script.turnStartS + (index / stills) * direction.turnS : timeS;
      const posed = poseBody(
        avatar.body,
        avatar.rig,
        steppingPose(avatar.body, script.path, scriptS, script.styleAt(scriptS)),
      );
      const picture = { depthM: room.depthM.slice(), facing: room.facing.slice() };
      renderSurface(camera, { positionsM: posed.positionsM, triangles: avatar.rig.triangles }, picture);
      // Each frame has its own seed, so that skipping one does not change the next.
      const noise = seededRandom(takeSeed + 1 + index);
      const { xM, zM, headingRad } = script.path(scriptS);
      const skeletons = Math.abs(xM / zM) < lens.width / lens.fx / 2 ? [track(posed, headingRad, noise)] : [];
      yield { timeS, depthMm: senseDepth(camera, picture, noise), skeletons };
      await yieldToEvents();
    }
  }
  const track = simulatedTracker(camera, `simulated-${seed}`, random);

  return {
    setup: {
      lens,
      isStills: Boolean(stills),
      emptyRoomMm: backdrop.toFrame(),
      answers: { clothing: 'fitted', shoes: 'none' },
    },
    durationS: stills ?? script.durationS,
    truth: { avatar, person, mount },
    frames,
    close: async () => {},
  };
}
