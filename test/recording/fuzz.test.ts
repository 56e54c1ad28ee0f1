// Whatever a file holds, it is read or refused with an InputError: no crash, no hang, no unbounded allocation.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { McapWriter, TempBuffer } from '@mcap/core';
import { encode } from 'cbor-x';
import fc from 'fast-check';
import { encode as encodePng } from 'fast-png';
import { expect, test } from 'vitest';
import { KINECT_V2_LENS, resizeLens } from '../../calibration/lens.ts';
import { InputError } from '../../models/input-error.ts';
import { seededRandom } from '../../models/math/random.ts';
import { readCalibration } from '../../server/formats/calibration-file.ts';
import { stepsOf } from '../../server/recording/depth-steps.ts';
import { writeMcap } from '../../server/recording/mcap-writer.ts';
import { openRecording } from '../../server/recording/open-recording.ts';
import { recoverMcap } from '../../server/recording/recover.ts';
import { surveyFloor } from '../../server/recording/survey-floor.ts';
import { scanSource } from '../../server/scan/scan-source.ts';
import { ScanWorker } from '../../server/scan/scan-worker.ts';
import { inRealTime } from '../../server/sensors/frame-source.ts';
import { simulate } from '../../server/sensors/simulator/simulator.ts';
import { scratchFolder } from '../support/cli.ts';
import { junk, spoiltBytes, withJunk } from '../support/spoil.ts';

const lens = resizeLens(KINECT_V2_LENS, 0.16);
const depthMm = Uint16Array.from({ length: lens.width * lens.height }, (_, pixel) => 500 + ((pixel * 7) % 3001));
const MOUNT = { heightM: 1.1, pitchDownDeg: 5, rollDeg: 0 };
const PLACEMENT = { zone: { xM: 0, zM: -2.3, radiusM: 0.8 }, depthOffsetMm: 4 };
const skeletons = [{ id: '1', jointsM: new Float32Array(75), states: new Uint8Array(25) }];

const orRefused = (work) => work.catch((error) => (error instanceof InputError ? undefined : Promise.reject(error)));

async function readAll(path) {
  const source = await openRecording(path);
  const frames = [];
  try {
    for await (const frame of source.frames()) frames.push(frame);
  } finally {
    await source.close();
  }
  for (const frame of frames) expect(frame.depthMm).toHaveLength(source.setup.lens.width * source.setup.lens.height);
  return frames;
}

const isUnchanged = (frame) => Buffer.from(depthMm.buffer).equals(Buffer.from(frame.depthMm.slice().buffer));

/** A sound container round any messages. */
async function mcapOf(messages, options = {}) {
  const writable = new TempBuffer();
  const writer = new McapWriter({ writable, ...options });
  await writer.start({ profile: 'fitkiosk', library: '' });
  for (const [topic, value, logTime = 0n] of messages) {
    const channelId = await writer.registerChannel({
      topic,
      schemaId: 0,
      messageEncoding: 'cbor',
      metadata: new Map(),
    });
    await writer.addMessage({ channelId, sequence: 0, logTime, publishTime: logTime, data: encode(value) });
  }
  await writer.end();
  const path = join(scratchFolder(), 'a.mcap');
  writeFileSync(path, writable.get());
  return path;
}
const SETUP = { formatVersion: 1, lens, isStills: false, mount: MOUNT, ...PLACEMENT, emptyRoomMm: depthMm };

function depthFolder() {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'depth'));
  const png = Buffer.from(encodePng({ ...lens, data: depthMm, depth: 16, channels: 1 }));
  const [picturePath, sensorPath] = [join(folder, 'depth', '1.png'), join(folder, 'sensor.json')];
  writeFileSync(picturePath, png);
  writeFileSync(sensorPath, JSON.stringify(lens));
  return { folder, png, picturePath, sensorPath };
}

test('a spoilt MCAP file gives its true frames or is refused (seed 1)', async () => {
  const path = join(scratchFolder(), 'a.mcap');
  await writeMcap(
    path,
    SETUP,
    [0, 0.1, 0.2].map((timeS) => ({ timeS, depthMm, skeletons })),
  );
  expect((await readAll(path)).filter(isUnchanged)).toHaveLength(3);
  for (const bytes of fc.sample(spoiltBytes(readFileSync(path)), { seed: 1, numRuns: 300 })) {
    writeFileSync(path, bytes);
    const frames = await orRefused(readAll(path));
    if (frames) expect(frames.filter(isUnchanged)).toHaveLength(3);
  }
});

test('a sound MCAP file with any messages is read, recovered or refused (seed 2)', async () => {
  const messages = {
    '/setup': SETUP,
    '/answers': { clothing: 'street', weightKg: 70 },
    '/frames': { depthSteps: stepsOf(depthMm), skeletons },
  };
  let readCount = 0;
  for (const spoilt of fc.sample(withJunk(messages), { seed: 2, numRuns: 150 })) {
    const path = await mcapOf(Object.entries(spoilt));
    if (await orRefused(readAll(path))) readCount++;
    if (await orRefused(recoverMcap(path, `${path}.out`))) await readAll(`${path}.out`);
  }
  expect(readCount).toBeGreaterThan(5);
});

