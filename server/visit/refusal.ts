import { InputError } from '../../models/input-error.ts';
import { StoreUnavailable } from '../store/store.ts';
import type { Fault } from '../web/messages.ts';

function describe(fault: Fault): string {
  if (fault.kind === 'implausible') return `${fault.key} must be ${fault.rangeMm.join(' to ')} millimetres.`;
  if (fault.kind === 'conflict') return `No body has these together with the rest: ${fault.keys.join(', ')}.`;
  if (fault.kind === 'bad-code') return 'That is not a whole code, which has 16 letters and digits after FK.';
  if (fault.kind === 'unknown-code') return 'Nothing is saved under that code. It may have expired, or been deleted.';
  return fault.kind === 'bad-card' ? 'That card cannot be read.' : 'That cannot be done at this point of the visit.';
}

/** A request that the visit turns down. */
export class Refusal extends InputError {
  constructor(readonly fault: Fault) {
    super(describe(fault));
  }
}

export function faultOf(error: unknown): Fault | undefined {
  if (error instanceof StoreUnavailable) return { kind: error.fault };
  return error instanceof Refusal ? error.fault : undefined;
}
