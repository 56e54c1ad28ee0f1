// The method is in docs/motion.md.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../models/math/random.ts';
import { mean } from '../../models/math/scalar.ts';
import { retarget, retargetFrames } from '../../models/motion/capture/retarget.ts';
import { squat } from '../../models/motion/fit-checks.ts';
import { MOTION_NAMES, motionNamed } from '../../models/motion/library.ts';
import { SLIDERS } from '../../models/motion/names.ts';
import { physiqueOf } from '../../models/motion/physique.ts';
import { readClip } from '../../server/formats/animation-file.ts';
import type { Suite } from '../support/figures.ts';
import { keptVolumes } from '../support/limb-volume.ts';
import {
  footwork,
  groundOf,
  legAnglesDeg,
  PEOPLE,
  posesOf,
  randomBody,
  reductionOf,
  transitionOf,
} from '../support/motion.ts';

const BODIES = Number(process.env.BODIES ?? 100);
/** The random bodies take the clips in turn, this many each. */
const CLIPS_EACH = Number(process.env.CLIPS_EACH ?? 4);
const TRANSITIONS_EACH = 10;

/** Hip, knee and ankle in degrees, at even steps through the cycle. */
const readWinter = (folder) =>
  readFileSync(join(folder, 'gait', 'Winter_normal.csv'), 'utf8')
    .split('\n')
    .filter((line) => /^\d+,/.test(line))
    .map((line) => line.split(',').slice(4, 7).map(Number));

export default (async (report, folder) => {
  const winter = readWinter(folder);
  const names = readdirSync(join(folder, 'mocap')).filter((name) => name.endsWith('.bvh'));
  const clips = await Promise.all(
    names.map(async (name) => ({ name, performance: await readClip(join(folder, 'mocap', name)) })),
  );
  const random = seededRandom(6);
  const pick = (list) => list[Math.floor(random.next() * list.length)];

  const worst = new Map();
  const note = (name, value, where, limits) => {
    const known = worst.get(name)?.value;
    const isWorse = known === undefined || Number.isNaN(value) || ('atLeast' in limits ? value < known : value > known);
    if (isWorse) worst.set(name, { value, where, ...limits });
  };
  const noteFeet = (kind, where, { slideMm, sinkMm }) => {
    note(`${kind}: slide of a planted foot`, slideMm, where, { unit: 'mm', atMost: 5 });
    note(`${kind}: skin below the floor`, sinkMm, where, { unit: 'mm', atMost: 2 });
  };

  const extremes = Object.keys(PEOPLE);
  for (const who of [...extremes, ...Array(BODIES).keys()]) {
    const subject = PEOPLE[who]?.() ?? randomBody(who);
    const physique = physiqueOf(subject);
    const motions = new Map(MOTION_NAMES.map((name) => [name, motionNamed(subject, name)]));
    const sliders = Object.fromEntries(SLIDERS.map((slider) => [slider, random.between(-1, 1)]));
    motions.set('sliders', motionNamed(subject, 'walk', sliders));
    for (const [name, motion] of motions) {
      noteFeet('built in', `${who}, ${name}`, footwork(subject, posesOf(motion), groundOf(motion.prop)));
    }
    const { sinkMm } = footwork(subject, posesOf(squat(physique, false), 10));
    note('squat without base correction: skin below the floor', sinkMm, who, { unit: 'mm', atLeast: 2 });

    const angles = winter.map((_, at) =>
      legAnglesDeg(subject, motions.get('walk').poseAt((motions.get('walk').durationS * at) / (winter.length - 1))),
    );
    ['hip', 'knee', 'ankle'].forEach((joint, column) => {
      const rmsDeg = Math.sqrt(mean(angles.map((row, at) => (row[column] - winter[at][column]) ** 2)));
      note(`${joint} against Winter's curve, RMS`, rmsDeg, who, { unit: '°', atMost: 8 });
    });

    for (const [index, { name, performance }] of clips.entries()) {
      if (!extremes.includes(who) && (index + CLIPS_EACH * who) % clips.length >= CLIPS_EACH) continue;
      const where = `${who}, ${name.slice(0, -4)}`;
      motions.set(name, retarget(subject, performance));
      noteFeet('clips', where, footwork(subject, posesOf(motions.get(name))));
      const { droppedShare, missMm } = reductionOf(subject, retargetFrames(physique, performance));
      note('keys dropped', 100 * droppedShare, where, { unit: '%', atLeast: 85 });
      note('joint off after reduction', missMm, where, { unit: 'mm', atMost: 10 });
    }

    for (let count = 0; count < TRANSITIONS_EACH; count++) {
      const [from, to] = [pick([...motions.keys()]), pick([...motions.keys()])];
      const poses = transitionOf(subject, motions.get(from), motions.get(to), random.next());
      noteFeet('blends', `${who}, ${from.slice(0, 9)} to ${to.slice(0, 9)}`, footwork(subject, poses));
    }

    for (const { limb, trial, ours, linear } of keptVolumes(subject)) {
      note(`${limb} volume kept at a ${trial}`, 100 * ours, who, {
        unit: '%',
        atLeast: 95,
        peer: { name: 'linear skinning', value: 100 * linear },
      });
    }
  }
  console.log(`The worst of ${BODIES} random bodies and ${extremes.length} extremes, with ${clips.length} clips:`);
  for (const [name, { where, ...figure }] of worst) report({ name: `${name} (${where})`, ...figure });
}) satisfies Suite;
