// What the server and the kiosk page say to each other. docs/socket-protocol.md describes it.
import { z } from 'zod';
import type { Mount } from '../../calibration/camera.ts';
import { CLOTHING, SHOES, WEIGHT_RANGE_KG } from '../../models/body/answers.ts';
import { MEASUREMENT_KEYS, type MeasurementKey } from '../../models/body/measurements.ts';
import type { Trait } from '../../models/body/population.ts';
import type { Prompt, Warning } from '../scan/advice.ts';
import { type Shortlist, shortlistSchema } from './profile-messages.ts';

export type { Prompt, Warning };

export interface Silhouette {
  width: number;
  height: number;
  /** Row by row: 0 where there is nobody, and brighter for nearer. */
  shades: Uint8Array;
}

export interface GlanceMessage {
  /** In room space. The silhouette comes only during a scan, and reaches a page as an ArrayBuffer. */
  person?: { xM: number; zM: number; topM: number; silhouette?: Silhouette };
  prompt: Prompt;
  progress: number;
  sectors: boolean[];
}

/** A `TrackedSkeleton`, in the Kinect's camera space. */
export interface SkeletonMessage {
  timeS: number;
  id: string;
  jointsM: number[];
  states: number[];
  mount?: Mount;
}

export type Stage =
  'invitation' | 'consent' | 'wearing' | 'scanning' | 'fitting' | 'refused' | 'typing' | 'recall' | 'shown';

const sex = z.enum(['female', 'male']).optional();
const wearingSchema = z.strictObject({ clothing: z.enum(CLOTHING), shoes: z.enum(SHOES), frontOnly: z.boolean(), sex });
export type Wearing = z.output<typeof wearingSchema>;

/** All that belongs to one shopper, but for the avatar. */
export interface ShopperState {
  /** New with each visit. When it changes, a page must forget all that it holds. */
  visitId: string;
  stage: Stage;
  /** A recording that plays itself. Nobody is there to consent, or to walk away. */
  isReplay: boolean;
  wearing: Wearing;
  isRecorded: boolean;
  isWeighed: boolean;
  refusal?: Prompt | 'interrupted';
  warnings: Warning[];
  shortlist: Shortlist;
  /** What the take-home QR code holds. */
  cardText?: string;
  saved?: { code: string; expiresAtMs: number; link?: string; isOutdated: boolean };
  /** Set while the walk-away warning counts down. */
  leavingInS?: number;
}

export interface VisitState extends ShopperState {
  /** Why there is no scanning now. Typing still works. */
  pause?: string;
}

/** Why a request was refused, for a page to put in its own words. */
export type Fault =
  | { kind: 'implausible'; key: MeasurementKey; rangeMm: [least: number, most: number] }
  | { kind: 'conflict'; keys: Trait[] }
  | { kind: 'bad-code' | 'unknown-code' | 'bad-card' | 'not-now' | 'store-down' | 'disk-full' };

const LONGEST_BARCODE = 4000;
const valuesMm = z.partialRecord(z.enum(MEASUREMENT_KEYS), z.number());
const request = <Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) =>
  z.strictObject({ kind: z.literal(kind), ...shape });

export const requestSchema = z.discriminatedUnion('kind', [
  request('open', { stage: z.enum(['consent', 'typing', 'recall']) }),
  request('consent', { isRecorded: z.boolean() }),
  request('wear', { wearing: wearingSchema }),
  request('scan', {}),
  request('type', { valuesMm, sex, weightKg: z.number().min(WEIGHT_RANGE_KG[0]).max(WEIGHT_RANGE_KG[1]).optional() }),
  request('correct', { valuesMm }),
  request('shortlist', { shortlist: shortlistSchema }),
  request('save', {}),
  request('recall', { code: z.string().max(LONGEST_BARCODE) }),
  request('delete', {}),
  request('barcode', { text: z.string().max(LONGEST_BARCODE) }),
  request('button', {}),
  request('touch', {}),
  request('finish', {}),
]);
export type VisitRequest = z.output<typeof requestSchema>;

export type Reply<Value = unknown> = { value?: Value } | { error: string; fault?: Fault };
