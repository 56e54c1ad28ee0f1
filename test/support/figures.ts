import { pathToFileURL } from 'node:url';
import { quantile } from '../../models/math/scalar.ts';
import { builtPath } from '../../server/paths.ts';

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

/** A module as users run it. The loader that runs the benches names every closure as it is made, which costs time. */
export const built = (path: string) => import(pathToFileURL(builtPath(path)).href);

export async function medianMs(runs: number, work: (run: number) => unknown) {
  const timesMs = [];
  for (let run = 0; run < runs; run++) {
    const startMs = performance.now();
    await work(run);
    timesMs.push(performance.now() - startMs);
  }
  return quantile(timesMs, 0.5);
}

/** Times two ways of doing one job, turn about, so that a busy moment costs both alike. Ours must take half as long. */
export async function race(name: string, runs: number, ours: () => unknown, peerName: string, theirs: () => unknown) {
  const rows = [];
  for (let run = 0; run < runs; run++) rows.push([await medianMs(1, ours), await medianMs(1, theirs)]);
  const [oursMs, theirsMs] = [0, 1].map((side) =>
    quantile(
      rows.map((row) => row[side]),
      0.5,
    ),
  );
  return { name, value: oursMs, unit: 'ms', atMost: theirsMs / 2, peer: { name: peerName, value: theirsMs } };
}
