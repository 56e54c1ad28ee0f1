// The furniture's shapes. Each piece is built about its own middle, facing +Z, from parts of one colour.
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  ExtrudeGeometry,
  Float32BufferAttribute,
  Shape,
  ShapeGeometry,
  SphereGeometry,
  Vector2,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import type { Random } from '../../models/math/random.ts';
import type { Kind, Piece } from '../../models/showroom/layout.ts';

export interface Palette {
  paper: Color;
  accent: Color;
  /** Of the clothes that are on sale. */
  cloths: string[];
}

export const COLOURS = { oak: '#b98d5f', walnut: '#5d4030', brass: '#b8934e', stone: '#ece5da', glass: '#cdd6d6' };
const GREENS = ['#3f6444', '#4f7a4e', '#5f8b57'];
const HANGER_PITCH_M = 0.17;
/** Half of a hanging garment's outline, from the neck round to the hem: a shirt, a dress and a coat. */
// biome-ignore format: a table
const OUTLINES_M = [
  [0.05, 0, 0.21, -0.06, 0.27, -0.3, 0.27, -0.62, 0.21, -0.62, 0.2, -0.3, 0.2, -0.72],
  [0.05, 0, 0.17, -0.04, 0.2, -0.16, 0.16, -0.2, 0.13, -0.38, 0.26, -1.02],
  [0.05, 0, 0.22, -0.06, 0.28, -0.32, 0.27, -0.66, 0.22, -0.66, 0.24, -0.88],
];

/** Gives a part the form in which all parts can be merged. */
export function painted(geometry: BufferGeometry, colour: Color | string): BufferGeometry {
  const plain = (geometry.index ? geometry.toNonIndexed() : geometry).deleteAttribute('uv');
  const rgb = new Color(colour).toArray();
  const colours = Float32Array.from(plain.attributes.position.array, (_, at) => rgb[at % 3]);
  return plain.setAttribute('color', new Float32BufferAttribute(colours, 3));
}

/** A box whose underside's middle is at the given place. */
export const slab = (
  widthM: number,
  heightM: number,
  depthM: number,
  xM: number,
  yM: number,
  zM: number,
): BufferGeometry => new BoxGeometry(widthM, heightM, depthM).translate(xM, yM + heightM / 2, zM);

export function arch(widthM: number, heightM: number): Shape {
  const radiusM = widthM / 2;
  return new Shape()
    .moveTo(-radiusM, 0)
    .lineTo(radiusM, 0)
    .absarc(0, heightM - radiusM, radiusM, 0, Math.PI);
}

export const glassOf = ({ lengthM, heightM }: Piece): BufferGeometry =>
  new ShapeGeometry(arch(Math.min(lengthM, heightM) - 0.08, heightM - 0.12), 20).translate(0, 0.08, 0);

function hanging(outlineM: number[]): BufferGeometry {
  const half = Array.from({ length: outlineM.length / 2 }, (_, at) => new Vector2().fromArray(outlineM, 2 * at));
  const shape = new Shape([...half, ...half.toReversed().map(({ x, y }) => new Vector2(-x, y)), new Vector2(0, -0.05)]);
  return new ExtrudeGeometry(shape, { depth: 0.015, bevelSize: 0.012, bevelThickness: 0.016, bevelSegments: 1 });
}

