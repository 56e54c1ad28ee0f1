// From the world to one figure's evidence. It learns of others only by sight, hearing and touch.
import type { Agent } from './agent.ts';
import { distanceM, type Kind, type Point, WELCOME } from './layout.ts';
import type { Percepts } from './percepts.ts';
import { heardDb, type Sight, sees } from './senses.ts';
import type { Call, World } from './world.ts';

/** Beside the evidence, the things that it is about. */
export interface Perceived {
  percepts: Percepts;
  friend?: Agent;
  call?: Call;
  oncoming?: Agent;
}

const HEARING_DB = { clear: 52, faint: 44 };
const NEAR_M = { window: 3.5, friend: 2.8, oncoming: 1.25, touching: 0.7 };
/** A figure does not do these again for so long. */
export const SATED_S = { greeted: 70, acknowledged: 25, steadied: 3 };
const BUMP_FELT_S = 0.5;
const BLOCKED_AFTER_S = 2.2;
const TRYING_S = 1;
const HINDERED_AFTER_S = 1.4;
const TIRED_BELOW = 0.3;

function canSee({ floor }: World, agent: Agent, sight: Sight): boolean {
  const { eye } = agent;
  const middle = { xM: (eye.xM + sight.xM) / 2, zM: (eye.zM + sight.zM) / 2 };
  return sees(eye, sight, floor.piecesNear(middle, distanceM(eye, sight) / 2 + 0.5));
}

function seeShopper(world: World, agent: Agent): Percepts['shopper'] {
  const { shopper, host, nowS } = world;
  if (!shopper || !canSee(world, agent, shopper)) return 'none';
  if (!host) return 'waiting';
  return nowS - agent.lastS.acknowledged > SATED_S.acknowledged ? 'hosted' : 'none';
}

function hear(world: World, agent: Agent): [Percepts['call'], Call?] {
  const call = world.calls.findLast(({ atS, to }) => atS > agent.lastS.answered && (!to || to === agent));
  if (!call) return ['none'];
  const levelDb = heardDb(agent.eye, call, world.floor.piecesNear(call, distanceM(call, agent.place)));
  if (levelDb < HEARING_DB.faint) return ['none'];
  // An acquaintance's hello asks only for a look, and so does a call that someone else has gone to.
  return [call.to || call.isAnswered ? 'answered' : levelDb < HEARING_DB.clear ? 'faint' : 'clear', call];
}

function seeFriend(world: World, agent: Agent): [Percepts['friend'], Agent?] {
  if (world.nowS - agent.lastS.greeted < SATED_S.greeted) return ['none'];
  const { friend } = agent;
  if (!friend || friend === world.host || !canSee(world, agent, friend.sight)) return ['none'];
  if (friend.greeting === agent) return ['waving', friend];
  return [distanceM(friend.place, agent.place) < NEAR_M.friend ? 'near' : 'far', friend];
}

function isHeadingFor(other: Agent, point: Point, isHost: boolean): boolean {
  if (!other.destination) return false;
  if (isHost && distanceM(other.destination, point) < NEAR_M.oncoming) return true;
  // Most people find their own way round. It is one who cannot that needs room.
  const { xM, zM, headingRad } = other.place;
  const aheadM = (point.xM - xM) * Math.sin(headingRad) + (point.zM - zM) * Math.cos(headingRad);
  return (isHost || other.stalledS > HINDERED_AFTER_S) && aheadM > 0.6 * distanceM(other.place, point);
}

function feelWay(world: World, agent: Agent): [Percepts['way'], Agent?] {
  const { lastS, place } = agent;
  const hasTried = world.nowS - lastS.steppedAside > (agent.failedAside ? TRYING_S : BLOCKED_AFTER_S);
  if (agent.destination && agent.stalledS > BLOCKED_AFTER_S && hasTried) return ['blocked'];
  if (agent.destination) return ['clear'];
  if (world.nowS - lastS.bumped < BUMP_FELT_S && lastS.bumped > lastS.steadied + SATED_S.steadied) return ['bumped'];
  const oncoming = world.neighbours.find(
    place,
    NEAR_M.oncoming,
    (other) =>
      other !== agent &&
      isHeadingFor(other, place, other === world.host) &&
      (distanceM(other.place, place) < NEAR_M.touching || canSee(world, agent, other.sight)),
  );
  return oncoming ? ['oncoming', oncoming] : ['clear'];
}

const vacancy = (world: World, agent: Agent, kind: Kind): 'free' | 'taken' =>
  world.hasFreeSpot(agent, kind) ? 'free' : 'taken';

export function perceive(world: World, agent: Agent): Perceived {
  const [callState, call] = hear(world, agent);
  const [friendState, friend] = seeFriend(world, agent);
  const [way, oncoming] = feelWay(world, agent);
  const percepts: Percepts = {
    shopper: seeShopper(world, agent),
    window: distanceM(agent.place, WELCOME) < NEAR_M.window ? 'near' : 'far',
    call: callState,
    friend: friendState,
    way,
    energy: agent.energy < TIRED_BELOW ? 'tired' : 'fresh',
    doing: agent.act?.doing ?? 'nothing',
    whim: agent.whim,
    rail: vacancy(world, agent, 'rail'),
    mirror: vacancy(world, agent, 'mirror'),
    bench: vacancy(world, agent, 'bench'),
    step: vacancy(world, agent, 'step'),
  };
  return { percepts, friend, call, oncoming };
}
