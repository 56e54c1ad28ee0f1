import type { Suite } from '../support/figures.ts';
import { reportWear } from '../support/wear-through.ts';

export default ((report) => reportWear(report, [['walk', 60]], 7.4)) satisfies Suite;
