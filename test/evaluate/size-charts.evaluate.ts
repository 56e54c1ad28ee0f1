// Four charts in the shapes that retailers publish, each with the reading that its SOURCE.md gives.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { adviseFromFiles } from '../../server/catalogue/advise-from-files.ts';
import type { Suite } from '../support/figures.ts';

const READINGS = [
  ['letter-codes', { sex: 'male', chestGirth: 980 }, 'M'],
  ['letter-codes', { sex: 'female', chestGirth: 1020 }, 'L'],
  ['sizes-as-columns', { chestGirth: 915, waistGirth: 715, hipGirth: 965 }, 'M'],
  ['inches-unlabelled', { waistGirth: 900, hipGirth: 1050 }, '34'],
  ['flat-garment', { chestGirth: 1200 }, null],
];

export default (async (report, dataFolder) => {
  const folder = mkdtempSync(join(tmpdir(), 'fitkiosk-'));
  const advise = (chart, body) => {
    writeFileSync(join(folder, 'body.json'), JSON.stringify(body));
    return adviseFromFiles(join(dataFolder, 'size-charts', `${chart}.csv`), join(folder, 'body.json'));
  };
  try {
    for (const [chart, body, size] of READINGS) {
      const { recommended } = await advise(chart, body);
      report({
        name: `${chart}: ${Object.values(body).join(' ')} is ${size ?? 'no size'}`,
        value: Number(recommended === size),
        atLeast: 1,
      });
    }
    const { chart } = await advise('flat-garment', { chestGirth: 950 });
    const { garmentMm } = chart.sizes.find(({ label }) => label === 'm');
    report({
      name: 'flat-garment: the chest of size m',
      value: garmentMm.chest,
      unit: 'mm',
      atLeast: 1030,
      atMost: 1030,
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}) satisfies Suite;
