// Moves figures along their paths and round one another with Detour's crowd, and answers their collisions.
import { Crowd, type CrowdAgent } from 'recast-navigation';
import { clamp, lerp, wrapAngle } from '../math/scalar.ts';
import type { Agent } from './agent.ts';
import { type Floor, vectorOf } from './floor.ts';
import { Grid } from './grid.ts';
import { BODY_RADIUS_M, bearingRad, beside, distanceM, type Point } from './layout.ts';

/** Detour keeps this much room about each figure, but only softly. Bodies never come nearer than their own radius. */
const PERSONAL_RADIUS_M = BODY_RADIUS_M + 0.04;
/** Arms and clothes meet here. */
const BRUSH_M = 2 * PERSONAL_RADIUS_M;
const CONTACT_M = 2 * BODY_RADIUS_M + 0.002;
/** Detour's flags: anticipate turns, avoid obstacles, cut corners that are in sight, and replan the corridor. */
const TRAVELLING = 1 | 2 | 8 | 16;
/** In a crush no velocity is free of others, and a figure that avoided them all would stand for ever. */
const SQUEEZING = 8 | 16;
const SQUEEZE_AFTER_S = 1.2;
/** Detour's defaults look 2.5 s ahead, which in a small room finds every way barred. */
const AVOIDANCE = { horizTime: 1.8, weightToi: 2.2, adaptiveDivs: 5, adaptiveRings: 2, adaptiveDepth: 3 };
const ACCELERATION_M_PER_S2 = 2;
const TURN_RAD_PER_S = 2.4;
const HEAD = { mostRad: 1.15, responseS: 0.22 };
const NEAR_STEP = { withinM: 0.35, pace: 0.6 };
/** Covering this distance counts as getting somewhere. Less might only be jostling to and fro. */
const PROGRESS_M = 0.62;
/** Slower contacts are only leaning. */
const LEAST_BUMP_M_PER_S = 0.3;
const RESTITUTION = 0.3;
const GLANCE = 0.6;
const WEDGED = { afterS: 1.7, speedMPerS: 0.65, accelerationMPerS2: 5 };

interface Mover {
  agent: Agent;
  raw: CrowdAgent['raw'];
  params: CrowdAgent['raw']['params'];
  detour: CrowdAgent;
  /** The destination that Detour was last given. */
  asked?: Point;
  /** Where it was before this frame, on the mesh and in fact. They differ only when it has backed up to a bench. */
  footing: Point;
  before: Point;
  /** In this frame it has tried to slip round someone, or has been put back where it was. */
  hasSlipped: boolean;
  isHeld: boolean;
  /** Where it last made progress. */
  milestone: Point;
}

export class Steering {
  readonly neighbours: Grid<Agent>;
  private readonly crowd: Crowd;
  private readonly movers: Mover[];

  constructor(
    private readonly floor: Floor,
    agents: Agent[],
  ) {
    this.crowd = new Crowd(floor.mesh, { maxAgents: agents.length + 1, maxAgentRadius: PERSONAL_RADIUS_M });
    this.crowd.raw.setObstacleAvoidanceParams(
      0,
      Object.assign(this.crowd.raw.getObstacleAvoidanceParams(0), AVOIDANCE),
    );
    this.neighbours = new Grid(floor.layout, 1, agents, ({ place }) => place);
    this.movers = agents.map((agent) => {
      const detour = this.crowd.addAgent(vectorOf(agent.place), {
        radius: PERSONAL_RADIUS_M,
        height: 2,
        collisionQueryRange: 2,
        pathOptimizationRange: 8,
        updateFlags: 0,
      });
      const [footing, before, milestone] = [0, 1, 2].map(() => ({ xM: agent.place.xM, zM: agent.place.zM }));
      return {
        agent,
        detour,
        raw: detour.raw,
        params: detour.raw.params,
        footing,
        before,
        milestone,
        hasSlipped: false,
        isHeld: false,
      };
    });
  }

  advance(elapsedS: number, nowS: number): void {
    for (const mover of this.movers) this.lead(mover, elapsedS);
    this.crowd.update(elapsedS);
    for (const mover of this.movers) this.follow(mover);
    this.neighbours.refile();
    for (const mover of this.movers) this.keepApart(mover, nowS);
    for (const mover of this.movers) this.settle(mover, elapsedS);
  }

