// The room that the figures walk in: boards, walls in the shop's colours, furniture and light.
import {
  type BufferGeometry,
  CanvasTexture,
  Color,
  CylinderGeometry,
  DirectionalLight,
  Group,
  HemisphereLight,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PlaneGeometry,
  RepeatWrapping,
  ShapeGeometry,
  SphereGeometry,
  SRGBColorSpace,
} from 'three';
import { Reflector } from 'three/addons/objects/Reflector.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { type Random, seededRandom } from '../../models/math/random.ts';
import type { Floor } from '../../models/showroom/floor.ts';
import type { Box, Piece } from '../../models/showroom/layout.ts';
import { arch, BUILDERS, COLOURS, glassOf, type Palette, painted, slab } from './furniture.ts';

const WALL_M = 12;
/** The floor and the walls run on toward the viewer. */
const APRON_M = 6;
const BOARDS = { tileM: 3.2, across: 16, pixels: 1024 };
/** Each one draws the whole room again. */
const MOST_REFLECTIONS = 2;

const placeOf = ({ xM, zM, headingRad }: Box): Matrix4 =>
  new Matrix4().makeRotationY(headingRad).setPosition(xM, 0, zM);

function paint(pixels: number, draw: (pen: OffscreenCanvasRenderingContext2D) => void): CanvasTexture<OffscreenCanvas> {
  const canvas = new OffscreenCanvas(pixels, pixels);
  draw(canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}

function boardsOf({ layout: { widthM, depthM } }: Floor, random: Random, isLowQuality: boolean): Mesh {
  const { tileM, across, pixels } = BOARDS;
  const map = paint(pixels, (pen) => {
    const [widthPx, lengthPx] = [pixels / across, pixels / 2];
    for (let board = 0; board < across; board++) {
      const [startPx, lights] = [random.between(-lengthPx, 0), [0, 1].map(() => random.between(66, 72))];
      for (let plank = 0; plank < 3; plank++) {
        const rectangle = [board * widthPx, startPx + plank * lengthPx, widthPx, lengthPx] as const;
        Object.assign(pen, { fillStyle: `hsl(33 36% ${lights[plank % 2]}%)`, strokeStyle: '#5d403038' }).fillRect(
          ...rectangle,
        );
        pen.strokeRect(...rectangle);
      }
    }
    pen.fillStyle = '#5d40300a';
    for (let grain = 0; grain < 900; grain++)
      pen.fillRect(random.between(0, pixels), random.between(-100, pixels), 2, random.between(60, 300));
  });
  Object.assign(map, { wrapS: RepeatWrapping, wrapT: RepeatWrapping, anisotropy: isLowQuality ? 1 : 8 });
  map.repeat.set(widthM / tileM, (depthM + APRON_M) / tileM);
  const plane = new PlaneGeometry(widthM, depthM + APRON_M)
    .rotateX(-Math.PI / 2)
    .translate(0, 0, (APRON_M - depthM) / 2);
  return new Mesh(plane, new MeshLambertMaterial({ map }));
}

function wallsOf({ layout: { widthM, depthM } }: Floor, { paper, accent }: Palette): BufferGeometry[] {
  const wainscot = paper.clone().lerp(new Color(COLOURS.oak), 0.22);
  const wall = (lengthM: number): BufferGeometry[] => [
    painted(new PlaneGeometry(lengthM, WALL_M).translate(0, WALL_M / 2, 0), paper),
    painted(slab(lengthM, 0.14, 0.03, 0, 0, 0), wainscot),
  ];
  const archCount = 2 * Math.floor(widthM / 2.5 / 2 - 0.4) + 1;
  // In a shallow room they are lower, to stay clear of the shop's name.
  const topM = Math.min(3.6, 2.3 + 0.17 * depthM);
  const arches = Array.from({ length: archCount }, (_, at) => {
    const fromMiddle = at - (archCount - 1) / 2;
    const shape = new ShapeGeometry(arch(2.1, topM - (fromMiddle === 0 ? 0 : 0.4)), 24).translate(
      2.5 * fromMiddle,
      0,
      0.02,
    );
    return painted(shape, fromMiddle === 0 ? accent : wainscot);
  });
  return [
    ...[...wall(widthM), ...arches].map((part) => part.translate(0, 0, -depthM)),
    ...[-1, 1].flatMap((side) =>
      wall(depthM + APRON_M).map((part) =>
        part.rotateY((-side * Math.PI) / 2).translate((side * widthM) / 2, 0, (APRON_M - depthM) / 2),
      ),
    ),
  ];
}

/** A row of globes on cords, well above the figures' heads. */
function lampsOf({ layout: { widthM, depthM } }: Floor): Mesh {
  const count = 2 * Math.floor(widthM / 5 + 0.1);
  const parts = Array.from({ length: count }, (_, at) => {
    const fromMiddle = at - (count - 1) / 2;
    const heightM = Math.abs(fromMiddle) < 1 ? 3.45 : 3.1;
    return [
      painted(new SphereGeometry(0.17, 24, 16), '#fffaf0'),
      painted(new CylinderGeometry(0.03, 0.07, 0.07, 12).translate(0, 0.185, 0), COLOURS.brass),
      painted(slab(0.01, WALL_M, 0.01, 0, 0.2, 0), COLOURS.walnut),
    ].map((part) => part.translate(1.7 * fromMiddle + 0.35 * Math.sign(fromMiddle), heightM, -0.6 * depthM));
  });
  return new Mesh(count > 0 ? mergeGeometries(parts.flat()) : undefined, new MeshBasicMaterial({ vertexColors: true }));
}

const shade = new MeshBasicMaterial({
  color: 0x2b1d10,
  transparent: true,
  opacity: 0.34,
  depthWrite: false,
  alphaMap: paint(64, (pen) => {
    const fillStyle = pen.createRadialGradient(32, 32, 4, 32, 32, 32);
    for (const [at, colour] of ['#fff', '#bbb', '#555', '#000'].entries()) fillStyle.addColorStop(at / 3, colour);
    Object.assign(pen, { fillStyle }).fillRect(0, 0, 64, 64);
  }),
});

/** The soft dark under anything that stands on the floor. It costs next to nothing, so it is there at any quality. */
export const contactShadow = (lengthM: number, depthM: number): Mesh =>
  new Mesh(new PlaneGeometry(lengthM, depthM).rotateX(-Math.PI / 2).translate(0, 0.004, 0), shade);

function reflectionIn(mirror: Piece): Reflector {
  const glass = new Reflector(glassOf(mirror), {
    textureWidth: 1024,
    textureHeight: 1024,
    color: 0xb4b8b8,
    multisample: 0,
  });
  glass.applyMatrix4(placeOf(mirror).multiply(new Matrix4().makeTranslation(0, 0, 0.03)));
  return glass;
}

/** Warm light from the window, and some from all round. */
export function lightUp(group: Group): DirectionalLight {
  const key = new DirectionalLight(0xfff8ef, 1.55);
  key.position.set(-3.5, 9, 7);
  const fill = new DirectionalLight(0xeef2ff, 0.55);
  fill.position.set(5, 2, 3);
  group.add(key, key.target, fill, new HemisphereLight(0xffffff, 0xe8dccd, 1.6));
  return key;
}

export class Room extends Group {
  private readonly key = lightUp(this);
  private readonly reflections: Reflector[];

  constructor(floor: Floor, palette: Palette, isLowQuality: boolean) {
    super();
    const random = seededRandom(3);
    const finish = new MeshLambertMaterial({ vertexColors: true });
    const surfaces = [
      boardsOf(floor, random, isLowQuality),
      new Mesh(mergeGeometries(wallsOf(floor, palette)), finish),
    ];
    this.add(...surfaces.map((mesh) => Object.assign(mesh, { receiveShadow: true })));
    this.add(lampsOf(floor));
    for (const piece of floor.pieces) {
      const mesh = new Mesh(mergeGeometries(BUILDERS[piece.kind](piece, palette, random)), finish);
      mesh.add(contactShadow(1.35 * piece.lengthM + 0.2, piece.depthM + 0.7)).applyMatrix4(placeOf(piece));
      this.add(Object.assign(mesh, { castShadow: true, receiveShadow: true }));
    }
    const mirrors = floor.pieces.filter(({ kind }) => kind === 'mirror');
    this.reflections = mirrors.slice(0, isLowQuality ? 0 : MOST_REFLECTIONS).map(reflectionIn);
    for (const reflection of this.reflections) this.add(reflection);

    const { key } = this;
    const { widthM, depthM } = floor.layout;
    const halfM = Math.hypot(widthM, depthM) / 2 + 1;
    key.target.position.set(0, 0, -depthM / 2);
    key.position.setLength(2 * halfM).add(key.target.position);
    key.castShadow = !isLowQuality;
    key.shadow.mapSize.set(2048, 2048);
    Object.assign(key.shadow, { radius: 4, normalBias: 0.04, intensity: 0.6 });
    Object.assign(key.shadow.camera, { left: -halfM, right: halfM, top: halfM, bottom: -halfM, far: 4 * halfM });
  }

  simplify(): void {
    this.key.castShadow = false;
    for (const reflection of this.reflections.splice(0)) reflection.removeFromParent().dispose();
  }
}
