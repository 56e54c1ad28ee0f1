// The thread that makes avatars from numbers. `AvatarMaker` is its other half.
import { makeAvatar, type Person } from '../../models/body/avatar.ts';
import { MEASUREMENT_KEYS, type Measurements } from '../../models/body/measurements.ts';
import { packAvatar, toShown, unpackAvatar } from '../../models/body/packed-avatar.ts';
import { humanRanges, isWithin, traitsInConflict } from '../../models/body/plausible.ts';
import { loadBodyModel } from '../load-model.ts';
import type { Fault } from '../web/messages.ts';

export interface Order {
  person: Person;
  /** A packed avatar to alter, so that a correction keeps the scanned surface. */
  start?: Uint8Array;
  /** What the shopper has just typed of `person`, which must be possible together. */
  typed?: Person;
  /** The values are those of an earlier avatar, so only a damaged card is refused. */
  wasAccepted?: boolean;
}
export interface Made {
  packed: Uint8Array;
  measurements: Measurements;
}

const LARGEST_MISS_MM = 5;
/** An avatar at the edge of what is accepted has estimated values beyond it, by less than this share. */
const RECALL_LEEWAY = 0.4;
const model = loadBodyModel();

export function shape({ person, start, typed, wasAccepted }: Order): Made | { fault: Fault } {
  const leeway = wasAccepted ? RECALL_LEEWAY : 0;
  const given = MEASUREMENT_KEYS.flatMap((key) => (person.known[key] ? [{ key, ...person.known[key] }] : []));
  for (const { key, valueMm } of given) {
    const rangeMm = humanRanges(model.population)[key];
    if (!isWithin(valueMm, [(1 - leeway) * rangeMm[0], (1 + leeway) * rangeMm[1]]))
      return { fault: { kind: 'implausible', key, rangeMm } };
  }
  const conflicting = typed ? traitsInConflict(model.population, typed) : [];
  if (conflicting.length > 0) return { fault: { kind: 'conflict', keys: conflicting } };

  const avatar = makeAvatar(model, person, start && unpackAvatar(start).body);
  const { measurements } = avatar;
  const missed = given.filter(({ key, valueMm, plusMinusMm }) => {
    const allowedMm = Math.max(LARGEST_MISS_MM, plusMinusMm, leeway * valueMm);
    return !isWithin(measurements[key].valueMm, [valueMm - allowedMm, valueMm + allowedMm]);
  });
  if (missed.length > 0) return { fault: { kind: 'conflict', keys: missed.map(({ key }) => key) } };
  // A copy, since the encoder's buffer also holds earlier avatars, and the whole buffer would be sent.
  return { packed: Uint8Array.from(packAvatar(toShown(avatar))), measurements };
}

export async function toGlb(packed: Uint8Array): Promise<Uint8Array> {
  const { formatGlb, riggedDocument } = await import('../../models/formats/glb.ts');
  const { body, rig } = unpackAvatar(packed);
  return formatGlb(riggedDocument(body, rig));
}
