// The thread that makes avatars from numbers. `Tailor` is its other half.
import { makeAvatar, type Person } from '../../models/body/avatar.ts';
import { MEASUREMENT_KEYS, type Measurements } from '../../models/body/measurements.ts';
import { packAvatar, toShown, unpackAvatar } from '../../models/body/packed-avatar.ts';
import { humanRanges } from '../../models/body/plausible.ts';
import { loadBodyModel } from '../load-model.ts';
import type { Fault } from '../web/messages.ts';

export interface Order {
  person: Person;
  /** A packed avatar to alter, so that a correction keeps the scanned surface. */
  start?: Uint8Array;
}
export interface Made {
  packed: Uint8Array;
  measurements: Measurements;
}

const LARGEST_MISS_MM = 5;
const model = loadBodyModel();

export function shape({ person, start }: Order): Made | { fault: Fault } {
  const given = MEASUREMENT_KEYS.flatMap((key) => (person.known[key] ? [{ key, ...person.known[key] }] : []));
  for (const { key, valueMm } of given) {
    const rangeMm = humanRanges(model.population)[key];
    if (!(valueMm >= rangeMm[0] && valueMm <= rangeMm[1])) return { fault: { kind: 'implausible', key, rangeMm } };
  }
  const avatar = makeAvatar(model, person, start && unpackAvatar(start).body);
  const { measurements } = avatar;
  const missed = given.filter(
    ({ key, valueMm, plusMinusMm }) =>
      !(Math.abs(measurements[key].valueMm - valueMm) <= Math.max(LARGEST_MISS_MM, plusMinusMm)),
  );
  if (missed.length > 0) return { fault: { kind: 'conflict', keys: missed.map(({ key }) => key) } };
  // A copy, since the encoder's buffer also holds earlier avatars, and the whole buffer would be sent.
  return { packed: Uint8Array.from(packAvatar(toShown(avatar))), measurements };
}

export async function toGlb(packed: Uint8Array): Promise<Uint8Array> {
  const { riggedGlb } = await import('../../models/formats/glb.ts');
  const { body, rig } = unpackAvatar(packed);
  return riggedGlb(body, rig).toBytes();
}
