import { FIT_CHECKS } from '../../models/motion/names.ts';
import type { Suite } from '../support/figures.ts';
import { reportWear } from '../support/wear-through.ts';

const PLAN = FIT_CHECKS.map((name) => [name]);

export default ((report) => reportWear(report, PLAN, 1.1)) satisfies Suite;
