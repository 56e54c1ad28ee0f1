// Moves figures along their paths and round one another with Detour's crowd, and answers their collisions.
import { Crowd, type CrowdAgent } from 'recast-navigation';
import { clamp, wrapAngle } from '../math/scalar.ts';
import type { Agent } from './agent.ts';
import { type Floor, vectorOf } from './floor.ts';
import { Grid } from './grid.ts';
import { BODY_RADIUS_M, bearingRad, beside, distanceM, type Point } from './layout.ts';

/** Detour keeps this much room about each figure, but only softly. Bodies never come nearer than their own radius. */
const PERSONAL_RADIUS_M = BODY_RADIUS_M + 0.04;
const CONTACT_M = 2 * BODY_RADIUS_M + 0.002;
/** Detour's flags: anticipate turns, avoid obstacles, cut corners that are in sight, and replan the corridor. */
const TRAVELLING = 1 | 2 | 8 | 16;
const TURN_RAD_PER_S = 2.4;
const HEAD = { mostRad: 1.15, responseS: 0.22 };
const NEAR_STEP = { withinM: 0.35, pace: 0.6 };
/** Covering this distance counts as getting somewhere. */
const PROGRESS_M = 0.35;
/** Slower contacts are only leaning. */
const LEAST_BUMP_M_PER_S = 0.12;
const RESTITUTION = 0.3;

interface Mover {
  agent: Agent;
  raw: CrowdAgent['raw'];
  params: CrowdAgent['raw']['params'];
  detour: CrowdAgent;
  asked?: Point;
  /** Where it was before this frame, on the mesh and in fact. They differ only when it has backed up to a bench. */
  footing: Point;
  before: Point;
  isHeld: boolean;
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
    this.neighbours = new Grid(floor.layout, 1, agents, ({ place }) => place);
    this.movers = agents.map((agent) => {
      const detour = this.crowd.addAgent(vectorOf(agent.place), {
        radius: PERSONAL_RADIUS_M,
        height: 2,
        maxAcceleration: 2,
        collisionQueryRange: 2,
        pathOptimizationRange: 8,
        updateFlags: 0,
      });
      const [footing, before, milestone] = [0, 1, 2].map(() => ({ xM: agent.place.xM, zM: agent.place.zM }));
      return { agent, detour, raw: detour.raw, params: detour.raw.params, footing, before, milestone, isHeld: false };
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
      params.updateFlags = destination ? TRAVELLING : 0;
      if (destination) detour.requestMoveTarget(vectorOf(destination));
      else detour.resetMoveTarget();
    }
    let turnRad = agent.facingRad === undefined ? 0 : agent.facingRad - place.headingRad;
    if (destination) {
      const [x, z] = [raw.get_dvel(0), raw.get_dvel(2)];
      const lean = 0.3 / (Math.hypot(x, z) || 1);
      if (x !== 0 || z !== 0) turnRad = wrapAngle(Math.atan2(velocity.x + lean * x, velocity.z + lean * z) - place.headingRad);
      const pace = this.floor.stepNear(place, NEAR_STEP.withinM) ? NEAR_STEP.pace : agent.haste;
      params.maxSpeed = agent.build.speedMPerS * pace * (0.35 + 0.65 * Math.max(0, Math.cos(turnRad)) ** 2);
    }
    place.headingRad += elapsedS * clamp(6 * turnRad, -TURN_RAD_PER_S, TURN_RAD_PER_S);

    const lookRad = agent.lookingAt ? wrapAngle(bearingRad(place, agent.lookingAt) - place.headingRad) : 0.5 * wrapAngle(turnRad);
    agent.headTurnRad += (clamp(lookRad, -HEAD.mostRad, HEAD.mostRad) - agent.headTurnRad) * (elapsedS / HEAD.responseS);
  }

  private follow(mover: Mover): void {
    const { agent, raw, before, footing } = mover;
    const { place, seat } = agent;
    [before.xM, before.zM, mover.isHeld] = [place.xM, place.zM, false];
    if (seat) {
      this.pin(mover);
      Object.assign(place, beside({ ...footing, headingRad: agent.spot?.headingRad ?? 0 }, 0, -seat.backM));
    } else [place.xM, place.zM] = [raw.get_npos(0), raw.get_npos(2)];
    [agent.velocity.x, agent.velocity.z] = [raw.get_vel(0), raw.get_vel(2)];
  }

  /**
   * Nobody overlapped before this frame, so whoever would now goes back to where they were. That may put them
   * in the way of someone else's step, who then goes back too.
   */
  private keepApart(mover: Mover, nowS: number): void {
    const { agent } = mover;
    // The grid was filed before anyone went back, so the search is wider by a frame's step.
    for (const other of this.neighbours.near(agent.place, CONTACT_M + 0.15)) {
      if (other === agent || distanceM(agent.place, other.place) >= CONTACT_M) continue;
      this.bump(agent, other, nowS);
      const pair = [mover, this.movers[other.index]].filter(({ isHeld }) => !isHeld);
      for (const each of pair) {
        each.isHeld = true;
        Object.assign(each.agent.place, each.before);
        this.pin(each);
      }
      for (const each of pair) this.keepApart(each, nowS);
    }
  }

  /** Two equal masses exchange the momentum along the line between them. */
  private bump(a: Agent, b: Agent, nowS: number): void {
    const apartM = distanceM(a.place, b.place);
    const [x, z] = [(b.place.xM - a.place.xM) / apartM, (b.place.zM - a.place.zM) / apartM];
    const closingMPerS = (a.velocity.x - b.velocity.x) * x + (a.velocity.z - b.velocity.z) * z;
    if (closingMPerS <= 0) return;
    const changeMPerS = ((1 + RESTITUTION) * closingMPerS) / 2;
    const feltS = closingMPerS > LEAST_BUMP_M_PER_S ? nowS : undefined;
    this.shove(a, -changeMPerS * x, -changeMPerS * z, feltS);
    this.shove(b, changeMPerS * x, changeMPerS * z, feltS);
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

  private pin({ raw, footing }: Mover): void {
    raw.set_npos(0, footing.xM);
    raw.set_npos(2, footing.zM);
  }

  private settle({ agent, footing, milestone }: Mover, elapsedS: number): void {
    const { place } = agent;
    if (!agent.seat) [footing.xM, footing.zM] = [place.xM, place.zM];
    agent.groundM = this.floor.heightAt(place);
    if (agent.destination && distanceM(place, milestone) < PROGRESS_M) agent.stalledS += elapsedS;
    else [milestone.xM, milestone.zM, agent.stalledS] = [place.xM, place.zM, 0];
  }
}
