// The showroom in motion: its world, a body for each of its agents, and the camera at the window.
import { Box3, Color, Mesh, MeshBasicMaterial, Plane, Raycaster, RingGeometry, Vector2, Vector3 } from 'three';
import type { Looks } from '../../models/looks/attachment.ts';
import { UP } from '../../models/math/axes.ts';
import { clamp, RADIANS_PER_DEGREE } from '../../models/math/scalar.ts';
import { Actor, Manner } from '../../models/showroom/actor.ts';
import type { Agent, Saying } from '../../models/showroom/agent.ts';
import type { Floor } from '../../models/showroom/floor.ts';
import { boundsOf } from '../../models/showroom/senses.ts';
import { LONGEST_STEP_S, World } from '../../models/showroom/world.ts';
import type { ShowroomPlan } from '../../server/web/showroom-messages.ts';
import type { Figure } from '../stage/figure.ts';
import { figureOf, type Member } from './members.ts';
import { Overlay, type Thoughts } from './overlay.ts';
import { contactShadow, Room } from './room.ts';
import type { Screen, Show } from './screen.ts';

export interface Report {
  frameCount: number;
  /** What each figure is doing. */
  acts: string[];
  saying?: Saying;
  /** Of the figure that is being inspected. */
  thoughts?: Thoughts & Pick<Member, 'wearing'>;
}

/** The figures have been about their business for this long when the curtain rises. */
const HEAD_START_S = 11;
/** Their bodies join in for the last of it, to find their stride. */
const LIMBERING_S = 2;
const REPORT_EVERY_S = 0.25;
const RIPPLE_S = 0.9;
/** The camera stands before the window, and takes in at least this much of it. */
const VIEW = { eyeM: new Vector3(0, 2.3, 8.5), aimM: new Vector3(0, 1.72, -1), widthM: 4.7, heightM: 4.3 };

export class RoomShow implements Show {
  readonly world: World;
  private readonly room: Room;
  private readonly players: { actor: Actor; figure: Figure; shadow: Mesh }[];
  private readonly ripple = new Mesh(
    new RingGeometry(0.9, 1, 40).rotateX(-Math.PI / 2),
    new MeshBasicMaterial({ transparent: true, opacity: 0, depthWrite: false }),
  );
  private overlay?: Overlay;
  private reportedS = -Infinity;

  constructor(
    private readonly screen: Screen,
    plan: ShowroomPlan,
    floor: Floor,
    private readonly members: Member[],
    looks: Looks,
    private readonly report: (report: Report) => void,
  ) {
    const manners = members.map((member, index) => new Manner(member, index));
    const builds = Array.from({ length: plan.figures }, (_, index) => manners[index % members.length].build);
    // Each time that it opens, the story is another.
    this.world = new World(floor, builds, { ...plan, seed: screen.options.isStill ? 1 : Date.now() });
    while (this.world.nowS < HEAD_START_S - LIMBERING_S) this.world.advance(LONGEST_STEP_S);
    this.players = this.world.agents.map((agent, index) => {
      const figure = figureOf(members[index % members.length], looks);
      const shadow = contactShadow(0.95, 0.95);
      screen.scene.add(figure.group, shadow);
      return { actor: new Actor(agent, manners[index % members.length], floor), figure, shadow };
    });
    this.run(LIMBERING_S);

    const { paper, accent } = screen.options.colours;
    const cloths = plan.stock.flatMap(({ colours }) => colours.map(({ hex }) => hex));
    this.room = new Room(
      floor,
      { paper: new Color(paper), accent: new Color(accent), cloths: [accent, ...cloths] },
      screen.isLowQuality,
    );
    this.ripple.material.color.set(accent);
    screen.scene.background = new Color(paper);
    screen.scene.add(this.room, this.ripple);
  }

  advance(elapsedS: number): boolean {
    const { world, overlay, ripple } = this;
    this.run(elapsedS);
    ripple.material.opacity = Math.max(0, ripple.material.opacity - elapsedS / RIPPLE_S);
    ripple.scale.setScalar(0.8 - 0.7 * ripple.material.opacity);
    overlay?.update();
    if (world.nowS - this.reportedS >= REPORT_EVERY_S) {
      this.reportedS = world.nowS;
      this.report({
        frameCount: this.screen.frameCount,
        acts: world.agents.map(({ act }) => act?.name ?? 'think'),
        saying: world.host?.saying,
        thoughts: overlay && {
          ...overlay.thoughts(),
          wearing: this.members[overlay.agent.index % this.members.length].wearing,
        },
      });
    }
    return true;
  }

  frame(aspect: number): void {
    const { camera } = this.screen;
    const { widthM, depthM } = this.world.floor.layout;
    const [eyeM, aimM, viewM] = this.overlay
      ? [
          new Vector3(0, 1.25 * depthM, 0.8 * depthM),
          new Vector3(0, 0.3, -0.36 * depthM),
          Math.max(1.2 * depthM, (1.15 * widthM) / aspect),
        ]
      : [VIEW.eyeM, VIEW.aimM, Math.max(VIEW.heightM, VIEW.widthM / aspect)];
    camera.position.copy(eyeM);
    camera.lookAt(aimM);
    camera.fov = (2 * Math.atan(viewM / 2 / eyeM.distanceTo(aimM))) / RADIANS_PER_DEGREE;
  }

  simplify(): void {
    this.room.simplify();
  }

  /** While a figure is being inspected, a tap on another chooses that one. */
  tap(x: number, y: number): void {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(x, y), this.screen.camera);
    const { ray } = caster;
    const isHit = (agent: Agent): boolean =>
      ray.intersectsBox(
        new Box3().setFromPoints(boundsOf(agent.sight).map(({ xM, yM, zM }) => new Vector3(xM, yM, zM))),
      );
    const [poked] = this.world.agents.filter(isHit).sort((a, b) => b.place.zM - a.place.zM);
    if (poked && this.overlay && poked !== this.overlay.agent) return void this.inspect(poked.index);
    const { widthM, depthM } = this.world.floor.layout;
    const zM = clamp(ray.intersectPlane(new Plane(UP), new Vector3())?.z ?? -depthM, 1.5 - depthM, -0.6);
    const xM = clamp(ray.at((zM - ray.origin.z) / ray.direction.z, new Vector3()).x, -widthM / 2, widthM / 2);
    const point = poked ? { xM: poked.place.xM, zM: poked.place.zM } : { xM, zM };
    this.world.tap(point, poked);
    this.ripple.position.set(point.xM, this.world.floor.heightAt(point) + 0.01, point.zM);
    this.ripple.material.opacity = 1;
  }

  inspect(index: number): void {
    const agent = this.world.agents[index];
    if (!this.overlay) {
      this.overlay = new Overlay(this.world, agent);
      this.screen.scene.add(this.overlay);
      this.frame(this.screen.camera.aspect);
      this.screen.camera.updateProjectionMatrix();
    }
    this.overlay.agent = agent;
  }

  private run(elapsedS: number): void {
    const { world } = this;
    const steps = Math.ceil(elapsedS / LONGEST_STEP_S);
    for (let step = 1; step <= steps; step++) {
      world.advance(elapsedS / steps);
      this.players.forEach(({ actor, figure, shadow }, index) => {
        const pose = actor.advance(elapsedS / steps, world.nowS);
        if (step < steps) return;
        const { place, groundM } = world.agents[index];
        figure.pose(pose);
        shadow.position.set(place.xM, groundM, place.zM);
      });
    }
  }
}
