import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KINECT_V2_LENS, resizeLens } from '../../calibration/lens.ts';
import { InputError } from '../../models/input-error.ts';
import { packagePath } from '../../server/paths.ts';
import { readBridgeStream } from '../../server/sensors/live/bridge-stream.ts';
import { fitkioskJson, scratchFolder } from '../support/cli.ts';

const lens = { ...resizeLens(KINECT_V2_LENS, 0.16), width: 80, height: 64 };
const line = (value) => Buffer.from(`${JSON.stringify(value)}\r\n`);
const hello = line({ type: 'sensor', formatVersion: 1, name: '测试', lens });
const depthMm = Uint16Array.from({ length: 80 * 64 }, (_, pixel) => pixel);
const frame = Buffer.concat([line({ type: 'frame' }), Buffer.from(depthMm.buffer)]);
const stream = Buffer.concat([hello, frame, frame]);

async function read(...chunks) {
  const messages = [];
  for await (const message of readBridgeStream(chunks)) messages.push(message);
  return messages;
}

test('a stream reads the same however it is cut into chunks', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(stream.length)), async (cuts) => {
      const ends = [0, ...cuts.sort((a, b) => a - b), stream.length];
      const messages = await read(...ends.slice(1).map((end, index) => stream.subarray(ends[index], end)));
      expect(messages.map((message) => message.name ?? message.depthMm.join())).toEqual([
        '测试',
        depthMm.join(),
        depthMm.join(),
      ]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test.each([
  [[frame], /before its "sensor" line/],
  [[Buffer.from('Opening camera\n')], /not JSON.*standard error/],
  [[line({ type: 'sensor', formatVersion: 2, name: '', lens })], /newer fitkiosk/],
  [[line({ type: 'sensor', formatVersion: 1, name: '', lens: { ...lens, width: 1e6 } })], /lens\.width/],
  [[Buffer.alloc(70_000, 32)], /64 kB/],
])('a wrong stream is named (%#)', (chunks, message) => expect(read(...chunks)).rejects.toThrow(message));

test('a damaged stream is read or refused, never anything else', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.nat(hello.length + 30), fc.nat(255))), async (edits) => {
      const bytes = Buffer.from(stream);
      for (const [at, value] of edits) bytes[at] = value;
      await read(bytes).catch((error) => expect(error).toBeInstanceOf(InputError));
    }),
    { seed: 2, numRuns: 200 },
  );
});

test("the manual's example bridge can be recorded and calibrated", async () => {
  const folder = scratchFolder();
  const [program, out] = [join(folder, 'my bridge.mjs'), join(folder, 'a.mcap')];
  writeFileSync(program, readFileSync(packagePath('docs', 'bridge.md'), 'utf8').match(/```js\n(.*?)```/s)[1]);
  await fitkioskJson('record', out, '--source', `bridge:"${process.execPath}" "${program}"`, '--seconds', '0.5');
  const { heightM, pitchDownDeg } = await fitkioskJson('calibrate', out);
  expect(heightM).toBeCloseTo(1, 2);
  expect(pitchDownDeg).toBeCloseTo(0, 1);
});
