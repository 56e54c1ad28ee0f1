// A small dense network that guesses heading, pose and build from one depth frame.
import * as tf from '@tensorflow/tfjs-core';
import { clamp } from '../../../models/math/scalar.ts';
import type { Network } from './impression.ts';
import { facingSensorRad, RELIEF_SIZE, reliefOf } from './relief.ts';

export const HEADING_BINS = 16;
/** The outputs after the headings' logits: each is its value less the first number, over the second. */
export const TRAITS = { armSpreadRad: [0.45, 0.2], logBmi: [3.25, 0.2] } as const;
export const LAYER_SIZES = [RELIEF_SIZE, 96, 64, HEADING_BINS + Object.keys(TRAITS).length];

/** One layer's weights, a row for each input, and its biases. */
export type Layer = [weights: tf.Tensor, biases: tf.Tensor];

const forward = (layers: Layer[], reliefs: tf.Tensor): tf.Tensor =>
  layers.reduce((inputs, [weights, biases], index) => {
    const sums = tf.add(tf.matMul(inputs, weights), biases);
    return index < layers.length - 1 ? tf.relu(sums) : sums;
  }, reliefs);

export const networkOf =
  (layers: Layer[]): Network =>
  (sighting) => {
    const outputs = Array.from(
      tf.tidy(() => forward(layers, tf.tensor2d(reliefOf(sighting), [1, RELIEF_SIZE])).dataSync()),
    );
    const logits = outputs.slice(0, HEADING_BINS);
    const odds = logits.map((logit) => Math.exp(logit - Math.max(...logits)));
    const headings = odds.flatMap((own, bin) => {
      const [before, after] = [odds.at(bin - 1) ?? 0, odds[(bin + 1) % HEADING_BINS]];
      if (own < before || own < after) return [];
      const turns = (bin + (after - before) / (before + own + after)) / HEADING_BINS;
      return [{ headingRad: facingSensorRad(sighting.centreM) + 2 * Math.PI * turns, odds: own }];
    });
    const [armSpreadRad, logBmi] = Object.values(TRAITS).map(
      ([usual, spread], index) => usual + spread * clamp(outputs[HEADING_BINS + index], -3, 3),
    );
    return { headings: headings.sort((a, b) => b.odds - a.odds), armSpreadRad, logBmi };
  };
