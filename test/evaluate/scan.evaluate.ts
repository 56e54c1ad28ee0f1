// The scan's accuracy on our own simulator, and on one real person. docs/accuracy.md explains each figure.
import { join } from 'node:path';
import { entered, evidenceOf } from '../../models/body/avatar.ts';
import fitted from '../../models/body/population.fitted.json' with { type: 'json' };
import { infer } from '../../models/body/population.ts';
import { convertAnsur } from '../../models/body/survey-columns.ts';
import { seededRandom } from '../../models/math/random.ts';
import { mean, quantile, wrapAngle } from '../../models/math/scalar.ts';
import { isHeldOut, readAnsur } from '../../server/build/surveys.ts';
import { loadBodyModel } from '../../server/load-model.ts';
import { openRecording } from '../../server/recording/open-recording.ts';
import { cadence } from '../../server/scan/cadence.ts';
import { loadNetwork } from '../../server/scan/guess/load-network.ts';
import { ScanPipeline } from '../../server/scan/pipeline.ts';
import { Watcher } from '../../server/scan/watcher.ts';
import { SCENES } from '../../server/sensors/simulator/scenes.ts';
import { simulate } from '../../server/sensors/simulator/simulator.ts';
import type { Suite } from '../support/figures.ts';
import { scanFrames, scanSimulation } from '../support/scans.ts';

const FIRST_SEED = 5000;
const GIRTHS = ['chestGirth', 'waistGirth', 'hipGirth'];
/** The mean error of a guess from sex, stature and weight, in ANSUR II. */
const GUESS_MM = {
  shoulderHeight: 11,
  shoulderBreadth: 11,
  hipHeight: 20,
  kneeHeight: 12,
  ankleHeight: 4,
  upperArmLength: 8,
  forearmLength: 9,
  handLength: 6,
  handBreadth: 3,
};
const MUST_BE_SCANNED = [
  'shoulderBreadth',
  'hipHeight',
  'kneeHeight',
  'upperArmLength',
  'forearmLength',
  'sleeveLength',
];

const meanSize = (values: number[]) => mean(values.map(Math.abs));
const shareOf = (rows, isCounted) => (100 * rows.filter(isCounted).length) / rows.length;
const isCovered = ({ errorMm, plusMinusMm }) => Math.abs(errorMm) <= plusMinusMm;

async function collect(frames) {
  const all = [];
  for await (const frame of frames) all.push(frame);
  return all;
}

function heldOutPeople(dataFolder: string, count: number) {
  return (['female', 'male'] as const).flatMap((sex) =>
    readAnsur(dataFolder, sex)
      .filter((_, row) => isHeldOut(row))
      .slice(0, count / 2)
      .map(({ traits }) => {
        const { weightKg, ...lengthsMm } = convertAnsur(traits, fitted.conversions[sex]);
        return {
          sex,
          weightKg,
          known: Object.fromEntries(Object.entries(lengthsMm).map(([key, mm]) => [key, entered(mm)])),
        };
      }),
  );
}

function sleeveGuessMm(dataFolder: string) {
  const { population } = loadBodyModel();
  return meanSize(
    heldOutPeople(dataFolder, 600).map(
      ({ sex, weightKg, known: { stature, sleeveLength } }) =>
        infer(population, evidenceOf({ weightKg, known: { stature } }), sex).estimates.sleeveLength.value -
        sleeveLength.valueMm,
    ),
  );
}

async function landmarks(report, pipeline, dataFolder) {
  const scans = [];
  for (const [index, person] of heldOutPeople(dataFolder, 24).entries())
    scans.push(
      await scanSimulation(pipeline, { seed: FIRST_SEED + index, fps: 4, person, hairM: 0.005 + 0.001 * index }),
    );
  const rows = scans.flatMap((scan) => scan.rows);
  for (const [key, guessMm] of Object.entries({ ...GUESS_MM, sleeveLength: sleeveGuessMm(dataFolder) })) {
    const own = rows.filter((row) => row.key === key);
    const scanned = own.filter(({ source }) => source === 'scanned');
    const atLeast = MUST_BE_SCANNED.includes(key) ? 100 : undefined;
    report({ name: `${key}: marked scanned`, value: (100 * scanned.length) / scans.length, unit: '%', atLeast });
    if (scanned.length > 0)
      report({
        name: `${key}: mean error`,
        value: meanSize(scanned.map((row) => row.errorMm)),
        unit: 'mm',
        atMost: 0.7 * guessMm,
        peer: { name: 'guess', value: guessMm },
      });
  }
  for (const key of ['stature', ...GIRTHS])
    report({ name: `${key}: mean error`, value: meanSize(scans.map((scan) => scan.errorsMm[key])), unit: 'mm' });
  report({
    name: 'values within their 90% range',
    value: shareOf(rows, isCovered),
    unit: '%',
    atLeast: 82,
    atMost: 97,
  });
}

async function streetClothes(report, pipeline) {
  const scans = [];
  for (let person = 0; person < 12; person++)
    scans.push(await scanSimulation(pipeline, { seed: FIRST_SEED + 50 + person, fps: 4, ...SCENES.street }));
  for (const key of ['stature', ...GIRTHS])
    report({
      name: `street clothes and shoes, ${key}: mean error`,
      value: meanSize(scans.map((scan) => scan.errorsMm[key])),
      unit: 'mm',
    });
  report({
    name: 'street clothes: values within their range',
    value: shareOf(
      scans.flatMap((scan) => scan.rows),
      isCovered,
    ),
    unit: '%',
    atLeast: 82,
  });
}