  dispose(): void {
    this.crowd.destroy();
  }

  /** Tells Detour where to go, and turns the body and the head. One does not walk fast until one faces the way. */
  private lead(mover: Mover, elapsedS: number): void {
    const { agent, raw, params, detour } = mover;
    const { destination, place, velocity } = agent;
    if (destination !== mover.asked) {
      mover.asked = destination;
      if (destination) detour.requestMoveTarget(vectorOf(destination));
      else detour.resetMoveTarget();
    }
    const isSqueezing = agent.stalledS > SQUEEZE_AFTER_S || agent.act?.doing === 'yielding';
    params.updateFlags = destination ? (isSqueezing ? SQUEEZING : TRAVELLING) : 0;
    params.maxAcceleration = agent.stalledS > WEDGED.afterS ? WEDGED.accelerationMPerS2 : ACCELERATION_M_PER_S2;
    let turnRad = agent.facingRad === undefined ? 0 : agent.facingRad - place.headingRad;
    if (destination) {
      const [x, z] = [raw.get_dvel(0), raw.get_dvel(2)];
      const lean = 0.3 / (Math.hypot(x, z) || 1);
      if (x !== 0 || z !== 0)
        turnRad = wrapAngle(Math.atan2(velocity.x + lean * x, velocity.z + lean * z) - place.headingRad);
      const pace = !isSqueezing && this.floor.stepNear(place, NEAR_STEP.withinM) ? NEAR_STEP.pace : agent.haste;
      params.maxSpeed =
        agent.build.speedMPerS * pace * lerp(isSqueezing ? 0.8 : 0.35, 1, Math.max(0, Math.cos(turnRad)) ** 2);
    }
    place.headingRad += elapsedS * clamp(6 * turnRad, -TURN_RAD_PER_S, TURN_RAD_PER_S);

    const lookRad = agent.lookingAt
      ? wrapAngle(bearingRad(place, agent.lookingAt) - place.headingRad)
      : 0.5 * wrapAngle(turnRad);
    agent.headTurnRad +=
      (clamp(lookRad, -HEAD.mostRad, HEAD.mostRad) - agent.headTurnRad) * (elapsedS / HEAD.responseS);
  }

  private follow(mover: Mover): void {
    const { agent, raw, before, footing } = mover;
    const { place, seat } = agent;
    [before.xM, before.zM] = [place.xM, place.zM];
    mover.hasSlipped = mover.isHeld = false;
    if (seat) {
      this.pin(mover, footing);
      Object.assign(place, beside({ ...footing, headingRad: agent.spot?.headingRad ?? 0 }, 0, -seat.backM));
    } else [place.xM, place.zM] = [raw.get_npos(0), raw.get_npos(2)];
    [agent.velocity.x, agent.velocity.z] = [raw.get_vel(0), raw.get_vel(2)];
    // Now and then Detour's corridor starts in a polygon that the figure has left, and it then walks on the spot.
    if (agent.destination && distanceM(place, before) < 1e-6 && Math.hypot(agent.velocity.x, agent.velocity.z) > 0.2) {
      mover.detour.teleport(vectorOf(place));
      mover.asked = undefined;
    }
  }

  /**
   * Nobody overlapped before this frame, so of two who would now, the one who closed the gap retreats.
   * That may put them in the way of someone else's step, who then retreats too.
   */
  private keepApart(mover: Mover, nowS: number): void {
    const { agent } = mover;
    // The grid was filed before anyone went back, so the search is wider by a frame's step.
    for (const other of this.neighbours.near(agent.place, BRUSH_M + 0.1)) {
      const apartM = distanceM(agent.place, other.place);
      if (other === agent || apartM >= BRUSH_M) continue;
      this.bump(agent, other, nowS);
      const isJunior = (other.stalledS - agent.stalledS || agent.index - other.index) > 0;
      if (agent.destination && isJunior && other.stalledS > WEDGED.afterS) this.backOff(mover, other);
      if (apartM >= CONTACT_M) continue;
      const them = this.movers[other.index];
      const isMine = distanceM(mover.before, other.place) > distanceM(them.before, agent.place);
      const culprit = them.isHeld || (isMine && !mover.isHeld) ? mover : them;
      if (culprit.isHeld) continue;
      this.retreat(culprit, culprit === mover ? other.place : agent.place);
      this.keepApart(culprit, nowS);
    }
  }

