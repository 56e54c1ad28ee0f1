import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fitBall } from '../../calibration/depth-offset.ts';
import { recoverLens } from '../../calibration/recover-lens.ts';
import { RoomCheck } from '../../calibration/room-check.ts';
import { seededRandom } from '../../models/math/random.ts';
import { openRecording } from '../../server/recording/open-recording.ts';
import { surveyFloor, surveyRoom } from '../../server/recording/survey-floor.ts';
import type { Suite } from '../support/figures.ts';
import { keptRoom } from '../support/kept-room.ts';
import { ballOnStool, meanOf, pillar, room, UNIT_LENS } from '../support/rooms.ts';

const worst = (values) => Math.max(...values.map(Math.abs));
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function drawRooms(count) {
  const random = seededRandom(7);
  return Array.from({ length: count }, (_, seed) => ({
    seed,
    wallM: random.between(3.3, 5.2),
    mount: { heightM: random.between(0.9, 1.4), pitchDownDeg: random.between(2, 12), rollDeg: random.between(-2, 2) },
  }));
}

function reportMounts(report, name, pairs) {
  const errors = (key) => pairs.map(([found, truth]) => found[key] - truth[key]);
  report({
    name: `${name}: worst height of ${pairs.length}`,
    value: 1000 * worst(errors('heightM')),
    unit: 'mm',
    atMost: 3,
  });
  report({
    name: `${name}: worst pitch or roll`,
    value: worst([...errors('pitchDownDeg'), ...errors('rollDeg')]),
    unit: '°',
    atMost: 0.15,
  });
}

/** MOUNT_SETS lists folders, parted by commas, each with `scans/NAME/` and a `mount` in `truth/NAME.json`. */
async function mounts(report) {
  const simulated = [];
  for (const options of drawRooms(12))
    simulated.push([
      await surveyFloor({ setup: { lens: UNIT_LENS, emptyRoomMm: meanOf(room(options)) } }),
      options.mount,
    ]);
  reportMounts(report, 'calibrate, our simulator', simulated);
  const given = [];
  for (const set of process.env.MOUNT_SETS?.split(',') ?? []) {
    for (const name of readdirSync(join(set, 'scans'))) {
      const truth = join(set, 'truth', `${name}.json`);
      if (existsSync(truth))
        given.push([await surveyFloor(await openRecording(join(set, 'scans', name))), readJson(truth).mount]);
    }
  }
  if (given.length > 0) reportMounts(report, 'calibrate, MOUNT_SETS', given);
}

function knocks(report) {
  const timesS = drawRooms(12).map((options, index) => {
    const { keeper, watch } = keptRoom(options);
    const [{ mount }, angle] = [options, (index * Math.PI) / 6];
    const knocked = {
      ...mount,
      pitchDownDeg: mount.pitchDownDeg + 0.5 * Math.cos(angle),
      rollDeg: mount.rollDeg + 0.5 * Math.sin(angle),
    };
    const things = [pillar(0, -2.3)];
    const isFalseAlarm = watch({ things }, 5, () => keeper.hasMoved) < Infinity;
    return isFalseAlarm ? Infinity : watch({ things, mount: knocked }, 10, () => keeper.hasMoved);
  });
  report({
    name: 'a 0.5° knock in mid-scan is noticed, simulated: worst of 12',
    value: worst(timesS),
    unit: 's',
    atMost: 5,
  });
}

function offsets(report) {
  const errorsMm = drawRooms(12).map((options, index) => {
    const girthMm = [690, 750, 1700][index % 3];
    const seen = (things) => meanOf(room({ ...options, offsetMm: 20, things }), 20);
    return (
      fitBall(UNIT_LENS, seen([]), seen(ballOnStool(girthMm, 0.03 * index - 0.2, -1 - 0.03 * index)), girthMm)
        .depthOffsetMm - 20
    );
  });
  report({
    name: 'a depth offset of 20 mm, simulated: worst error of 12',
    value: worst(errorsMm),
    unit: 'mm',
    atMost: 2,
  });
}

function realLens(report, data) {
  const bodies = readJson(join(data, 'kinect', 'skeleton-kinect2-format', 'recorded_skeleton.json'));
  // In runs of 30 frames, as the capture program takes them.
  const lenses = Array.from({ length: Math.floor(bodies.length / 30) }, (_, run) =>
    recoverLens(bodies.slice(30 * run, 30 * run + 30).flatMap(({ joints }) => joints)),
  );
  const errors = (keys) => lenses.flatMap((lens) => keys.map((key) => lens?.[key] - UNIT_LENS[key]));
  report({
    name: 'lens from real skeletons: worst f, cx or cy',
    value: worst(errors(['fx', 'cx', 'cy'])),
    unit: 'px',
    atMost: 0.001,
  });
  report({
    name: 'lens from real skeletons: worst k1, k2 or k3',
    value: worst(errors(['k1', 'k2', 'k3'])),
    atMost: 0.001,
  });
}

async function realRoom(report, data) {
  const source = await openRecording(join(data, 'kinect', 'turning-person'));
  const { heightM, pitchDownDeg } = await surveyFloor(source);
  report({ name: 'real frames: height (no truth; others estimate 1.27)', value: heightM, unit: 'm' });
  report({ name: 'real frames: pitch (no truth; others estimate 9.1)', value: pitchDownDeg, unit: '°' });
  const check = new RoomCheck(source.setup.lens, await surveyRoom(source));
  const changes = [];
  for await (const { depthMm } of source.frames()) changes.push(check.compare(depthMm));
  report({
    name: 'real frames: worst turn of a sensor that stood still',
    value: worst(changes.map(({ turnDeg }) => turnDeg)),
    unit: '°',
    atMost: 0.3,
  });
  report({
    name: 'real frames: worst shift',
    value: worst(changes.map(({ shiftMm }) => shiftMm)),
    unit: 'mm',
    atMost: 20,
  });
  report({ name: 'real frames: worst drift', value: worst(changes.map(({ driftMm }) => driftMm)), unit: 'mm' });
}

export default (async (report, data) => {
  for (const part of [realLens, realRoom, mounts, knocks, offsets]) await part(report, data);
}) satisfies Suite;
