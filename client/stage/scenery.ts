// The floor, and the props that motions ask for. The canvas is clear, so both sit on the page's own colour.
import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  PlaneGeometry,
  RingGeometry,
  ShadowMaterial,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { pointAt } from '../../models/math/mesh.ts';
import { smoothstep } from '../../models/math/scalar.ts';
import type { Prop } from '../../models/motion/motion.ts';

const FLOOR_RADIUS_M = 2.4;
const RUNWAY = { widthM: 0.96, marginM: 0.9, boardM: 0.45 };
const COLOURS = { runway: 0xd9c9b4, seam: 0xb9a58b, oak: 0xa9794d };

const flat = (widthM: number, lengthM: number): BufferGeometry =>
  new PlaneGeometry(widthM, lengthM).rotateX(-Math.PI / 2);

/** A pool of light that fades into the page, and the shadows that fall on it and on the runway. */
export function makeFloor(): Group {
  const disc = new RingGeometry(0, FLOOR_RADIUS_M, 40, 12).rotateX(-Math.PI / 2);
  const { array, count } = disc.attributes.position;
  const colours = Array.from({ length: count }, (_, vertex) => [
    ...[1, 0.98, 0.95],
    0.75 * smoothstep(FLOOR_RADIUS_M, 0.2, pointAt(array, vertex).length()),
  ]);
  disc.setAttribute('color', new Float32BufferAttribute(colours.flat(), 4));
  const pool = new Mesh(disc, new MeshBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false }));
  pool.position.y = -0.012;
  const shadows = new Mesh(disc, new ShadowMaterial({ color: 0x2b1d10, opacity: 0.22, depthWrite: false }));
  return new Group().add(
    Object.assign(pool, { renderOrder: -2 }),
    Object.assign(shadows, { receiveShadow: true, renderOrder: -1 }),
  );
}

function piecesOf(prop: Prop): [colour: number, pieces: BufferGeometry[]][] {
  if (prop.kind === 'runway') {
    const { widthM, marginM, boardM } = RUNWAY;
    const lengthM = prop.lengthM + 2 * marginM;
    const seams = Array.from({ length: Math.floor(lengthM / boardM) }, (_, seam) =>
      flat(widthM, 0.008).translate(0, -0.003, (seam + 0.5) * boardM - marginM),
    );
    const edges = [-1, 1].map((way) => flat(0.03, lengthM).translate((way * widthM) / 2, -0.003, prop.lengthM / 2));
    return [
      [COLOURS.runway, [flat(widthM, lengthM).translate(0, -0.006, prop.lengthM / 2)]],
      [COLOURS.seam, [...seams, ...edges]],
    ];
  }
  if (prop.kind === 'stairs') {
    const { startM, treadM, riseM, count } = prop;
    const steps = Array.from({ length: count }, (_, step) => {
      const depthM = (count - step + 2) * treadM;
      return new BoxGeometry(1, riseM, depthM).translate(0, (step + 0.5) * riseM, startM + step * treadM + depthM / 2);
    });
    return [[COLOURS.runway, steps]];
  }
  const { heightM, zM, radiusM } = prop;
  const seat = new CylinderGeometry(radiusM, 0.94 * radiusM, 0.04, 40).translate(0, heightM - 0.02, zM);
  const legs = [1, 3, 5, 7].map((eighths) =>
    new CylinderGeometry(0.018, 0.012, heightM - 0.02, 10)
      .rotateZ(0.08)
      .translate(0.75 * radiusM, heightM / 2 - 0.01, 0)
      .rotateY((eighths * Math.PI) / 4)
      .translate(0, 0, zM),
  );
  return [[COLOURS.oak, [seat, ...legs]]];
}

/** Holds one prop at a time. */
export class PropStand extends Group {
  private prop?: Prop;

  show(prop?: Prop): void {
    if (prop === this.prop) return;
    this.prop = prop;
    for (const mesh of [...this.children] as Mesh<BufferGeometry, MeshStandardMaterial>[]) {
      mesh.removeFromParent().geometry.dispose();
      mesh.material.dispose();
    }
    for (const [color, pieces] of prop ? piecesOf(prop) : []) {
      const mesh = new Mesh(mergeGeometries(pieces), new MeshStandardMaterial({ color, roughness: 0.7 }));
      const isRaised = prop?.kind !== 'runway';
      this.add(Object.assign(mesh, { castShadow: isRaised, receiveShadow: isRaised }));
    }
  }
}
