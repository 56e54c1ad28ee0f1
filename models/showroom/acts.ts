// What a figure can do, each as a script that runs until it ends or the figure decides on something else.
import { TRANSITION_S } from '../gestures/phrase.ts';
import { smoothstep } from '../math/scalar.ts';
import type { Agent, Script } from './agent.ts';
import { bearingRad, beside, distanceM, gapM, type Point, WELCOME } from './layout.ts';
import type { Perceived } from './perceive.ts';
import type { Percepts } from './percepts.ts';
import { face, faceToward, lookAbout, over, perform, startGesture, takeSpot, unless, wait, walkTo } from './steps.ts';
import type { World } from './world.ts';

interface Act {
  doing: Percepts['doing'];
  run(world: World, agent: Agent, perceived: Perceived): Script;
}

/** Choosing this leaves the act in hand running. */
export const CARRY_ON = 'carry on';
const DEMONSTRATED_TURN_S = 7;
const SITTING_DOWN_S = 1.9;
const CHAT_GAP_M = 1;

function* turnAbout(agent: Agent, turnRad: number, durationS: number): Script {
  const startRad = agent.place.headingRad;
  yield* over(durationS, (share) => {
    agent.facingRad = startRad + turnRad * (0.5 * share + 0.5 * smoothstep(0, 1, share));
  });
}

function* strikePoses(world: World, agent: Agent, audience: Point): Script {
  const sideRad = world.random.next() < 0.5 ? 0.55 : -0.55;
  agent.lookingAt = audience;
  yield* face(agent, bearingRad(agent.place, audience) + sideRad);
  yield* perform(world, agent, 'hand on hip');
  yield* turnAbout(agent, -2 * sideRad, 1.4);
  yield* wait(1.5);
}

function* sitDown(world: World, agent: Agent): Script {
  if (!(yield* takeSpot(world, agent, 'bench'))) return;
  yield* wait(0.4);
  const { piece } = agent.spot ?? {};
  // Someone may have jostled it out of place.
  if (!piece || !agent.spot || distanceM(agent.place, agent.spot) > 0.15) return;
  const backM = gapM(piece, agent.place) + piece.depthM / 2 - agent.build.seatReachM;
  const seat = { backM: 0, down: 0 };
  const move = (key: keyof typeof seat, from: number, to: number, durationS: number): Script =>
    over(durationS, (share) => {
      seat[key] = from + (to - from) * (key === 'down' ? share : smoothstep(0, 1, share));
    });
  agent.seat = seat;
  yield* move('backM', 0, backM, 1);
  yield* wait(0.8);
  yield* move('down', 0, 1, SITTING_DOWN_S);
  const isInTheWay = (): boolean => !!world.neighbours.find(agent.place, 0.9, ({ stalledS }) => stalledS > 1.5);
  yield* unless(isInTheWay, lookAbout(world, agent, world.random.between(10, 22)));
  yield* move('down', 1, 0, SITTING_DOWN_S);
  yield* move('backM', backM, 0, 0.9);
  [agent.seat, agent.energy] = [undefined, 1];
}

function* hail(world: World, agent: Agent, friend: Agent): Script {
  agent.lastS.greeted = world.nowS;
  yield* faceToward(agent, friend.place);
  agent.greeting = friend;
  if (friend.greeting !== agent) world.hail(agent, friend);
  yield* perform(world, agent, 'wave');
}

/** Comes to the window, then shows how to stand for the scan and how to turn. */
function* host(world: World, agent: Agent): Script {
  const { onlooker } = world;
  agent.lookingAt = onlooker;
  agent.haste = 1.25;
  yield* faceToward(agent, onlooker);
  yield* wait(0.5 * (yield* startGesture(world, agent, ['wave'])));
  yield* walkTo(agent, WELCOME, 0.3);
  yield* faceToward(agent, onlooker);
  agent.saying = 'hello';
  yield* perform(world, agent, 'beckon', 'turn round');
  agent.saying = 'arms-out';
  const heldS = yield* startGesture(world, agent, ['arms out'], DEMONSTRATED_TURN_S + 1);
  yield* wait(heldS - DEMONSTRATED_TURN_S - TRANSITION_S);
  [agent.lookingAt, agent.saying] = [undefined, 'turn'];
  yield* turnAbout(agent, 2 * Math.PI, DEMONSTRATED_TURN_S);
  [agent.lookingAt, agent.saying] = [onlooker, 'your-turn'];
  yield* perform(world, agent, 'thumbs-up');
  yield* wait(4);
}

