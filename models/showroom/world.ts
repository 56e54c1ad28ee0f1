// The showroom as its figures live in it. It knows nothing of meshes or drawing, and one seed always gives one story.
import { type Gesture, gesturesNamed } from '../gestures/gesture.ts';
import { Phrase } from '../gestures/phrase.ts';
import { InputError } from '../input-error.ts';
import { type Random, seededRandom } from '../math/random.ts';
import { ACTS, CARRY_ON } from './acts.ts';
import { Agent, type Build } from './agent.ts';
import type { Floor } from './floor.ts';
import { Grid } from './grid.ts';
import { Hierarchy, type Networks } from './hierarchy.ts';
import { distanceM, KINDS, type Kind, type Point, type Spot, WELCOME } from './layout.ts';
import { DEFAULT_NETWORKS } from './networks.ts';
import { perceive, SATED_S } from './perceive.ts';
import { PERCEPTS } from './percepts.ts';
import type { Sight, Sound } from './senses.ts';
import { Steering } from './steering.ts';

export interface Call extends Sound {
  atS: number;
  /** Whose name is called. A tap is for anyone. */
  to?: Agent;
  isAnswered?: boolean;
}

export interface WorldOptions {
  seed?: number;
  networks?: Networks;
  /** The shop's own, which take the place of bundled ones of the same name. */
  gestures?: readonly Gesture[];
}

/** A longer step would let a figure pass through the search for its contacts. */
export const LONGEST_STEP_S = 1 / 15;
const THOUGHT_S = 0.25;
const CALL = { lastsS: 1.2, tapDb: 64, helloDb: 60 };
const POKE_M_PER_S = 0.45;
const TIRING_S = 170;
/** Figures look this far for something to do. */
const ROAMING_M = 6;
/** A spot is taken by whoever stands this near to it. */
const ROOM_AT_SPOT_M = 0.65;
const WHIMS = ['clothes', 'clothes', 'clothes', 'mirror', 'show', 'show', 'wander'] as const;
/** Where the figures take someone looking in to be, until the sensor says. */
const ONLOOKER: Point = { xM: 0, zM: 3.5 };

export const mindOf = (networks: Networks = DEFAULT_NETWORKS): Hierarchy =>
  new Hierarchy(networks, PERCEPTS, [CARRY_ON, ...Object.keys(ACTS)]);

export function checkRoom({ capacity }: Floor, count: number): void {
  if (count > capacity) throw new InputError(`The layout has room for ${capacity} figures, not ${count}.`);
}

export class World {
  nowS = 0;
  readonly agents: Agent[];
  readonly random: Random;
  /** A real person, beyond the window. */
  shopper?: Sight;
  /** Where figures look when they look out of the screen. */
  readonly onlooker = { ...ONLOOKER };
  /** The figure that is welcoming the shopper. */
  host?: Agent;
  calls: Call[] = [];
  private readonly mind: Hierarchy;
  private readonly steering: Steering;
  private readonly spots: Record<Kind, Grid<Spot>>;
  private readonly stands: Grid<Point>;
  private readonly users = new Map<Spot, Agent>();
  private readonly phrases = new Map<string, Phrase>();

  constructor(
    readonly floor: Floor,
    builds: Build[],
    private readonly options: WorldOptions = {},
  ) {
    checkRoom(floor, builds.length);
    this.random = seededRandom(options.seed ?? 1);
    this.mind = mindOf(options.networks);
    this.agents = this.scatter(builds);
    this.steering = new Steering(floor, this.agents);
    const spotsAt = (kind: Kind): Grid<Spot> =>
      new Grid(
        floor.layout,
        2,
        floor.spots.filter(({ piece }) => piece.kind === kind),
        (spot) => spot,
      );
    this.spots = Object.fromEntries(KINDS.map((kind) => [kind, spotsAt(kind)])) as Record<Kind, Grid<Spot>>;
    const restful = floor.stands.filter((point) => !floor.stepNear(point, 0.4) && distanceM(point, WELCOME) > 1.1);
    this.stands = new Grid(floor.layout, 2, restful, (point) => point);
  }

  get neighbours(): Grid<Agent> {
    return this.steering.neighbours;
  }

  /** `elapsedS` is at most `LONGEST_STEP_S`. */
  advance(elapsedS: number): void {
    const beforeS = this.nowS;
    this.nowS += elapsedS;
    if (this.calls.length > 0) this.calls = this.calls.filter(({ atS }) => this.nowS - atS < CALL.lastsS);
    if (this.host && !this.shopper) this.end(this.host);
    for (const agent of this.agents) {
      // Each thinks at its own moment, which spreads the work over the frames.
      const offset = agent.index * 0.618;
      const isDue = Math.floor(this.nowS / THOUGHT_S + offset) > Math.floor(beforeS / THOUGHT_S + offset);
      if (isDue && !agent.seat) this.think(agent);
      if (agent.gesture && this.nowS >= agent.gesture.endS) agent.gesture = undefined;
      if (agent.act?.script.next(elapsedS).done) this.end(agent);
      if (agent.spot) this.users.set(agent.spot, agent);
      agent.energy -= elapsedS / TIRING_S;
    }
    this.steering.advance(elapsedS, this.nowS);
  }

