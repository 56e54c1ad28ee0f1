import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { Vector3 } from 'three';
import { Backdrop } from '../../../calibration/backdrop.ts';
import { Camera, type Mount } from '../../../calibration/camera.ts';
import { KINECT_V2_LENS, type Lens } from '../../../calibration/lens.ts';
import type { Avatar, Person } from '../../../models/body/avatar.ts';
import { forwardKinematics, type Pose, posedJoints, skinPoints } from '../../../models/body/pose.ts';
import { type Random, seededRandom } from '../../../models/math/random.ts';
import { RADIANS_PER_DEGREE } from '../../../models/math/scalar.ts';
import { loadBodyModel } from '../../load-model.ts';
import type { Frame, FrameSource } from '../frame-source.ts';
import { type Company, companyOf, furnitureOf } from './company.ts';
import {
  addBias,
  type Bias,
  type ExactDepth,
  renderRoom,
  renderSurface,
  type Surface,
  senseDepth,
} from './depth-renderer.ts';
import { type Dressed, dressUp, type Outfit } from './outfit.ts';
import { type Posture, takePosture } from './postures.ts';
import { type Direction, writeScript } from './script.ts';
import { drawAdult, drawChild, embody } from './shopper.ts';
import { simulatedTracker } from './skeleton-tracker.ts';
import { steppingPose } from './stepping.ts';

/** Whatever is left out is drawn from the seed, or is as in an ordinary scan in close clothes. */
export interface Simulation extends Partial<Direction>, Partial<Outfit>, Bias {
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
  isChild?: boolean;
  posture?: Posture;
  company?: Company;
  frontOnly?: boolean;
}

export interface SimulatedSource extends FrameSource {
  durationS: number;
  truth: { avatar: Avatar; person: Person; mount: Mount; turnStartS: number; headingRadAt(timeS: number): number };
}

const EMPTY_FRAMES = 4;
const BREATH_S = 3.7;

function drawMount(distanceM: number, random: Random): Mount {
  const heightM = random.between(0.9, 1.4);
  return {
    heightM,
    pitchDownDeg: Math.atan2(heightM - 0.9, distanceM) / RADIANS_PER_DEGREE + random.between(-1, 2),
    rollDeg: random.between(-2, 2),
  };
}

function poseDressed(
  { jointsM, parts, breathM }: Dressed,
  pose: Pose,
  breath: number,
): { jointsM: Float32Array; surfaces: Surface[] } {
  const transforms = forwardKinematics(jointsM, pose);
  const surfaces = parts.map((part, index) => {
    const restM = index > 0 ? part.positionsM : part.positionsM.map((partM, at) => partM + breath * breathM[at]);
    return { ...part, positionsM: skinPoints(restM, part, transforms) };
  });
  return { jointsM: posedJoints(jointsM, transforms), surfaces };
}

export function simulate(simulation: Simulation): SimulatedSource {
  const {
    seed,
    take = 0,
    fps = 30,
    stills,
    lens = KINECT_V2_LENS,
    clothing = 'fitted',
    shoes = 'none',
    posture,
    frontOnly,
  } = simulation;
  const model = loadBodyModel();
  const ofPerson = seededRandom(seed);
  const person = simulation.person ?? (simulation.isChild ? drawChild : drawAdult)(model, ofPerson);
  const avatar = embody(model, person, ofPerson);
  const takeSeed = Math.floor(2 ** 30 * ofPerson.next()) + 100_003 * take;
  const outfit = { looseness: ofPerson.next(), hairM: Math.max(0, ofPerson.between(-0.005, 0.03)), ...simulation };
  const dressed = dressUp(avatar, outfit, ofPerson);

  const random = seededRandom(takeSeed);
  const direction = {
    distanceM: random.between(2.15, 2.5),
    turnDeg: random.next() < 0.5 ? 360 : -360,
    turnS: random.between(9, 11),
    armSpreadDeg: random.between(28, 42),
    ...simulation,
  };
  const script = writeScript(direction, random);
  const mount = simulation.mount ?? drawMount(direction.distanceM, random);
  const camera = new Camera(lens, mount);
  const markM = new Vector3(0, 0, -direction.distanceM);
  const room = renderRoom(camera, simulation.wallM ?? direction.distanceM + random.between(1.3, 1.9));
  for (const surface of furnitureOf(simulation.company, markM)) renderSurface(camera, surface, room);
  const companyAt = companyOf(simulation.company, markM, () => embody(model, drawAdult(model, random), random));
  const track = simulatedTracker(camera, `simulated-${seed}`, random);

  function photograph(surfaces: Surface[], noise: Random): Uint16Array {
    const picture: ExactDepth = { depthM: room.depthM.slice(), facing: room.facing.slice() };
    for (const surface of surfaces) renderSurface(camera, surface, picture);
    addBias(camera, picture, room, simulation);
    return senseDepth(camera, picture, noise);
  }
  const backdrop = new Backdrop(lens.width * lens.height);
  for (let count = 0; count < EMPTY_FRAMES; count++) backdrop.add(photograph([], random));

  const firstStill = random.next();
  const scriptTimeOf = (timeS: number): number =>
    stills ? script.turnStartS + ((timeS + firstStill) / stills) * direction.turnS : timeS;

  async function* frames(isWanted: (timeS: number) => boolean = () => true): AsyncIterable<Frame> {
    for (let index = 0; index < (stills ?? script.durationS * fps); index++) {
      const timeS = stills ? index : index / fps;
      if (!isWanted(timeS)) continue;
      const scriptS = scriptTimeOf(timeS);
      const pose = steppingPose(dressed, script.path, scriptS, script.styleAt(scriptS));
      if (posture) takePosture(dressed, pose, posture);
      const posed = poseDressed(dressed, pose, Math.sin((2 * Math.PI * scriptS) / BREATH_S));
      // Each frame has its own seed, so that skipping one does not change the next.
      const noise = seededRandom(takeSeed + 1 + index);
      const { xM, zM, headingRad } = script.path(scriptS);
      const skeletons = Math.abs(xM / zM) < lens.width / lens.fx / 2 ? [track(posed, headingRad, noise)] : [];
      yield {
        timeS,
        depthMm: photograph([...posed.surfaces, ...companyAt(scriptS, posed.surfaces)], noise),
        skeletons,
      };
      await yieldToEvents();
    }
  }

  return {
    setup: {
      lens,
      isStills: Boolean(stills),
      emptyRoomMm: backdrop.toFrame(),
      answers: { clothing, shoes, ...(frontOnly && { frontOnly }) },
    },
    durationS: stills ?? script.durationS,
    truth: {
      avatar,
      person,
      mount,
      turnStartS: script.turnStartS,
      headingRadAt: (timeS) => script.path(scriptTimeOf(timeS)).headingRad,
    },
    frames,
    close: async () => {},
  };
}
