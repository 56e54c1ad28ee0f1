// "Bring me this size": what shoppers have asked the staff to fetch. It is held in memory only.
import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { InputError } from '../../models/input-error.ts';
import type { Errand, Tagged } from '../web/shop-messages.ts';

export const ANSWERS = ['coming', 'unavailable', 'done'] as const;
type Answer = (typeof ANSWERS)[number];

const KEPT_MS = 30 * 60_000;
const MOST_ERRANDS = 30;

export class Errands extends EventEmitter<{ change: []; answer: [{ id: string; status: Answer }] }> {
  private errands: Errand[] = [];

  /** Oldest first. */
  get open(): Errand[] {
    this.errands = this.errands.filter(({ askedAtMs }) => Date.now() - askedAtMs < KEPT_MS);
    return this.errands;
  }

  /** Asking twice for one thing asks once. */
  ask({ product, sku }: Tagged): Errand {
    const waiting = this.open.find((errand) => errand.sku === sku && errand.status === 'asked');
    if (waiting) return waiting;
    if (this.open.length >= MOST_ERRANDS) throw new InputError('Too many requests are waiting.');
    const [{ colour, size, stock }] = product.variants.filter((variant) => variant.sku === sku);
    const errand: Errand = {
      id: randomUUID(),
      askedAtMs: Date.now(),
      sku,
      name: product.name,
      colour,
      size,
      stock,
      status: 'asked',
    };
    this.errands.push(errand);
    this.emit('change');
    return errand;
  }

  /** Only what is coming stays on the list, until it is done. */
  answer(id: string, status: Answer): void {
    const errand = this.open.find((each) => each.id === id);
    if (errand && status === 'coming') errand.status = status;
    else this.errands = this.errands.filter((each) => each !== errand);
    this.emit('answer', { id, status });
    this.emit('change');
  }
}
