// A garment while it is being cut on its mannequin.
import type { Vector3 } from 'three';
import { pointAt, vertexNormals } from '../../math/mesh.ts';
import { Cloth } from '../cloth/cloth.ts';
import type { Collider } from '../cloth/collider.ts';
import type { Weave } from '../cloth/weave.ts';
import type { Girth } from '../sizing/chart.ts';
import { around } from './outline.ts';
import type { Region } from './pattern.ts';

export type PanelName = 'front' | 'back' | 'sleeve';

/** One flat piece. Seen from outside, its rows run from left to right and follow one another downward. */
export interface Panel {
  name: PanelName;
  /** 1 for the wearer's left half, -1 for the right, and 0 for a piece that spans both. */
  side: number;
  /** Particles, with -1 where a row is shorter than the rest. */
  rows: number[][];
  /** The column that runs straight down the grain. */
  grain: number;
}

interface Eased {
  particle: number;
  toward: number[];
  clearanceM: number;
}

const EASING_PASSES = 40;

/** The particles of a ring from `first` to `last`, both included, wrapping round. */
export const arcOf = (ring: number[], first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, step) => around(ring, first + step));

export const padded = (row: number[], before: number, after: number): number[] => [
  ...Array(before).fill(-1),
  ...row,
  ...Array(after).fill(-1),
];

/** Calls `visit` with each whole cell's corners, anticlockwise from its top left, as places in the flattened rows. */
export function forEachCell(rows: number[][], visit: (corners: number[], isEven: boolean) => void): void {
  const [flat, width] = [rows.flat(), rows[0].length];
  for (let row = 0; row + 1 < rows.length; row++) {
    for (let column = 0; column + 1 < width; column++) {
      const at = row * width + column;
      const corners = [at, at + width, at + width + 1, at + 1];
      if (corners.every((corner) => flat[corner] >= 0)) visit(corners, (row + column) % 2 === 0);
    }
  }
}

export const splitCell = ([a, b, c, d]: number[], isEven: boolean): number[] =>
  isEven ? [a, b, c, a, c, d] : [a, b, d, b, c, d];

export class Draft {
  readonly points: Vector3[] = [];
  readonly panels: Panel[] = [];
  readonly regions: Region[] = [];
  /** Each as its ring of particles and the ring next to it, in the order of a panel's row. */
  readonly hems: [rim: number[], inner: number[]][] = [];
  /** The waistband or the neckline, likewise. */
  top: [rim: number[], inner: number[]] = [[], []];
  private readonly eased: Eased[] = [];

  add(points: Vector3[]): number[] {
    return points.map((point) => this.points.push(point) - 1);
  }

  /** The rings that divide the way between two rings into `steps`. They are eased onto the mannequin. */
  bridge(from: number[], to: number[], steps: number, clearanceM: number): number[][] {
    const inner = Array.from({ length: steps - 1 }, (_, step) =>
      this.add(from.map((particle, at) => this.points[particle].clone().lerp(this.points[to[at]], (step + 1) / steps))),
    );
    const rings = [from, ...inner, to];
    inner.forEach((ring, row) => {
      ring.forEach((particle, at) => {
        this.ease(particle, [rings[row][at], rings[row + 2][at]], clearanceM);
      });
    });
    return inner;
  }

  /** Lets a particle be drawn taut between those it is eased `toward`, over the mannequin. */
  ease(particle: number, toward: number[], clearanceM: number): void {
    this.eased.push({ particle, toward, clearanceM });
  }

  mark(at: Girth, ...rings: number[][]): void {
    const threads = rings.flatMap((ring) => ring.flatMap((particle, step) => [particle, around(ring, step + 1)]));
    this.regions.push({ at, threads: Uint32Array.from(threads), rings: rings.length });
  }

  /** Sews the panels together and draws the eased particles taut. */
  weave(mannequin: Collider): Weave {
    const [triangles, bias, weft]: number[][] = [[], [], []];
    const threads = new Map<number, number[]>();
    for (const panel of this.panels) {
      const flat = panel.rows.flat();
      forEachCell(panel.rows, (places, isEven) => {
        const cell = places.map((place) => flat[place]);
        triangles.push(...splitCell(cell, isEven));
        bias.push(cell[0], cell[2], cell[1], cell[3]);
        cell.forEach((a, corner) => {
          const b = cell[(corner + 1) % 4];
          const key = Math.min(a, b) * this.points.length + Math.max(a, b);
          if (corner % 2 === 1 && !threads.has(key)) weft.push(a, b);
          threads.set(key, [a, b]);
        });
      });
    }
    const weave = {
      restM: Float32Array.from(this.points.flatMap((point) => point.toArray())),
      triangles: Uint32Array.from(triangles),
      threads: Uint32Array.from([...threads.values()].flat()),
      weft: Uint32Array.from(weft),
      bias: Uint32Array.from(bias),
    };
    this.drawTaut(weave, mannequin);
    return weave;
  }

  private drawTaut({ restM, triangles }: Weave, mannequin: Collider): void {
    const { eased } = this;
    const cloth = new Cloth(mannequin, eased.length);
    const [easedM, normals] = [new Float32Array(3 * eased.length), new Float32Array(3 * eased.length)];
    const allNormals = vertexNormals(restM, triangles);
    eased.forEach(({ particle }, at) => {
      pointAt(restM, particle).toArray(easedM, 3 * at);
      pointAt(allNormals, particle).toArray(normals, 3 * at);
    });
    cloth.place(easedM);
    cloth.findHomes(normals);
    const clearancesM = Float32Array.from(eased, ({ clearanceM }) => clearanceM);
    for (let pass = 0; pass < EASING_PASSES; pass++) {
      cloth.liftOut(easedM, clearancesM);
      for (let at = 0; at < eased.length; at++) {
        for (let axis = 0; axis < 3; axis++) restM[3 * eased[at].particle + axis] = easedM[3 * at + axis];
      }
      for (let at = 0; at < eased.length; at++) {
        const { particle, toward } = eased[at];
        for (let axis = 0; axis < 3; axis++) {
          let sumM = 0.5 * restM[3 * particle + axis];
          for (const other of toward) sumM += (0.5 / toward.length) * restM[3 * other + axis];
          easedM[3 * at + axis] = sumM;
        }
      }
    }
    for (const [at, { particle }] of eased.entries()) {
      this.points[particle].fromArray(easedM, 3 * at).toArray(restM, 3 * particle);
    }
  }
}
