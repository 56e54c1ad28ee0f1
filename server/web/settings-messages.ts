// What the operator chooses about the kiosk. All of it is public: the kiosk's page and the phone page both get it.
import { z } from 'zod';
import { LARGEST_LOGO_BYTES, LONGEST_SHOP_NAME, SETTING_RANGES } from '../../models/visit/setting-limits.ts';

/** Base 64, after the longest heading of a data URL. */
const LARGEST_LOGO_CHARACTERS = 'data:image/svg+xml;base64,'.length + (4 * LARGEST_LOGO_BYTES) / 3;
const within = ({ least, most }: { least: number; most: number }) => z.number().min(least).max(most);
const colour = z.string().regex(/^#[0-9a-f]{6}$/i, 'must be a colour such as #8a3a24');

export const settingsSchema = z.strictObject({
  shopName: z.string().trim().min(1).max(LONGEST_SHOP_NAME).default('fitkiosk'),
  /** Empty for none. */
  logo: z
    .string()
    .max(LARGEST_LOGO_CHARACTERS, `must be under ${LARGEST_LOGO_BYTES / 1000} kB`)
    .regex(/^(data:image\/(png|jpeg|webp|svg\+xml);base64,[\w+/=]+)?$/, 'must be a PNG, JPEG, WebP or SVG picture')
    .default(''),
  accent: colour.default('#8a3a24'),
  paper: colour.default('#f3eee7'),
  currency: z
    .string()
    .trim()
    .toUpperCase()
    .regex(/^[A-Z]{3}$/, 'must be a three-letter code such as EUR')
    .default('EUR'),
  /** What each visit starts with; the shopper may change these three. */
  language: z.enum(['en', 'zh']).default('en'),
  units: z.enum(['cm', 'in']).default('cm'),
  isSoundOn: z.boolean().default(true),
  quality: z.enum(['high', 'low']).default('high'),
  /** Whether shoppers are asked if their scan may be recorded. */
  offersRecording: z.boolean().default(false),
  keepRecordingsDays: within(SETTING_RANGES.keepRecordingsDays).int().default(30),
  keepProfilesDays: within(SETTING_RANGES.keepProfilesDays).int().default(90),
  /** With no touch and no shopper in view for this long, the warning appears. */
  walkAwayS: within(SETTING_RANGES.walkAwayS).default(30),
  warningS: within(SETTING_RANGES.warningS).default(20),
});
export type Settings = z.output<typeof settingsSchema>;
