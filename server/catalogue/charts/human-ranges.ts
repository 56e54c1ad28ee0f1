// What a chart can mean by a number: the bounds that tell inches from centimetres and a flat width from a girth.
import type { Dimension } from '../../../models/garments/sizing/chart.ts';

interface Bounds {
  /** A baby's. */
  leastMm: number;
  /** Below this it is a child's, or half of an adult's. */
  adultMm: number;
  /** No chart's smallest size is larger, unless it says its unit. */
  startMm: number;
  mostMm: number;
}

const bounds = (leastMm: number, adultMm: number, startMm: number, mostMm: number): Bounds => ({
  leastMm,
  adultMm,
  startMm,
  mostMm,
});

export const HUMAN: Record<Dimension, Bounds> = {
  neck: bounds(200, 280, 480, 700),
  chest: bounds(380, 640, 1200, 2200),
  underbust: bounds(380, 550, 1050, 1900),
  waist: bounds(350, 520, 1150, 2200),
  hip: bounds(380, 680, 1270, 2300),
  thigh: bounds(200, 400, 800, 1250),
  upperArm: bounds(110, 200, 480, 800),
  head: bounds(300, 480, 620, 700),
  shoulder: bounds(170, 300, 620, 800),
  sleeve: bounds(40, 40, 950, 1100),
  inseam: bounds(40, 40, 950, 1100),
  length: bounds(200, 280, 1500, 1800),
  stature: bounds(440, 1350, 1900, 2300),
  foot: bounds(80, 190, 300, 380),
};