  /** Whoever stands before the screen: `xM` to its right, and `zM` out from it. */
  setShopper(shopper?: Point & { heightM: number }): void {
    this.shopper = shopper && { ...shopper, yM: 0 };
    this.onlooker.xM = shopper?.xM ?? ONLOOKER.xM;
  }

  /** A tap on the screen sounds at the place that it points to, and pushes any figure that it lands on. */
  tap(point: Point, poked?: Agent): void {
    this.calls = [...this.calls.filter(({ to }) => to), { ...point, yM: 1.2, levelDb: CALL.tapDb, atS: this.nowS }];
    if (poked && !poked.seat) this.steering.shove(poked, 0, -POKE_M_PER_S, this.nowS);
  }

  hail({ eye: { xM, yM, zM } }: Agent, to: Agent): void {
    this.calls.push({ xM, yM, zM, levelDb: CALL.helloDb, atS: this.nowS, to });
  }

  phraseOf(names: string[], holdS: number): Phrase {
    const key = `${names} ${holdS}`;
    const phrase = this.phrases.get(key) ?? new Phrase(gesturesNamed(names, this.options.gestures ?? []), holdS);
    this.phrases.set(key, phrase);
    return phrase;
  }

  freeSpots({ place }: Agent, kind: Kind): Spot[] {
    return this.spots[kind].near(place, ROAMING_M).filter(this.isFree);
  }

  hasFreeSpot({ place }: Agent, kind: Kind): boolean {
    return this.spots[kind].find(place, ROAMING_M, this.isFree) !== undefined;
  }

  /** The best of a few places to stand: away from others and from the window's middle, and perhaps toward the front. */
  quietPlace(agent: Agent, leaning?: 'forward'): Point {
    const stands = this.stands.near(agent.place, ROAMING_M);
    const others = this.neighbours.near(agent.place, ROAMING_M).filter((other) => other !== agent);
    let best = { point: agent.place as Point, merit: -Infinity };
    for (let draw = 0; draw < 12 && stands.length > 0; draw++) {
      const point = stands[Math.floor(this.random.next() * stands.length)];
      const gapM = others.reduce(
        (least, other) => Math.min(least, distanceM(point, other.destination ?? other.place)),
        1.4,
      );
      const forwardM = leaning ? -distanceM(point, WELCOME) : -Math.abs(point.xM);
      // The fuller the room, the less anyone cares to cross it.
      const merit = 2 * gapM + 0.3 * forwardM - 0.015 * others.length * distanceM(point, agent.place);
      if (merit > best.merit) best = { point, merit };
    }
    return best.point;
  }

  dispose(): void {
    this.steering.dispose();
  }

  private readonly isFree = (spot: Spot): boolean =>
    this.users.get(spot)?.spot !== spot && !this.neighbours.find(spot, ROOM_AT_SPOT_M, () => true);

  private think(agent: Agent): void {
    const perceived = perceive(this, agent);
    const { percepts } = perceived;
    const decision = this.mind.decide(percepts);
    if (decision.act === CARRY_ON) return;
    const { doing, run } = ACTS[decision.act];
    // Only one may host, whatever an operator's networks say.
    if (doing === 'hosting' && (this.host || !this.shopper)) return;
    this.end(agent);
    if (doing === 'hosting') this.host = agent;
    agent.act = { name: decision.act, doing, script: run(this, agent, perceived), decision, percepts };
  }

  private end(agent: Agent): void {
    if (this.host === agent) this.host = undefined;
    agent.endAct(this.nowS);
    agent.whim = WHIMS[Math.floor(this.random.next() * WHIMS.length)];
  }

  /** Each starts as far as can be from those before it, give or take, and knows the one who came with it. */
  private scatter(builds: Build[]): Agent[] {
    const { random } = this;
    const stands = this.floor.stands.map((point) => ({
      point,
      gapM: random.between(1, 1.6) - 0.1 * Math.abs(point.xM) ** 0.5,
    }));
    const agents = builds.map((build, index) => {
      const { point } = stands.reduce((best, stand) => (stand.gapM > best.gapM ? stand : best));
      for (const stand of stands) stand.gapM = Math.min(stand.gapM, distanceM(stand.point, point));
      const agent = new Agent(index, build, { ...point, headingRad: random.between(-1.5, 1.5) });
      agent.energy = random.between(0.1, 1);
      agent.whim = WHIMS[index % WHIMS.length];
      agent.lastS.greeted = random.between(-SATED_S.greeted, 0);
      return agent;
    });
    const strangers = new Set(agents);
    for (const agent of strangers) {
      strangers.delete(agent);
      const [friend] = [...strangers].sort((a, b) => distanceM(a.place, agent.place) - distanceM(b.place, agent.place));
      if (!friend) break;
      strangers.delete(friend);
      [agent.friend, friend.friend, friend.lastS.greeted] = [friend, agent, agent.lastS.greeted];
    }
    return agents;
  }
}