async function repeatability(report, pipeline) {
  const variances = GIRTHS.map(() => []);
  for (let person = 0; person < 4; person++) {
    const takes = [];
    for (let take = 0; take < 5; take++)
      takes.push(await scanSimulation(pipeline, { seed: FIRST_SEED + 100 + person, take, fps: 4 }));
    GIRTHS.forEach((key, index) => {
      const errorsMm = takes.map((scan) => scan.errorsMm[key]);
      variances[index].push((5 / 4) * mean(errorsMm.map((errorMm) => (errorMm - mean(errorsMm)) ** 2)));
    });
  }
  for (const [index, key] of GIRTHS.entries())
    report({
      name: `${key}: standard deviation over five takes`,
      value: Math.sqrt(mean(variances[index])),
      unit: 'mm',
      atMost: 3,
    });
}

async function droppedFrames(report, pipeline) {
  const shiftsMm = [];
  for (let person = 0; person < 3; person++) {
    const source = simulate({ seed: FIRST_SEED + 150 + person, fps: 10 });
    const frames = await collect(source.frames(cadence()));
    const random = seededRandom(person);
    const [all, most] = [
      await scanFrames(pipeline, source.setup, frames),
      await scanFrames(
        pipeline,
        source.setup,
        frames.filter(() => random.next() > 0.2),
      ),
    ].map(({ result }) => result.avatar.measurements);
    shiftsMm.push(...['stature', ...GIRTHS].map((key) => Math.abs(all[key].valueMm - most[key].valueMm)));
  }
  report({ name: 'largest change when a fifth of the frames are dropped', value: Math.max(...shiftsMm), unit: 'mm' });
}

async function withAndWithout(report, network) {
  const missesDeg = [];
  const sides = [network, undefined].map((each) => ({ pipeline: new ScanPipeline(each), errorsMm: [], tookMs: 0 }));
  for (let person = 0; person < 8; person++) {
    const source = simulate({
      seed: FIRST_SEED + 200 + person,
      stills: 8,
      armSpreadDeg: 10 + 4 * person,
      ...SCENES.street,
    });
    const frames = (await collect(source.frames())).map((frame) => ({ ...frame, skeletons: [] }));
    const watcher = new Watcher(source.setup);
    for (const frame of frames)
      missesDeg.push(
        (180 / Math.PI) *
          Math.abs(
            wrapAngle(network(watcher.look(frame)).headings[0].headingRad - source.truth.headingRadAt(frame.timeS)),
          ),
      );
    for (const side of sides) {
      const { result } = await scanFrames(side.pipeline, source.setup, frames, true);
      side.tookMs += result.review.timingsMs.track / 8;
      side.errorsMm.push(
        ...GIRTHS.map((key) => result.avatar.measurements[key].valueMm - source.truth.avatar.measurements[key].valueMm),
      );
    }
  }
  const [using, without] = sides;
  report({ name: "network's heading: median error", value: quantile(missesDeg, 0.5), unit: '°' });
  report({ name: "network's heading: within 30°", value: shareOf(missesDeg, (missDeg) => missDeg < 30), unit: '%' });
  report({
    name: '8 stills, no skeleton: mean girth error',
    value: meanSize(using.errorsMm),
    unit: 'mm',
    peer: { name: 'no network', value: meanSize(without.errorsMm) },
  });
  report({
    name: '8 stills, no skeleton: tracking',
    value: using.tookMs,
    unit: 'ms',
    peer: { name: 'no network', value: without.tookMs },
  });
}

async function realPerson(report, pipeline, dataFolder) {
  const source = await openRecording(join(dataFolder, 'kinect', 'turning-person'));
  const frames = await collect(source.frames());
  const scan = async (isKept) =>
    (
      await scanFrames(
        pipeline,
        source.setup,
        frames.filter((_, index) => isKept(index)),
        true,
      )
    ).result;
  const [{ review }, odd, even] = [
    await scan(() => true),
    await scan((index) => index % 2),
    await scan((index) => 1 - (index % 2)),
  ];
  report({ name: 'real person: frames fitted', value: review.keyframes.length });
  report({
    name: 'real person: median residual of the worst frame',
    value: Math.max(...review.keyframes.map((keyframe) => keyframe.medianMm)),
    unit: 'mm',
    atMost: 6,
  });
  for (const key of ['stature', ...GIRTHS]) {
    const value = Math.abs(odd.avatar.measurements[key].valueMm - even.avatar.measurements[key].valueMm);
    report({
      name: `real person, ${key}: odd against even frames`,
      value,
      unit: 'mm',
      atMost: key === 'stature' ? 10 : 25,
    });
  }
}

export default (async (report, dataFolder) => {
  const network = await loadNetwork();
  const pipeline = new ScanPipeline(network);
  await realPerson(report, pipeline, dataFolder);
  await landmarks(report, pipeline, dataFolder);
  await streetClothes(report, pipeline);
  await repeatability(report, pipeline);
  await droppedFrames(report, pipeline);
  await withAndWithout(report, network);
}) satisfies Suite;
