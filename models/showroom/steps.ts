// The small things that acts are made of.
import { wrapAngle } from '../math/scalar.ts';
import type { Agent, Script } from './agent.ts';
import { bearingRad, beside, distanceM, type Kind, type Point } from './layout.ts';
import type { World } from './world.ts';

const ARRIVED_M = 0.12;
const LONGEST_TURN_S = 4;

export function* wait(durationS: number): Script {
  for (let leftS = durationS; leftS > 0; ) leftS -= yield;
}

/** Calls `show` with a share that runs from 0 to 1. */
export function* over(durationS: number, show: (share: number) => void): Script {
  for (let timeS = 0; timeS < durationS; ) {
    timeS += yield;
    show(Math.min(1, timeS / durationS));
  }
}

/** Runs a script, but drops it as soon as `isCalledOff`. */
export function* unless(isCalledOff: () => boolean, script: Script): Script {
  while (!isCalledOff() && !script.next(yield).done);
}

/** It never gives up by itself. A figure that is blocked decides afresh. */
export function* walkTo(agent: Agent, point: Point, withinM = ARRIVED_M): Script {
  [agent.destination, agent.facingRad] = [{ xM: point.xM, zM: point.zM }, undefined];
  while (distanceM(agent.place, agent.destination) > withinM) yield;
  agent.destination = undefined;
}

/** The short way round. */
export function* face(agent: Agent, headingRad: number): Script {
  const facingRad = agent.place.headingRad + wrapAngle(headingRad - agent.place.headingRad);
  agent.facingRad = facingRad;
  for (let leftS = LONGEST_TURN_S; leftS > 0 && Math.abs(facingRad - agent.place.headingRad) > 0.1; ) leftS -= yield;
}

export function* faceToward(agent: Agent, point: Point): Script {
  agent.lookingAt = point;
  yield* face(agent, bearingRad(agent.place, point));
}

/** Starts a phrase once the arms are free, and returns its length. */
export function* startGesture(world: World, agent: Agent, names: string[], holdS = 0): Script<number> {
  while (agent.gesture) yield;
  const phrase = world.phraseOf(names, holdS);
  agent.gesture = { phrase, startS: world.nowS, endS: world.nowS + phrase.durationS };
  return phrase.durationS;
}

export function* perform(world: World, agent: Agent, ...names: string[]): Script {
  yield* wait(yield* startGesture(world, agent, names));
}

/** Glances to either side, and often at the window. */
export function* lookAbout(world: World, agent: Agent, durationS: number): Script {
  const { random } = world;
  for (let leftS = durationS; leftS > 0; leftS -= 1.6) {
    agent.lookingAt = random.next() < 0.5 ? world.onlooker : beside(agent.place, random.between(-3, 3), 2);
    yield* wait(1.6);
  }
  agent.lookingAt = undefined;
}

/** Takes a free place at a piece of this kind, if there is one, and goes to stand there. */
export function* takeSpot(world: World, agent: Agent, kind: Kind): Script<boolean> {
  const spots = world.freeSpots(agent, kind);
  if (spots.length === 0) return false;
  // The nearer of two, which spreads figures out without sending them all across the room.
  const [spot] = [0, 1]
    .map(() => spots[Math.floor(world.random.next() * spots.length)])
    .sort((a, b) => distanceM(a, agent.place) - distanceM(b, agent.place));
  agent.spot = spot;
  yield* walkTo(agent, spot);
  yield* face(agent, spot.headingRad);
  return true;
}