/** To whichever side has the most room. */
function* stepAside(world: World, agent: Agent, { oncoming }: Perceived): Script {
  const { place, failedAside } = agent;
  const others = world.neighbours.near(place, 2.2).filter((other) => other !== agent);
  const firstRad = world.random.between(0, Math.PI / 6);
  const ways = Array.from({ length: 12 }, (_, twelfth) => {
    const end = world.floor.slide(place, beside({ ...place, headingRad: firstRad + (twelfth * Math.PI) / 6 }, 0, 0.9));
    const roomM = (share: number): number => {
      const point = { xM: place.xM + share * (end.xM - place.xM), zM: place.zM + share * (end.zM - place.zM) };
      return Math.min(1.1, ...others.map((other) => distanceM(point, other.place)));
    };
    // If the last step aside got nowhere, the same way is not tried again.
    const againM = failedAside ? Math.max(0, 1 - distanceM(end, failedAside)) : 0;
    const outOfTheWayM = oncoming ? Math.min(1, distanceM(end, beside(oncoming.place, 0, 1.3))) : 0;
    return {
      end,
      merit: 2 * roomM(0.4) + roomM(1) + 4 * Math.min(0.75, distanceM(place, end)) + 0.5 * outOfTheWayM - 3 * againM,
    };
  });
  agent.lastS.steppedAside = world.nowS;
  const { end } = ways.reduce((best, way) => (way.merit > best.merit ? way : best));
  agent.lastAside = { from: { ...place }, to: end };
  yield* walkTo(agent, end, 0.2);
  yield* wait(1.2);
}

const act = (doing: Act['doing'], run: Act['run']): Act => ({ doing, run });

export const ACTS: Record<string, Act> = {
  'look through a rail': act('pastime', function* (world, agent) {
    if (!(yield* takeSpot(world, agent, 'rail'))) return;
    yield* perform(world, agent, 'browse');
    yield* lookAbout(world, agent, 2);
  }),
  stroll: act('pastime', function* (world, agent) {
    yield* walkTo(agent, world.quietPlace(agent), 0.3);
    yield* lookAbout(world, agent, world.random.between(2, 7));
  }),
  'look in a mirror': act('pastime', function* (world, agent) {
    if (yield* takeSpot(world, agent, 'mirror')) yield* strikePoses(world, agent, beside(agent.place, 0, 1));
  }),
  'model on the step': act('pastime', function* (world, agent) {
    if (yield* takeSpot(world, agent, 'step')) yield* strikePoses(world, agent, world.onlooker);
  }),
  'pose at the window': act('pastime', function* (world, agent) {
    yield* walkTo(agent, world.quietPlace(agent, 'forward'), 0.3);
    yield* strikePoses(world, agent, world.onlooker);
  }),
  'sit down': act('pastime', sitDown),
  'stand about': act('pastime', function* (world, agent) {
    agent.energy += 0.2;
    yield* lookAbout(world, agent, 5);
  }),
  wave: act('company', function* (world, agent, { friend }) {
    if (!friend) return;
    yield* hail(world, agent, friend);
    // An acquaintance who is coming over is waited for.
    for (let leftS = 12; leftS > 0 && friend.greeting === agent; leftS -= 1) {
      yield* faceToward(agent, friend.place);
      yield* wait(1);
      if (friend.act?.name === 'wave') break;
    }
  }),
  'go and chat': act('company', function* (world, agent, { friend }) {
    if (!friend) return;
    yield* hail(world, agent, friend);
    if (friend.greeting !== agent) return;
    yield* walkTo(agent, friend.place, CHAT_GAP_M);
    yield* faceToward(agent, friend.place);
    yield* wait(1.5);
    yield* perform(world, agent, world.random.next() < 0.5 ? 'thumbs-up' : 'point');
  }),
  'look round': act('pastime', function* (world, agent, { call }) {
    agent.lastS.answered = world.nowS;
    if (call) yield* faceToward(agent, call);
    yield* wait(1.5);
  }),
  'come over': act('company', function* (world, agent, { call }) {
    agent.lastS.answered = world.nowS;
    if (!call) return;
    call.isAnswered = true;
    yield* walkTo(agent, world.floor.path(agent.place, call).at(-1) ?? agent.place, 0.4);
    yield* faceToward(agent, world.onlooker);
    yield* perform(world, agent, 'wave');
  }),
  'step aside': act('yielding', stepAside),
  'steady oneself': act('company', function* (world, agent) {
    agent.lastS.steadied = world.nowS;
    yield* lookAbout(world, agent, 1);
  }),
  host: act('hosting', host),
  acknowledge: act('company', function* (world, agent) {
    agent.lastS.acknowledged = world.nowS;
    yield* faceToward(agent, world.onlooker);
    yield* world.random.next() < 0.5 ? perform(world, agent, 'wave') : wait(2);
  }),
};