  /** Two who press into one gap would wedge each other, so the one who has waited less backs out. */
  private backOff({ agent, raw }: Mover, other: Agent): void {
    const awayRad = bearingRad(other.place, agent.place);
    const onwardRad = Math.atan2(raw.get_dvel(0), raw.get_dvel(2));
    if (Math.cos(onwardRad - awayRad) > 0.5) return;
    const [x, z] = [Math.sin, Math.cos].map((part) => WEDGED.speedMPerS * (0.6 * part(awayRad) - part(onwardRad)));
    this.shove(agent, x - agent.velocity.x, z - agent.velocity.z);
  }

  /** First it tries to slip round the other, and then it goes back. */
  private retreat(mover: Mover, from: Point): void {
    const { before, footing } = mover;
    const { place, seat } = mover.agent;
    mover.isHeld = mover.hasSlipped || seat !== undefined;
    mover.hasSlipped = true;
    const clear = beside({ ...from, headingRad: bearingRad(from, place) }, 0, CONTACT_M + 1e-4);
    Object.assign(place, mover.isHeld ? before : this.floor.slide(before, clear));
    this.pin(mover, seat ? footing : place);
  }

  /** They exchange momentum along the line between them. One who has long been held up leans in, and so weighs more. */
  private bump(a: Agent, b: Agent, nowS: number): void {
    const apartM = distanceM(a.place, b.place);
    const [x, z] = [(b.place.xM - a.place.xM) / apartM, (b.place.zM - a.place.zM) / apartM];
    const closingMPerS = (a.velocity.x - b.velocity.x) * x + (a.velocity.z - b.velocity.z) * z;
    if (closingMPerS <= 0) return;
    const [massA, massB] = [1 + a.stalledS ** 3, 1 + b.stalledS ** 3];
    const impulse = ((1 + RESTITUTION) * closingMPerS) / (1 / massA + 1 / massB);
    const feltS = closingMPerS > LEAST_BUMP_M_PER_S ? nowS : undefined;
    // Shoulders turn, so they glance off sideways, on the side to which they already tend.
    const glance = (a.velocity.x - b.velocity.x) * z - (a.velocity.z - b.velocity.z) * x > 0 ? -GLANCE : GLANCE;
    const [pushX, pushZ] = [impulse * (x + glance * z), impulse * (z - glance * x)];
    this.shove(a, -pushX / massA, -pushZ / massA, feltS);
    this.shove(b, pushX / massB, pushZ / massB, feltS);
  }

  /** Changes a figure's velocity at once. With `feltS`, it feels that and sways. */
  shove(agent: Agent, x: number, z: number, feltS?: number): void {
    const { raw } = this.movers[agent.index];
    const { velocity, push } = agent;
    [velocity.x, velocity.z] = [velocity.x + x, velocity.z + z];
    raw.set_vel(0, velocity.x);
    raw.set_vel(2, velocity.z);
    if (feltS === undefined) return;
    [push.x, push.z, agent.lastS.bumped] = [push.x + x, push.z + z, feltS];
  }

  private pin({ raw }: Mover, { xM, zM }: Point): void {
    raw.set_npos(0, xM);
    raw.set_npos(2, zM);
  }

  private settle({ agent, footing, milestone }: Mover, elapsedS: number): void {
    const { place } = agent;
    if (!agent.seat) [footing.xM, footing.zM] = [place.xM, place.zM];
    agent.groundM = this.floor.heightAt(place);
    agent.stalledS += agent.destination ? elapsedS : -2 * elapsedS;
    if (agent.stalledS < 0 || distanceM(place, milestone) > PROGRESS_M)
      [milestone.xM, milestone.zM, agent.stalledS] = [place.xM, place.zM, 0];
  }
}
