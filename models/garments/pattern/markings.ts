// The sewing that is drawn on the flat cloth: seams, stitching, pockets, ribbing and buttons. Lengths are metres.
import type { Design, TopDesign, TrousersDesign } from './designs.ts';
import { around } from './outline.ts';
import type { FlatPoint, Piece } from './surface.ts';

/** A `patch` is cloth sewn on top, and `ribs` a ribbed area; both are outlines. A `button` is drawn at each point. */
export interface Marking {
  kind: 'seam' | 'stitch' | 'patch' | 'ribs' | 'button';
  points: FlatPoint[];
}

const WAISTBAND_M = 0.038;

/** Draws on one piece, measuring down from its top and across from its grain line. */
class Chalk {
  readonly markings: Marking[] = [];
  readonly lengthM: number;
  /** Across the top row, from the grain line to its further end. */
  readonly reachM: number;
  /** Across is to the right, unless the piece lies wholly to the left. */
  private readonly toward: number;

  constructor(readonly piece: Piece) {
    const [leftM, rightM] = [piece.origin[0] - piece.rows[0][0][0], around(piece.rows[0], -1)[0] - piece.origin[0]];
    this.lengthM = around(piece.rows, -1)[0][1] - piece.origin[1];
    this.toward = rightM > 0 ? 1 : -1;
    this.reachM = Math.max(leftM, rightM);
  }

  draw(kind: Marking['kind'], ...points: FlatPoint[]): void {
    const [acrossM, downM] = this.piece.origin;
    this.markings.push({
      kind,
      points: points.map(([across, down]) => [acrossM + this.toward * across, downM + down]),
    });
  }

  /** From edge to edge. */
  across(downM: number): FlatPoint[] {
    const row =
      this.piece.rows.find((each) => each[0][1] >= this.piece.origin[1] + downM) ?? around(this.piece.rows, -1);
    return [row[0], around(row, -1)].map(([acrossM]) => [this.toward * (acrossM - this.piece.origin[0]), downM]);
  }

  line(kind: Marking['kind'], downM: number): void {
    this.draw(kind, ...this.across(downM));
  }

  band(kind: Marking['kind'], fromM: number, toM: number): void {
    this.draw(kind, ...this.across(fromM), ...this.across(toM).reverse());
  }

  /** Down the left and right edges, `insetM` inside them. */
  edges(kind: Marking['kind'], insetM: number): void {
    const { rows } = this.piece;
    this.markings.push(
      { kind, points: rows.map((row) => [row[0][0] + insetM, row[0][1]]) },
      { kind, points: rows.map((row) => [around(row, -1)[0] - insetM, row[0][1]]) },
    );
  }

  /** A patch pocket, whose bottom comes to a point `pointM` deep. */
  pocket(middleM: number, topM: number, widthM: number, depthM: number, pointM: number): void {
    const outline = (insetM: number): FlatPoint[] => {
      const [halfM, bottomM] = [widthM / 2 - insetM, topM + depthM - insetM];
      return [
        [middleM - halfM, topM],
        [middleM - halfM, bottomM - pointM - 0.006],
        [middleM - halfM + 0.006, bottomM - pointM],
        [middleM, bottomM],
        [middleM + halfM - 0.006, bottomM - pointM],
        [middleM + halfM, bottomM - pointM - 0.006],
        [middleM + halfM, topM],
      ];
    };
    this.draw('patch', ...outline(0));
    this.draw('stitch', ...outline(0.005));
    this.draw('stitch', [middleM - widthM / 2, topM + 0.022], [middleM + widthM / 2, topM + 0.022]);
  }

  box(kind: Marking['kind'], leftM: number, topM: number, rightM: number, bottomM: number): void {
    this.draw(kind, [leftM, topM], [leftM, bottomM], [rightM, bottomM], [rightM, topM]);
  }
}

