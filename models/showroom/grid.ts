// Finds what is near a point without looking at everything, so that a crowd's cost grows only with its number.
import { clamp } from '../math/scalar.ts';
import type { Layout, Point } from './layout.ts';

export class Grid<Item> {
  private readonly columns: number;
  private readonly rows: number;
  /** Each cell is a linked list of indices into `items`, ending in -1. */
  private readonly firsts: Int32Array;
  private readonly nexts: number[] = [];
  /** An item may move its point, but keeps the same one. */
  private readonly points: Point[];

  constructor(
    private readonly room: Pick<Layout, 'widthM' | 'depthM'>,
    private readonly cellM: number,
    private readonly items: readonly Item[],
    pointOf: (item: Item) => Point,
  ) {
    [this.columns, this.rows] = [Math.ceil(room.widthM / cellM), Math.ceil(room.depthM / cellM)];
    this.firsts = new Int32Array(this.columns * this.rows);
    this.points = items.map(pointOf);
    this.refile();
  }

  /** Call when the items have moved. */
  refile(): void {
    this.firsts.fill(-1);
    this.points.forEach(({ xM, zM }, index) => {
      const cell = this.rowOf(zM) * this.columns + this.columnOf(xM);
      this.nexts[index] = this.firsts[cell];
      this.firsts[cell] = index;
    });
  }

  /** The first item within `radiusM` that passes `test`. */
  find({ xM, zM }: Point, radiusM: number, test: (item: Item) => boolean): Item | undefined {
    const firstColumn = this.columnOf(xM - radiusM);
    const lastColumn = this.columnOf(xM + radiusM);
    for (let row = this.rowOf(zM + radiusM), lastRow = this.rowOf(zM - radiusM); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        for (let at = this.firsts[row * this.columns + column]; at >= 0; at = this.nexts[at]) {
          const point = this.points[at];
          const isNear = (point.xM - xM) ** 2 + (point.zM - zM) ** 2 < radiusM * radiusM;
          if (isNear && test(this.items[at])) return this.items[at];
        }
      }
    }
    return undefined;
  }

  near(point: Point, radiusM: number): Item[] {
    const found: Item[] = [];
    this.find(point, radiusM, (item) => {
      found.push(item);
      return false;
    });
    return found;
  }

  private columnOf(xM: number): number {
    return clamp(Math.floor((xM + this.room.widthM / 2) / this.cellM), 0, this.columns - 1);
  }

  private rowOf(zM: number): number {
    return clamp(Math.floor(-zM / this.cellM), 0, this.rows - 1);
  }
}
