// What the server and the kiosk page say to each other. Pages import nothing else from the server.
import { z } from 'zod';
import type { Prompt, Warning } from '../scan/advice.ts';

export type { Prompt, Warning };

export interface Silhouette {
  width: number;
  height: number;
  /** Row by row: 0 where there is nobody, and brighter for nearer. */
  shades: Uint8Array;
}

export type VisitState =
  | { stage: 'scanning'; prompt: Prompt; progress: number; sectors: boolean[] }
  | { stage: 'fitting' }
  | { stage: 'refused'; prompt: Prompt }
  | { stage: 'broken' }
  | { stage: 'shown'; warnings: Warning[] };

export interface ServerEvents {
  state(state: VisitState): void;
  /** Null when nobody is in view. `shades` reaches a page as an ArrayBuffer. */
  silhouette(silhouette: Silhouette | null): void;
  /** See `unpackAvatar`. */
  avatar(packed: Uint8Array): void;
}

export const requestSchema = z.discriminatedUnion('kind', [z.strictObject({ kind: z.literal('scan-again') })]);
export type PageRequest = z.infer<typeof requestSchema>;

export interface PageEvents {
  request(request: PageRequest, reply: (answer: { error?: string }) => void): void;
}
