// A gait cycle as a few Fourier curves, and the sliders that vary it. server/build/fit-gait.ts fits them.
import { dot } from '../../math/cholesky.ts';
import { GRAVITY_M_PER_S2 } from '../../math/scalar.ts';
import { SLIDERS } from '../names.ts';
import fitted from './gait.fitted.json' with { type: 'json' };

/** Radians, or leg lengths for `lift`, `bob` and `sway`. Limbs are the left ones; the right lag half a cycle. */
// biome-ignore format: by part of the body
export const CHANNELS = [
  'footPitch', 'lift',
  'bob', 'sway', 'pelvisYaw', 'pelvisRoll',
  'chestYaw', 'chestPitch', 'chestRoll',
  'armSwing', 'elbow',
] as const;
export type Channel = (typeof CHANNELS)[number];
export const HARMONICS = 6;
/** For each channel: its mean, then a cosine and a sine for each harmonic. */
export type Curves = Record<Channel, number[]>;

export type Slider = (typeof SLIDERS)[number];
/** Each from -1 to 1, with 0 the usual walk. */
export type Sliders = Partial<Record<Slider, number>>;

export interface Gait {
  curves: Curves;
  /** Speed over √(g · leg): people of any size move alike at one such number. */
  pace: number;
  /** Two steps, in leg lengths. */
  stride: number;
  /** The share of the cycle, from heel strike, for which a foot is down. */
  stance: number;
}

export interface GaitModel {
  walk: Gait;
  run: Gait;
  /** What each slider adds at 1. A channel that a slider leaves alone is absent. */
  components: Record<Slider, { curves: Partial<Curves>; pace: number; stride: number }>;
}

const MODEL: GaitModel = fitted;
export const RUN = MODEL.run;
const LEAST_SWING = 0.25;

export function walkOf(sliders: Sliders = {}): Gait {
  const gait = structuredClone(MODEL.walk);
  for (const slider of SLIDERS) {
    const { curves, pace, stride } = MODEL.components[slider];
    const amount = sliders[slider] ?? 0;
    gait.pace += amount * pace;
    gait.stride += amount * stride;
    for (const channel of CHANNELS) {
      for (const [term, value] of curves[channel]?.entries() ?? []) gait.curves[channel][term] += amount * value;
    }
  }
  // Sliders together could shrink a swing past nothing, and an arm would go forward with its own leg.
  for (const channel of CHANNELS) {
    const usual = MODEL.walk.curves[channel].with(0, 0);
    const short = LEAST_SWING - dot(gait.curves[channel], usual) / dot(usual, usual);
    if (short > 0) gait.curves[channel] = gait.curves[channel].map((value, term) => value + short * usual[term]);
  }
  return gait;
}

export function curveAt(terms: number[], phase: number): number {
  const firstCosine = Math.cos(2 * Math.PI * phase);
  const firstSine = Math.sin(2 * Math.PI * phase);
  let value = terms[0];
  // Each harmonic is the last one turned by the first.
  for (let harmonic = 1, cosine = firstCosine, sine = firstSine; harmonic <= HARMONICS; harmonic++) {
    value += terms[2 * harmonic - 1] * cosine + terms[2 * harmonic] * sine;
    const nextCosine = cosine * firstCosine - sine * firstSine;
    sine = sine * firstCosine + cosine * firstSine;
    cosine = nextCosine;
  }
  return value;
}

export const speedOf = ({ pace }: Gait, legM: number): number => pace * Math.sqrt(GRAVITY_M_PER_S2 * legM);
