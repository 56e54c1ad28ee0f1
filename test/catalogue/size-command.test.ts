import { expect, test } from 'vitest';
import { adviseFromFiles } from '../../server/catalogue/advise-from-files.ts';
import { scratchFolder } from '../support/cli.ts';
import { saveFiles } from '../support/goods.ts';

test('of a chart for tops and one for jeans, neither is taken unasked', async () => {
  const [chart, body] = saveFiles(scratchFolder(), {
    'chart.csv': 'Tops\nSize,Bust\nS,82-90\nM,90-98\nJeans\nSize,Waist\n28,70-75\n30,75-80',
    'body.json': '{ "sex": "female", "chestGirth": 940, "waistGirth": 725 }',
  });
  await expect(adviseFromFiles(chart, body)).rejects.toThrow(/“tops”, “jeans”. Choose one with --name/);
  expect((await adviseFromFiles(chart, body, { name: 'Jeans' })).recommended).toBe('28');
  await expect(adviseFromFiles('jeans', body, { fit: 'tight' })).rejects.toThrow(/close, regular, loose/);
});
