// What the network makes of one frame. Apart from the network, so that the library's types need none of TensorFlow's.
import type { Sighting } from '../watcher.ts';

export interface Impression {
  /** The peaks of the network's belief, likeliest first. */
  headings: { headingRad: number; odds: number }[];
  armSpreadRad: number;
  logBmi: number;
}

export type Network = (sighting: Sighting) => Impression;