/** It has a back, a cabinet and a shelf, so that it hides from the eye all that it hides from the figures. */
function rail({ lengthM, depthM, heightM }: Piece, { paper, cloths }: Palette, random: Random): BufferGeometry[] {
  const barM = heightM - 0.27;
  const count = Math.floor((lengthM - 0.4) / HANGER_PITCH_M);
  const firstCloth = Math.floor(random.next() * cloths.length);
  const garments = Array.from({ length: count }, (_, at) => {
    const [xM, run] = [(at - (count - 1) / 2) * HANGER_PITCH_M, firstCloth + Math.floor(at / 2)];
    const garment = hanging(OUTLINES_M[Math.floor(run / 2) % OUTLINES_M.length]).rotateY(random.between(0.85, 1.05));
    return [
      painted(garment.translate(xM, barM - 0.09, 0.02), cloths[(7 * run) % cloths.length]),
      painted(slab(0.008, 0.12, 0.008, xM, barM - 0.1, 0.03), COLOURS.brass),
    ];
  });
  const piles = Array.from({ length: Math.floor(lengthM / 0.55) }, (_, pile) =>
    [0, 1, 2].map((layer) => {
      const folded = new RoundedBoxGeometry(0.3, 0.05, 0.3, 1, 0.02).rotateY(random.between(-0.08, 0.08));
      const cloth = cloths[(firstCloth + 5 * pile) % cloths.length];
      return painted(folded.translate((pile + 0.7) * 0.55 - lengthM / 2, 0.365 + 0.05 * layer, 0.08), cloth);
    }),
  );
  const frame = [
    slab(lengthM, 0.28, depthM, 0, 0.06, 0),
    slab(lengthM, 0.035, depthM, 0, heightM - 0.035, 0),
    ...[-1, 1].map((end) => slab(0.035, heightM, depthM - 0.004, end * (lengthM / 2 - 0.02), -0.002, 0)),
  ];
  return [
    ...frame.map((part) => painted(part, COLOURS.oak)),
    painted(slab(lengthM - 0.08, 0.06, depthM - 0.08, 0, 0, 0), COLOURS.walnut),
    painted(slab(lengthM - 0.04, heightM - 0.1, 0.02, 0, 0.08, 0.012 - depthM / 2), paper),
    painted(
      new CylinderGeometry(0.013, 0.013, lengthM - 0.04, 8).rotateZ(Math.PI / 2).translate(0, barM, 0.03),
      COLOURS.brass,
    ),
    ...garments.flat(),
    ...piles.flat(),
  ];
}

function mirror(piece: Piece): BufferGeometry[] {
  const { lengthM, depthM, heightM } = piece;
  const frame = new ExtrudeGeometry(arch(Math.min(lengthM, heightM), heightM), {
    depth: 0.05,
    bevelEnabled: false,
    curveSegments: 20,
  });
  return [
    painted(frame.translate(0, 0, -0.025), COLOURS.brass),
    painted(slab(lengthM, 0.05, depthM, 0, 0, 0), COLOURS.walnut),
    painted(glassOf(piece).translate(0, 0, 0.027), COLOURS.glass),
  ];
}

function bench({ lengthM, depthM, heightM }: Piece, { accent }: Palette): BufferGeometry[] {
  const legs = [0, 1, 2, 3].map((corner) =>
    new CylinderGeometry(0.024, 0.015, heightM - 0.12, 10).translate(
      (corner & 1 ? 1 : -1) * (lengthM / 2 - 0.1),
      (heightM - 0.12) / 2,
      (corner & 2 ? 1 : -1) * (depthM / 2 - 0.06),
    ),
  );
  return [
    painted(new RoundedBoxGeometry(lengthM, 0.11, depthM, 3, 0.045).translate(0, heightM - 0.055, 0), accent),
    ...[slab(lengthM - 0.06, 0.04, depthM - 0.04, 0, heightM - 0.14, 0), ...legs].map((part) =>
      painted(part, COLOURS.walnut),
    ),
  ];
}

const step = ({ lengthM, depthM, heightM }: Piece): BufferGeometry[] => [
  painted(
    new RoundedBoxGeometry(lengthM, heightM - 0.03, depthM, 2, 0.015).translate(0, (heightM + 0.03) / 2, 0),
    COLOURS.stone,
  ),
  painted(slab(lengthM - 0.04, 0.04, depthM - 0.04, 0, 0, 0), COLOURS.brass),
];

function plant({ depthM, heightM }: Piece, _: Palette, random: Random): BufferGeometry[] {
  const leaves = Array.from({ length: 46 }, (_, at) => {
    const leaf = new SphereGeometry(1, 6, 4)
      .scale(0.085, 0.008, 0.15)
      .translate(0, 0, 0.17)
      .rotateX(-random.between(0.2, 1.1));
    return painted(leaf.rotateY(2.4 * at).translate(0, heightM + 0.3 + 0.024 * at, 0), GREENS[at % GREENS.length]);
  });
  return [
    painted(
      new CylinderGeometry(depthM / 2 - 0.02, depthM / 3, heightM, 20).translate(0, heightM / 2, 0),
      COLOURS.stone,
    ),
    painted(new CylinderGeometry(0.008, 0.018, 1.4, 6).translate(0, heightM + 0.7, 0), COLOURS.walnut),
    ...leaves,
  ];
}

export const BUILDERS: Record<Kind, (piece: Piece, palette: Palette, random: Random) => BufferGeometry[]> = {
  rail,
  mirror,
  bench,
  step,
  plant,
};