function markTop(chalk: Chalk, { details, cuff, neck }: TopDesign, waistRow: number): void {
  const { piece, lengthM } = chalk;
  const has = (detail: TopDesign['details'][number]): boolean => details.includes(detail);
  if (piece.name === 'neck') {
    if (neck.finish === 'band' && neck.depthM > 0.015) chalk.band('ribs', 0, lengthM);
    return;
  }
  chalk.line('seam', 0.001);
  chalk.line('stitch', 0.007);
  const isSleeve = piece.name === 'sleeve';
  if (has('ribs')) chalk.band('ribs', lengthM - 0.06, lengthM);
  else if (isSleeve && cuff) chalk.band('patch', lengthM - cuff.depthM, lengthM + 0.005);
  else for (const upM of has('placket') ? [0.012] : [0.018, 0.024]) chalk.line('stitch', lengthM - upM);
  if (isSleeve) {
    if (cuff && has('placket')) chalk.draw('button', [0.02, lengthM - cuff.depthM / 2]);
    return;
  }
  if (has('waist-seam')) {
    const downM = piece.rows[waistRow][0][1] - piece.origin[1];
    chalk.band('patch', downM - 0.016, downM + 0.016);
  }
  if (piece.name === 'back') {
    if (has('yoke')) chalk.line('seam', 0.085);
    return;
  }
  if (has('placket')) {
    const halfM = has('hip-pockets') ? 0.024 : 0.016;
    chalk.box('patch', -halfM, -0.01, halfM, lengthM + 0.005);
    chalk.box('stitch', 0.004 - halfM, -0.01, halfM - 0.004, lengthM + 0.005);
    const count = Math.round(lengthM / (has('hip-pockets') ? 0.13 : 0.095));
    const stepM = (lengthM - 0.14) / (count - 1);
    chalk.draw('button', ...Array.from({ length: count }, (_, at): FlatPoint => [0, 0.025 + at * stepM]));
  }
  if (has('chest-pocket')) chalk.pocket(0.55 * chalk.reachM, 0.15, 0.105, 0.125, has('hip-pockets') ? 0 : 0.016);
  for (const side of has('hip-pockets') ? [1, -1] : []) chalk.pocket(side * 0.145, lengthM - 0.235, 0.16, 0.18, 0);
}

function markWaistband(chalk: Chalk): void {
  chalk.band('patch', -0.005, WAISTBAND_M);
  for (const downM of [0.006, WAISTBAND_M - 0.005, chalk.lengthM - 0.02]) chalk.line('stitch', downM);
}

function markTrousers(chalk: Chalk, { pockets }: TrousersDesign): void {
  const { piece, reachM } = chalk;
  const centreM = (downM: number): number => Math.max(...chalk.across(downM).map(([acrossM]) => acrossM));
  chalk.edges('stitch', 0.006);
  if (piece.name === 'back' && pockets === 'jeans') {
    chalk.draw('seam', [0, 0.06], [centreM(0.1), 0.1]);
    chalk.draw('stitch', [0, 0.066], [centreM(0.106), 0.106]);
    chalk.pocket(0.56 * centreM(0.17), 0.125, 0.13, 0.14, 0.025);
  } else if (piece.name === 'back') {
    chalk.box('patch', 0.55 * reachM - 0.06, 0.1, 0.55 * reachM + 0.07, 0.112);
  } else {
    const scoop = (outM: number): FlatPoint[] =>
      Array.from({ length: 9 }, (_, step) => {
        const turnRad = (step * Math.PI) / 16;
        if (pockets === 'slanted') return [(0.05 * step) / 8 + outM, 0.2 - ((0.2 - WAISTBAND_M) * step) / 8];
        return [
          (0.11 + outM) * Math.sin(turnRad) ** 0.7,
          WAISTBAND_M + (0.07 + outM) * Math.max(0, Math.cos(turnRad)) ** 0.7,
        ];
      });
    chalk.draw('seam', ...scoop(0));
    chalk.draw('stitch', ...scoop(0.006));
    const fly = [WAISTBAND_M, 0.1, 0.15, 0.17, 0.182].map(
      (downM, at): FlatPoint => [centreM(Math.min(downM, 0.15)) - [0.035, 0.035, 0.035, 0.024, 0][at], downM],
    );
    if (piece.side > 0) chalk.draw('stitch', ...fly);
  }
  markWaistband(chalk);
  for (const share of piece.name === 'front' ? [0.58] : [0.15, 0.8]) {
    chalk.box('patch', share * reachM - 0.006, 0, share * reachM + 0.006, 0.055);
  }
  if (piece.name === 'front' && piece.side > 0) chalk.draw('button', [reachM - 0.014, WAISTBAND_M / 2]);
}

/** `waistRow` is the row of a top's front that lies at its waist. */
export function markingsOf(pieces: Piece[], design: Design, waistRow: number): Marking[] {
  return pieces
    .filter(({ name }) => name !== 'edge')
    .flatMap((piece) => {
      const chalk = new Chalk(piece);
      if (piece.name !== 'neck') chalk.edges('seam', 0);
      if (design.kind === 'top') markTop(chalk, design, waistRow);
      else if (design.kind === 'trousers') markTrousers(chalk, design);
      else {
        chalk.draw('seam', [0, WAISTBAND_M], [0, chalk.lengthM]);
        markWaistband(chalk);
        const buttons = Array.from({ length: 6 }, (_, at): FlatPoint => [0.014, 0.019 + (at * chalk.lengthM) / 7]);
        if (piece.name === 'front') chalk.draw('button', ...buttons);
      }
      return chalk.markings;
    });
}
