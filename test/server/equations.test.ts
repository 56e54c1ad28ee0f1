import { expect, test } from 'vitest';
import { seededRandom } from '../../models/math/random.ts';
import { loadBodyModel } from '../../server/load-model.ts';
import { Gram } from '../../server/numeric/gram.ts';
import { POSE_SIZE, usualPose } from '../../server/scan/fit/articulation.ts';
import { Equations } from '../../server/scan/fit/equations.ts';
import { prepareFitModel } from '../../server/scan/fit/fit-model.ts';
import { PosedSurface, plainShape, restSurfaceOf } from '../../server/scan/fit/surface.ts';

test('the SIMD kernel sums JᵀJ as plain loops do', () => {
  const random = seededRandom(1);
  const rows = Array.from({ length: 101 }, () => Array.from({ length: 13 }, random.normal));
  const gram = new Gram(13);
  for (const row of rows) gram.rows.set(row, gram.nextRow());
  for (const [at, sum] of gram.take().entries()) {
    expect(sum).toBeCloseTo(
      rows.reduce((total, row) => total + row[at % 13] * row[Math.floor(at / 13)], 0),
      3,
    );
  }
});

test('the slopes for pose and shape match finite differences', () => {
  const model = prepareFitModel(loadBodyModel());
  const random = seededRandom(2);
  const values = Float64Array.of(
    ...usualPose().map((value) => value + 0.15 * random.normal()),
    ...Array.from({ length: model.modeCount }, random.normal),
  );
  const place = (all) =>
    new PosedSurface(model).place(
      restSurfaceOf(model, plainShape(model, all.slice(POSE_SIZE))),
      all.slice(0, POSE_SIZE),
      1,
    );
  const nudgeOf = (slot) => (slot < POSE_SIZE ? 1e-3 : 0.1);
  const nudged = Array.from(values, (value, slot) => place(values.with(slot, value + nudgeOf(slot))).samplesM);
  const posed = place(values);
  const equations = new Equations(posed, true).begin();
  const direction = [0.6, 0.48, 0.64];
  for (let sample = 0; sample < model.vertices.length; sample += 37) {
    equations.pull(sample, ...direction, 1, 1);
    const slopes = equations.take().slice(-equations.width);
    nudged.forEach((samplesM, slot) => {
      const movedM = direction.reduce(
        (sum, part, axis) => sum + part * (samplesM[3 * sample + axis] - posed.samplesM[3 * sample + axis]),
        0,
      );
      expect(Math.abs(slopes[slot] - movedM / nudgeOf(slot)), `sample ${sample}, slot ${slot}`).toBeLessThan(
        slot < POSE_SIZE ? 0.012 : 0.003,
      );
    });
  }
});
