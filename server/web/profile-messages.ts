// What a shopper takes home.
import { z } from 'zod';
import type { Measurements, Sex } from '../../models/body/measurements.ts';
import { LONGEST_SHORTLIST } from '../../models/garments/sizing/product.ts';

export const LONGEST_LABEL = 120;
const label = z.string().max(LONGEST_LABEL);

export const shortlistSchema = z
  .array(
    z.object({
      name: label,
      size: label,
      colour: label.optional(),
      sku: label.optional(),
      /** In whole units of the shop's currency. */
      price: z.number().min(0).optional(),
    }),
  )
  .max(LONGEST_SHORTLIST);
export type Shortlist = z.output<typeof shortlistSchema>;

export interface Profile {
  measurements: Measurements;
  sex?: Sex;
  shortlist: Shortlist;
}

/** What a code unlocks on a phone, beside the avatar. */
export interface PhoneProfile extends Omit<Profile, 'sex'> {
  expiresAtMs: number;
}
