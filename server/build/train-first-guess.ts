// Trains the scan's first-guess network on our own simulator, and writes its weights. `npm run fit:first-guess`.
import { writeFile } from 'node:fs/promises';
import * as tf from '@tensorflow/tfjs-core';
import { initializers, layers, sequential } from '@tensorflow/tfjs-layers';
import { KINECT_V2_LENS, resizeLens } from '../../calibration/lens.ts';
import { type Random, seededRandom } from '../../models/math/random.ts';
import { RADIANS_PER_DEGREE, wrapAngle } from '../../models/math/scalar.ts';
import { packagePath } from '../paths.ts';
import { type StoredTensor, useBackend } from '../scan/guess/load-network.ts';
import { HEADING_BINS, LAYER_SIZES, TRAITS } from '../scan/guess/network.ts';
import { facingSensorRad, RELIEF_SIZE, reliefOf } from '../scan/guess/relief.ts';
import { Watcher } from '../scan/watcher.ts';
import { simulate } from '../sensors/simulator/simulator.ts';

interface Example {
  relief: Float32Array;
  /** The share of belief for each heading, then the traits. */
  wanted: number[];
}

/** No test or evaluation uses seeds this high. */
const FIRST_SEED = 1_000_000;
const [PEOPLE, STILLS, EPOCHS, BATCH] = [420, 17, 14, 64];
const LEARNING_RATE = 0.002;
/** Real sensors lose patches, and real clothes bulge, in ways that the simulator does not show. */
const [DROPPED_SHARE, JITTER] = [0.15, 0.15];

async function photograph(seed: number, random: Random): Promise<Example[]> {
  const pick = <T>(...choices: T[]): T => choices[Math.floor(random.between(0, choices.length))];
  const armSpreadDeg = random.between(4, 48);
  const { setup, truth, frames } = simulate({
    seed,
    stills: STILLS,
    lens: resizeLens(KINECT_V2_LENS, pick(0.5, 0.625, 0.75)),
    wallM: 6,
    armSpreadDeg,
    clothing: pick('fitted', 'street'),
    shoes: pick('none', 'flat', 'flat', 'heels'),
    extra: pick(undefined, undefined, undefined, undefined, undefined, 'skirt', 'coat'),
    hairM: pick(0, 0.015, 0.03, 0.05),
    isChild: random.next() < 0.1,
  });
  const bmi = (truth.person.weightKg ?? 0) / (truth.avatar.measurements.stature.valueMm / 1000) ** 2;
  const traits = [armSpreadDeg * RADIANS_PER_DEGREE, Math.log(bmi)];
  const scaled = Object.values(TRAITS).map(([usual, spread], index) => (traits[index] - usual) / spread);
  const watcher = new Watcher({ ...setup, mount: truth.mount });
  const examples: Example[] = [];
  for await (const frame of frames()) {
    const sighting = watcher.look(frame);
    if (!sighting || sighting.fault) continue;
    for (const hand of [1, -1] as const) {
      const headingRad = hand * (truth.headingRadAt(frame.timeS) - facingSensorRad(sighting.centreM));
      const binsOff = (bin: number): number =>
        (Math.abs(wrapAngle(headingRad - (2 * Math.PI * bin) / HEADING_BINS)) * HEADING_BINS) / (2 * Math.PI);
      const beliefs = Array.from({ length: HEADING_BINS }, (_, bin) => Math.max(0, 1 - binsOff(bin)));
      examples.push({ relief: reliefOf(sighting, hand), wanted: [...beliefs, ...scaled] });
    }
  }
  return examples;
}

const roughen = (relief: Float32Array, random: Random): Float32Array =>
  relief.map((value) =>
    value === 0 || random.next() < DROPPED_SHARE ? 0 : (value + random.between(-JITTER, JITTER)) / (1 - DROPPED_SHARE),
  );

function lossOf(wanted: tf.Tensor, outputs: tf.Tensor): tf.Tensor {
  const [[beliefs, wantedTraits], [logits, traits]] = [wanted, outputs].map((each) =>
    tf.split(each, [HEADING_BINS, -1], 1),
  );
  return tf.add(tf.losses.softmaxCrossEntropy(beliefs, logits), tf.losses.meanSquaredError(wantedTraits, traits));
}

function store(tensor: tf.Tensor): StoredTensor {
  const values = Array.from(tensor.dataSync());
  const step = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / 127;
  const steps = Int8Array.from(values, (value) => Math.round(value / step));
  return { shape: tensor.shape, step, bytes: Buffer.from(steps.buffer).toString('base64') };
}

await useBackend();
const random = seededRandom(FIRST_SEED);
const examples: Example[] = [];
for (let person = 0; person < PEOPLE; person++) {
  examples.push(...(await photograph(FIRST_SEED + person, random)));
  if (person % 20 === 0) console.log(`${examples.length} frames of ${person + 1} people`);
}

const dense = LAYER_SIZES.slice(1).map((units, index) =>
  layers.dense({
    units,
    activation: index < LAYER_SIZES.length - 2 ? 'relu' : 'linear',
    kernelInitializer: initializers.heNormal({ seed: index + 1 }),
  }),
);
const model = sequential({ layers: [layers.inputLayer({ inputShape: [RELIEF_SIZE] }), ...dense] });
for (let epoch = 0; epoch < EPOCHS; epoch++) {
  const learningRate = (LEARNING_RATE * (1 + Math.cos((Math.PI * epoch) / EPOCHS))) / 2;
  model.compile({ optimizer: tf.train.adam(learningRate), loss: lossOf });
  const drawn = examples.map(() => examples[Math.floor(random.between(0, examples.length))]);
  const reliefs = new Float32Array(drawn.length * RELIEF_SIZE);
  for (const [row, { relief }] of drawn.entries()) reliefs.set(roughen(relief, random), row * RELIEF_SIZE);
  const [inputs, wanted] = [
    tf.tensor2d(reliefs, [drawn.length, RELIEF_SIZE]),
    tf.tensor2d(drawn.map((each) => each.wanted)),
  ];
  const { history } = await model.fit(inputs, wanted, { batchSize: BATCH, shuffle: false, verbose: 0 });
  tf.dispose([inputs, wanted]);
  console.log(`epoch ${epoch + 1}: loss ${Number(history.loss[0]).toFixed(3)}`);
}
await writeFile(
  packagePath('server', 'scan', 'guess', 'weights.fitted.json'),
  JSON.stringify({ layers: dense.map((layer) => layer.getWeights().map(store)) }),
);
