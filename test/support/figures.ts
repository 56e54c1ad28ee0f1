import { quantile } from '../../models/math/scalar.ts';

export interface Figure {
  name: string;
  value: number;
  unit?: string;
  atMost?: number;
  atLeast?: number;
  /** The same job done by something else, in the same run. */
  peer?: { name: string; value: number };
}

/** The default export of each file in test/bench and test/evaluate. */
export type Suite = (report: (figure: Figure) => void, dataFolder: string) => void | Promise<void>;

export async function medianMs(runs: number, work: (run: number) => unknown) {
  const timesMs = [];
  for (let run = 0; run < runs; run++) {
    const startMs = performance.now();
    await work(run);
    timesMs.push(performance.now() - startMs);
  }
  return quantile(timesMs, 0.5);
}