test('an MCAP file past a limit is refused by name', async () => {
  const frame = (more, logTime) => ['/frames', { depthSteps: stepsOf(depthMm), skeletons, ...more }, logTime];
  const read = async (frames, options) => readAll(await mcapOf([['/setup', SETUP], ...frames], options));
  await expect(read([frame({ skeletons: Array(2e6).fill(0) })])).rejects.toThrow(/is not valid\. skeletons: Too big/);
  await expect(read([frame({ more: new Uint8Array(9e6) })])).rejects.toThrow(/limit of 8 MB/);
  await expect(read([frame({}, 9n), frame({}, 1n)], { chunkSize: 100 })).rejects.toThrow(/out of order/);
  const path = await mcapOf([['/setup', SETUP]]);
  const bytes = readFileSync(path);
  bytes.writeBigUInt64LE(2n ** 31n, 9);
  writeFileSync(path, bytes);
  await expect(readAll(path)).rejects.toThrow(/limit of 64 MB/);
});

test('a replay does not wait out a gap of years', async () => {
  const timesS = [];
  for await (const { timeS } of inRealTime([{ timeS: 0 }, { timeS: 1e6 }, { timeS: 1e8 }])) timesS.push(timeS);
  expect(timesS).toHaveLength(3);
});

test('a spoilt depth folder gives its true picture or is refused (seed 3)', async () => {
  const { folder, png, picturePath, sensorPath } = depthFolder();
  expect((await readAll(folder)).map(isUnchanged)).toEqual([true]);
  for (const bytes of fc.sample(spoiltBytes(png), { seed: 3, numRuns: 300 })) {
    writeFileSync(picturePath, bytes);
    expect(((await orRefused(readAll(folder))) ?? []).every(isUnchanged)).toBe(true);
  }
  writeFileSync(picturePath, png);
  const texts = fc.oneof(
    fc.oneof(junk, withJunk({ ...lens, fps: 30 })).map((value) => String(JSON.stringify(value))),
    spoiltBytes(readFileSync(sensorPath)),
  );
  for (const text of fc.sample(texts, { seed: 3, numRuns: 300 })) {
    writeFileSync(sensorPath, text);
    await orRefused(readAll(folder));
  }
});

test('a small picture that unpacks to more than its size is refused', async () => {
  const { folder, png, picturePath } = depthFolder();
  const bomb = deflateSync(Buffer.alloc(2 ** 25));
  const lead = Buffer.from('....IDAT');
  lead.writeUInt32BE(bomb.length);
  writeFileSync(picturePath, Buffer.concat([png.subarray(0, 33), lead, bomb, Buffer.alloc(4), png.subarray(-12)]));
  await expect(readAll(folder)).rejects.toThrow(/1\.png is cut off or damaged/);
});

test('any calibration file gives finite numbers or is refused (seed 4)', async () => {
  const path = join(scratchFolder(), 'calibration.json');
  const file = { formatVersion: 1, ...MOUNT, ...PLACEMENT };
  const texts = fc.oneof(
    fc.oneof(junk, withJunk(file)).map((value) => String(JSON.stringify(value))),
    spoiltBytes(Buffer.from(JSON.stringify(file))),
  );
  const numbers = [];
  for (const text of fc.sample(texts, { seed: 4, numRuns: 400 })) {
    writeFileSync(path, text);
    const { mount, zone, depthOffsetMm = 0 } = (await orRefused(readCalibration(path))) ?? {};
    if (mount) numbers.push(...Object.values({ ...mount, ...zone }), depthOffsetMm);
  }
  expect(numbers.length).toBeGreaterThan(20);
  expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
});

test('a recording that is well formed but makes no sense gives finite numbers or is refused (seed 5)', async () => {
  const random = seededRandom(5);
  const pick = (...choices) => choices[Math.floor(random.between(0, choices.length))];
  const source = simulate({ seed: 3, stills: 8, lens: resizeLens(KINECT_V2_LENS, 0.4) });
  const sane = source.setup.lens;
  const frames = [];
  for await (const frame of source.frames()) frames.push(frame);
  const depths = [() => 0, () => 65_535, () => 2000, (mm) => mm / 10, (mm) => 1.5 * mm, (mm) => 0.6 * mm];
  depths.push(
    (mm) => mm + random.between(0, 60),
    (mm) => (random.between(0, 1) < 0.5 ? mm : 0),
  );
  const lenses = [
    { k1: 2 },
    { k1: -2, k3: -2 },
    { fx: 40, fy: 40 },
    { fx: 5000 },
    { fx: 0.7 * sane.fx },
    { cy: 0.26 * sane.height },
  ];
  const mounts = [
    { heightM: 3, pitchDownDeg: -45, rollDeg: 45 },
    { ...MOUNT, heightM: 0.3 },
    { ...MOUNT, heightM: 1.8 },
  ];
  // Most of each recording stays sane, so that the fault reaches the fit.
  const sometimes = (...choices) => (random.between(0, 1) < 0.25 ? pick(...choices) : undefined);
  let measuredCount = 0;
  const worker = new ScanWorker();
  try {
    for (let run = 0; run < 16; run++) {
      const spoil = sometimes(...depths) ?? ((mm) => mm);
      const spoilt = {
        ...source,
        setup: {
          lens: { ...sane, ...sometimes(...lenses) },
          isStills: sometimes(false) ?? true,
          mount: sometimes(...mounts),
          depthOffsetMm: sometimes(-200, 200),
          emptyRoomMm: sometimes(source.setup.emptyRoomMm.map(pick(...depths))),
        },
        async *frames() {
          for (const frame of frames) yield { ...frame, depthMm: frame.depthMm.map(spoil) };
        },
      };
      const floor = await orRefused(surveyFloor(spoilt));
      const { measurements = {} } = (await orRefused(scanSource(worker, spoilt)))?.avatar ?? {};
      if (measurements.stature) measuredCount++;
      const numbers = [...Object.values(floor ?? {}), ...Object.values(measurements).map(({ valueMm }) => valueMm)];
      expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
    }
  } finally {
    await worker.close();
  }
  expect(measuredCount).toBeGreaterThan(2);
});
