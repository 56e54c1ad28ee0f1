import { restPose } from '../../models/body/pose.ts';
import { distanceBetween } from '../../models/garments/cloth/weave.ts';
import { visibleOf } from '../../models/garments/covering.ts';
import { draw } from '../../models/garments/drawn.ts';
import { bundledGarment } from '../../models/garments/garment.ts';
import { Outfit } from '../../models/garments/outfit.ts';
import { STYLE_IDS } from '../../models/garments/styles.ts';
import { quantile } from '../../models/math/scalar.ts';
import { motionNamed } from '../../models/motion/library.ts';
import { loadTailor } from '../../server/garments/load-tailor.ts';
import { packagePath } from '../../server/paths.ts';
import { fitkiosk } from '../support/cli.ts';
import { medianMs, type Suite } from '../support/figures.ts';
import { joltCloth } from '../support/jolt-cloth.ts';
import { advisedGarment, wearerOf } from '../support/wearers.ts';

const FRAME_S = 1 / 60;

/** All that the page's worker does before it can show a change of clothes. */
function putOn(tailor, wearer, garments, earlier?) {
  const outfit = new Outfit(tailor, wearer, garments, earlier);
  visibleOf(outfit, wearer);
  outfit.advance(restPose(), 0);
  for (const worn of outfit.worn) draw(worn, false);
  return outfit;
}

/** The mean stretch of the threads, in per cent. */
function stretchOf({ restM, threads }, particlesM) {
  let [extraM, totalM] = [0, 0];
  for (let at = 0; at < threads.length; at += 2) {
    const restLengthM = distanceBetween(restM, threads[at], threads[at + 1]);
    extraM += Math.max(0, distanceBetween(particlesM, threads[at], threads[at + 1]) - restLengthM);
    totalM += restLengthM;
  }
  return (100 * extraM) / totalM;
}

/** Jolt gets the fewest iterations at which its cloth stretches no more than ours. */
async function againstJolt(report, tailor, style) {
  const garment = bundledGarment(style, 'M');
  const outfit = new Outfit(tailor, tailor.mannequinOf(garment), [garment]);
  const [worn] = outfit.worn;
  const oursMs = await medianMs(90, () => outfit.advance(restPose(), FRAME_S));
  const ours = stretchOf(worn.pattern, worn.cloth.positionsM());
  for (const iterations of [4, 6, 8, 10, 12, 14, 16, 20, 24, 32]) {
    const peer = joltCloth(worn, outfit.collider, iterations);
    const theirsMs = await medianMs(30, peer.step);
    const theirs = stretchOf(worn.pattern, peer.positionsM());
    peer.dispose();
    if (theirs > ours && iterations < 32) continue;
    const name = `Jolt, ${iterations} iterations`;
    report({ name: `${style}: mean stretch`, value: ours, unit: '%', peer: { name, value: theirs } });
    report({
      name: `${style}: step of ${worn.cloth.count} particles`,
      value: oursMs,
      unit: 'ms',
      peer: { name, value: theirsMs },
    });
    report({ name: `${style}: times as fast as Jolt`, value: theirsMs / oursMs, atLeast: 2 });
    const alone = joltCloth(worn, undefined, iterations);
    report({
      name: `${style}: times as fast as Jolt with no body to meet`,
      value: (await medianMs(60, alone.step)) / oursMs,
    });
    alone.dispose();
    return;
  }
}

export default (async (report) => {
  const tailor = loadTailor();
  const wearer = wearerOf('very heavy', 'female');
  const timesMs = [];
  for (const style of STYLE_IDS)
    timesMs.push(await medianMs(1, () => putOn(tailor, wearer, [advisedGarment(wearer, style)])));
  report({
    name: 'a new garment cut and draped, median of the styles',
    value: quantile(timesMs, 0.5),
    unit: 'ms',
    atMost: 500,
  });
  report({
    name: 'a new garment cut and draped, slowest and first',
    value: Math.max(...timesMs),
    unit: 'ms',
    atMost: 500,
  });

  const walk = motionNamed(wearer, 'walk');
  const poses = Array.from({ length: 180 }, (_, frame) => walk.poseAt(frame * FRAME_S));
  for (const styles of [
    ['jeans', 't-shirt'],
    ['trousers', 'shirt', 'jacket'],
  ]) {
    const inSize = (step) => styles.map((style, at) => advisedGarment(wearer, style, at === 1 ? step : 0));
    const outfit = putOn(tailor, wearer, inSize(0));
    const changeMs = await medianMs(1, () => putOn(tailor, wearer, inSize(1), outfit));
    report({ name: `${styles.join(', ')}: one in a new size`, value: changeMs, unit: 'ms', atMost: 500 });
    const frameMs = await medianMs(poses.length, (frame) => {
      outfit.advance(poses[frame], FRAME_S);
      for (const worn of outfit.worn) draw(worn, false);
    });
    report({ name: `${styles.join(', ')}: a frame of the walk, ready to draw`, value: frameMs, unit: 'ms', atMost: 8 });
  }

  for (const style of ['dress', 'jeans']) await againstJolt(report, tailor, style);
  const body = packagePath('test', 'support', 'body.json');
  report({
    name: 'fitkiosk tryon, whole process',
    value: await medianMs(3, () => fitkiosk('tryon', body, '--garment', 'shirt')),
    unit: 'ms',
  });
}) satisfies Suite;
