import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { RecordingWriter } from '../../server/recording/mcap-writer.ts';
import { Lookout } from '../../server/visit/lookout.ts';
import { scratchFolder } from '../support/cli.ts';

vi.mock('../../server/paths.ts', async (original) => ({
  ...(await original()),
  builtPath: () => new URL('../support/hanging-scan-thread.mjs', import.meta.url),
}));

/** On a recording of one frame, with the watchdog's clock in our hands. */
function open() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const lookout = new Lookout({
    isLive: false,
    setup: {},
    async *frames() {
      yield { timeS: 0, depthMm: new Uint16Array(1), skeletons: [] };
    },
    close: async () => {},
  });
  onTestFinished(() => lookout.close());
  const faults = [];
  lookout.on('broken', (error) => faults.push(error.message));
  async function scan(answers = {}, recordingPath = undefined) {
    lookout.begin(answers, recordingPath);
    await once(lookout, 'ended');
    return { result: lookout.finish() };
  }
  return { lookout, faults, scan };
}

test('a thread that hangs on a frame is stopped after two minutes, and a new one takes the next scan', async () => {
  const { lookout, faults, scan } = open();
  lookout.begin({ hangsOn: 'look' });
  await once(lookout, 'frame');
  vi.advanceTimersByTime(119_000);
  expect(vi.getTimerCount()).toBe(1);
  vi.advanceTimersByTime(1000);
  await once(lookout, 'ended');
  expect(await (await scan()).result).toBe('finish');
  expect(faults).toEqual(['The scan thread has stopped.']);
  expect(vi.getTimerCount()).toBe(0);
});

test('a fit that hangs fails, and the very next try works', async () => {
  const { faults, scan } = open();
  const { result } = await scan({ hangsOn: 'finish' });
  vi.advanceTimersByTime(120_000);
  await expect(result).rejects.toThrow('The scan thread has stopped.');
  expect(await (await scan()).result).toBe('finish');
  expect(faults).toEqual([]);
});

test('a recording that cannot be written is deleted, and the scan goes on', async () => {
  const { lookout, scan } = open();
  const path = join(scratchFolder(), 'visit.mcap');
  vi.spyOn(RecordingWriter.prototype, 'addFrame').mockRejectedValueOnce(new Error('no space left on device'));
  const fault = once(lookout, 'fault');
  expect(await (await scan({}, path)).result).toBe('finish');
  expect((await fault)[0].message).toMatch(/no space/);
  expect(existsSync(path)).toBe(false);
});
