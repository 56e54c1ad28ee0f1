// What one figure sees and where it is going, drawn over the room for the studio.
import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
} from 'three';
import type { Agent } from '../../models/showroom/agent.ts';
import { BODY_RADIUS_M, bearingRad, beside, distanceM, type Point } from '../../models/showroom/layout.ts';
import {
  boundsOf,
  FIELD_OF_VIEW_RAD,
  isInView,
  type Point3,
  SIGHT_RANGE_M,
  type Sight,
  seesPoint,
} from '../../models/showroom/senses.ts';
import type { World } from '../../models/showroom/world.ts';
import { OVERLAY_COLOURS } from './overlay-colours.ts';

export interface Thoughts {
  index: number;
  /** Figures' numbers from 1, or "the shopper". */
  seen: string[];
  /** In its field of view, but behind furniture. */
  hidden: string[];
  friend?: number;
  pathM: number;
  act?: Omit<NonNullable<Agent['act']>, 'script'>;
}

const FAN_RAYS = 96;
const PATH_WIDTH_M = 0.07;
/** The corners of a bounding box that its edges join. */
const EDGES = [0, 1, 1, 3, 3, 2, 2, 0, 4, 5, 5, 7, 7, 6, 6, 4, 0, 4, 1, 5, 2, 6, 3, 7];

function refill(mesh: Mesh | LineSegments, points: Point3[]): void {
  mesh.geometry.dispose();
  const positionsM = Float32Array.from(points.flatMap(({ xM, yM, zM }) => [xM, yM, zM]));
  mesh.geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positionsM, 3));
}

const sheet = (color: string, opacity: number, depthTest: boolean): Mesh =>
  new Mesh(
    undefined,
    new MeshBasicMaterial({
      color,
      opacity,
      depthTest,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      toneMapped: false,
    }),
  );
const lines = (color: string): LineSegments =>
  new LineSegments(undefined, new LineBasicMaterial({ color, transparent: true, depthTest: false, toneMapped: false }));
const onFloor = (point: Point): Point3 => ({ xM: point.xM, yM: 0.02, zM: point.zM });

function ribbon(points: Point[]): Point3[] {
  return points.slice(1).flatMap((to, at) => {
    const headingRad = bearingRad(points[at], to);
    const corners = [points[at], to].flatMap((end) =>
      [-1, 1].map((side) => beside({ ...end, headingRad }, (side * PATH_WIDTH_M) / 2, 0)),
    );
    return [0, 1, 2, 1, 3, 2].map((corner) => onFloor(corners[corner]));
  });
}

export class Overlay extends Group {
  private readonly fan = sheet(OVERLAY_COLOURS.view, 0.3, true);
  private readonly path = sheet(OVERLAY_COLOURS.path, 1, false);
  private readonly seen = lines(OVERLAY_COLOURS.seen);
  private readonly hidden = lines(OVERLAY_COLOURS.hidden);

  constructor(
    private readonly world: World,
    public agent: Agent,
  ) {
    super();
    this.add(this.fan, this.path, this.seen, this.hidden);
  }

  update(): void {
    const { eye, place } = this.agent;
    const rim = Array.from({ length: FAN_RAYS + 1 }, (_, ray) =>
      this.endOfSight(eye.headingRad + (ray / FAN_RAYS - 0.5) * FIELD_OF_VIEW_RAD),
    );
    refill(
      this.fan,
      rim.slice(1).flatMap((point, at) => [eye, rim[at], point].map(onFloor)),
    );
    const ring = Array.from({ length: 25 }, (_, at) =>
      beside({ ...place, headingRad: (at * Math.PI) / 12 }, 0, BODY_RADIUS_M + 0.05),
    );
    refill(this.path, [...ribbon(ring), ...ribbon(this.route())]);
    const sights = this.sights();
    const boxOf = ({ corners }: (typeof sights)[number]): Point3[] => EDGES.map((corner) => corners[corner]);
    refill(
      this.seen,
      sights.flatMap((sight) => (sight.seenCorner ? [...boxOf(sight), eye, sight.seenCorner] : [])),
    );
    refill(
      this.hidden,
      sights.flatMap((sight) => (sight.seenCorner ? [] : boxOf(sight))),
    );
  }

  thoughts(): Thoughts {
    const { index, friend, act } = this.agent;
    const [sights, route] = [this.sights(), this.route()];
    const named = (isSeen: boolean): string[] =>
      sights.filter(({ seenCorner }) => !!seenCorner === isSeen).map(({ name }) => name);
    return {
      index,
      seen: named(true),
      hidden: named(false),
      friend: friend?.index,
      pathM: route.slice(1).reduce((sum, to, at) => sum + distanceM(route[at], to), 0),
      act: act && { name: act.name, doing: act.doing, decision: act.decision, percepts: act.percepts },
    };
  }

  private route(): Point[] {
    const { place, destination } = this.agent;
    return destination ? this.world.floor.path(place, destination) : [];
  }

  /** Everyone in its field of view. */
  private sights(): { name: string; corners: Point3[]; seenCorner?: Point3 }[] {
    const { agents, shopper, floor } = this.world;
    const { eye } = this.agent;
    const others = agents
      .filter((other) => other !== this.agent)
      .map(({ index, sight }): [string, Sight] => [String(index + 1), sight]);
    if (shopper) others.push(['the shopper', shopper]);
    return others
      .map(([name, sight]) => ({ name, corners: boundsOf(sight) }))
      .filter(({ corners }) => corners.some((corner) => isInView(eye, corner)))
      .map((sight) => ({ ...sight, seenCorner: sight.corners.find((corner) => seesPoint(eye, corner, floor.pieces)) }));
  }

  /** How far it sees at the height of its eyes, found by halving. */
  private endOfSight(headingRad: number): Point {
    const { eye } = this.agent;
    const { pieces, layout } = this.world.floor;
    let reachM = 0;
    for (let stepM = SIGHT_RANGE_M / 2; stepM > 0.02; stepM /= 2) {
      const point = { ...beside({ ...eye, headingRad }, 0, reachM + stepM), yM: eye.yM };
      const isIndoors = Math.abs(point.xM) < layout.widthM / 2 && point.zM > -layout.depthM;
      if (isIndoors && seesPoint({ ...eye, headingRad }, point, pieces)) reachM += stepM;
    }
    return beside({ ...eye, headingRad }, 0, reachM);
  }
}
