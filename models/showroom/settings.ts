// What the operator chooses about the showroom, as it is stored and as it is saved to a file.
import { z } from 'zod';
import { type Gesture, gesturesNamed, namesIn } from '../gestures/gesture.ts';
import { checkVersion, validate } from '../validate.ts';
import { Floor } from './floor.ts';
import { networksSchema } from './hierarchy.ts';
import { DEFAULT_LAYOUT, layoutSchema } from './layout.ts';
import { checkRoom, mindOf } from './world.ts';

const FORMAT = { format: 'fitkiosk-showroom', version: 1 } as const;

const phraseSchema = z
  .union(
    [z.string().max(2500), z.array(z.string().max(60)).max(100)],
    'must be gesture names, with commas between them',
  )
  .transform((phrase) => namesIn([phrase].flat().join(',')));

const schemaFor = (prompts: readonly string[]) =>
  z.strictObject({
    format: z.literal(FORMAT.format),
    version: z.literal(FORMAT.version),
    /** 0 turns the showroom off. */
    figures: z.int().min(0).max(60).default(8),
    /** Products' ids. With none, the figures wear anything in the catalogue. */
    clothes: z.array(z.string().trim().toLowerCase().max(200)).max(40).default([]),
    layout: layoutSchema.default(DEFAULT_LAYOUT),
    /** Gestures to show with a prompt of the kiosk. */
    phrases: z.strictObject(Object.fromEntries(prompts.map((prompt) => [prompt, phraseSchema.optional()]))).default({}),
    networks: networksSchema.optional(),
  });
export type ShowroomSettings = z.output<ReturnType<typeof schemaFor>>;

/** Checks the form alone, and fills in what is left out. With no `value`, it gives the defaults. */
export function parseShowroom(prompts: readonly string[], what: string, value: unknown = FORMAT): ShowroomSettings {
  checkVersion(value, FORMAT, what);
  return validate(schemaFor(prompts), value, what);
}

export function checkPhrases({ phrases }: ShowroomSettings, gestures: readonly Gesture[]): void {
  for (const [prompt, names = []] of Object.entries(phrases))
    gesturesNamed(names, gestures, `The phrase for “${prompt}”`);
}

/** Refuses a showroom that could not run. */
export async function checkShowroom({ networks, layout, figures }: ShowroomSettings): Promise<void> {
  mindOf(networks);
  const floor = await Floor.lay(layout);
  try {
    checkRoom(floor, figures);
  } finally {
    floor.dispose();
  }
}
