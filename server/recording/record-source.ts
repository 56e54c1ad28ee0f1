import { InputError } from '../../models/input-error.ts';
import type { Placement, Setup } from '../sensors/frame-source.ts';
import { Station } from '../sensors/station.ts';
import { UsbDevices } from '../sensors/usb/usb-devices.ts';
import { RecordingWriter } from './mcap-writer.ts';

export interface RecordOptions {
  seconds: number;
  placement?: Placement;
  /** Ends the recording early, and properly. */
  signal: AbortSignal;
  onProgress(share: number): void;
}

/** Records any source. If a live sensor fails, what came before is kept and the fault is thrown. */
export async function recordSource(
  source: string,
  path: string,
  { seconds, placement, signal, onProgress }: RecordOptions,
): Promise<{ frames: number; durationS: number }> {
  const station = await Station.open(source);
  const usb = station.isLive ? new UsbDevices() : undefined;
  const failing = new AbortController();
  station.on('notice', () => station.fault && failing.abort());
  const result = { frames: 0, durationS: 0 };
  let writer: RecordingWriter | undefined;
  let written: Setup | undefined;
  let firstS: number | undefined;
  let weightKg: number | undefined;
  try {
    for await (const frame of station.frames(undefined, AbortSignal.any([signal, failing.signal]))) {
      firstS ??= frame.timeS;
      if (frame.timeS - firstS >= seconds) break;
      // A Kinect's own lens is learnt only once someone has stepped in.
      const { setup } = station;
      if (!writer) writer = await RecordingWriter.create(path, { ...setup, ...placement });
      else if (setup !== written) await writer.addSetup({ ...setup, ...placement });
      written = setup;
      if (usb?.weightKg && usb.weightKg !== weightKg) {
        weightKg = usb.weightKg;
        await writer.addAnswers({ weightKg });
      }
      await writer.addFrame(frame);
      result.frames++;
      result.durationS = frame.timeS - firstS;
      onProgress(result.durationS / Math.min(seconds, station.durationS ?? seconds));
    }
  } finally {
    await Promise.all([writer?.close(), station.close(), usb?.close()]);
  }
  if (station.fault)
    throw new InputError(writer ? `${station.fault} The first ${result.frames} frames are in ${path}.` : station.fault);
  if (!writer) throw new InputError('No frame came, so nothing was recorded.');
  return result;
}
