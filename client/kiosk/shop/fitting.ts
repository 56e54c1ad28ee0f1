// What the shopper has on, and how they are looking at it.

import type { Measurements } from '../../../models/body/measurements.ts';
import { type Advice, advise, advisedSize, type Preference } from '../../../models/garments/sizing/advice.ts';
import { type Colour, cutOf, type Product, soldChart } from '../../../models/garments/sizing/product.ts';
import { goTogether, STYLES } from '../../../models/garments/styles.ts';
import type { Choice } from './goods.ts';

export interface Piece extends Choice {
  advice: Advice;
  /** Until the shopper picks a size, it follows the advice. */
  isSizePicked: boolean;
}

export class Fitting {
  pieces: Piece[] = [];
  /** The piece that the controls change. */
  focus?: Piece;
  /** The size of that piece that a twin wears. */
  beside?: string;
  preference: Preference = 'regular';
  hasFitMap = false;

  constructor(private measurements: Measurements) {}

  /** Null if none fits. */
  sizeFor(product: Product): string | null {
    return advisedSize(soldChart(product), cutOf(product), this.measurements, this.preference);
  }

  /** It takes the place of whatever it cannot be worn with. */
  putOn(product: Product, colour: Colour, size?: string): void {
    const advice = this.adviceOn(product);
    const piece = { product, colour, advice, size: size ?? advice.nearest, isSizePicked: size !== undefined };
    const { layer } = STYLES[product.style];
    this.pieces = [...this.pieces.filter((other) => goTogether(STYLES[other.product.style].layer, layer)), piece];
    this.turnTo(piece);
  }

  takeOff(piece: Piece): void {
    this.pieces = this.pieces.filter((other) => other !== piece);
    this.turnTo(this.pieces.at(-1));
  }

  turnTo(piece?: Piece): void {
    [this.focus, this.beside] = [piece, undefined];
  }

  pickSize(piece: Piece, size: string): void {
    if (this.beside === size) this.beside = piece.size;
    Object.assign(piece, { size, isSizePicked: true });
  }

  /** It opens with the advised size, the runner-up or a neighbour, whichever is not the one being worn. */
  toggleTwin({ size, advice: { nearest, runnerUp, sizes } }: Piece): void {
    const at = sizes.findIndex((each) => each.size === size);
    const others = [nearest, runnerUp, sizes[at + 1]?.size, sizes[at - 1]?.size];
    this.beside = this.beside ? undefined : (others.find((other) => other && other !== size) ?? undefined);
  }

  prefer(preference: Preference): void {
    this.preference = preference;
    if (this.focus) this.focus.isSizePicked = false;
    this.remeasure(this.measurements);
  }

  remeasure(measurements: Measurements): void {
    this.measurements = measurements;
    for (const piece of this.pieces) this.renew(piece, piece.product);
  }

  /** Takes the catalogue's latest word on a piece's product. */
  renew(piece: Piece, product: Product): void {
    const before = piece.size;
    const advice = this.adviceOn(product);
    const isSold = (size?: string): boolean => advice.sizes.some((each) => each.size === size);
    piece.colour = product.colours.find(({ name }) => name === piece.colour.name) ?? product.colours[0];
    Object.assign(piece, { product, advice, size: piece.isSizePicked && isSold(before) ? before : advice.nearest });
    if (piece !== this.focus) return;
    if (this.beside === piece.size) this.beside = before;
    if (!isSold(this.beside)) this.beside = undefined;
  }

  private adviceOn(product: Product): Advice {
    return advise(soldChart(product), cutOf(product), this.measurements, this.preference);
  }
}
