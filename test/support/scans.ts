import { MEASUREMENT_KEYS } from '../../models/body/measurements.ts';
import { type Prompt, ScanRefused } from '../../server/scan/advice.ts';
import { cadence } from '../../server/scan/cadence.ts';
import type { ScanPipeline } from '../../server/scan/pipeline.ts';
import type { Frame, Setup } from '../../server/sensors/frame-source.ts';
import { type Simulation, simulate } from '../../server/sensors/simulator/simulator.ts';

/** Scans on this thread, to the end of the turn. Gives either the result or the refusal, and each prompt on the way. */
export async function scanFrames(
  pipeline: ScanPipeline,
  setup: Setup,
  frames: AsyncIterable<Frame> | Frame[],
  isReviewed = false,
) {
  pipeline.watch(setup);
  pipeline.begin(setup.answers ?? {});
  const prompts = new Set<Prompt>();
  for await (const frame of frames) {
    prompts.add(pipeline.look(frame).prompt);
    if (prompts.has('done')) break;
  }
  try {
    return { prompts, result: pipeline.finish({ isReviewed }) };
  } catch (error) {
    if (error instanceof ScanRefused) return { prompts, refusal: error.prompt };
    throw error;
  }
}

/** `setup` overrides what the simulator tells the scan. The walk in is left out, to save rendering it. */
export async function scanSimulation(pipeline: ScanPipeline, simulation: Simulation, setup: Partial<Setup> = {}) {
  const source = simulate(simulation);
  const isDue = cadence();
  const frames = source.frames(
    (timeS) => source.setup.isStills || (timeS > source.truth.turnStartS - 1 && isDue(timeS)),
  );
  const scanned = await scanFrames(pipeline, { ...source.setup, ...setup }, frames);
  const truth = source.truth.avatar.measurements;
  const rows = MEASUREMENT_KEYS.flatMap((key) => {
    const scan = scanned.result?.avatar.measurements[key];
    return scan ? [{ key, ...scan, errorMm: scan.valueMm - truth[key].valueMm }] : [];
  });
  return { ...scanned, rows, errorsMm: Object.fromEntries(rows.map(({ key, errorMm }) => [key, errorMm])) };
}
