import type { Suite } from '../support/figures.ts';
import { reportWear } from '../support/wear-through.ts';

const PLAN = [['squat'], ['sit'], ['reach-up'], ['reach-forward'], ['bend-over'], ['twist']];

export default ((report) => reportWear(report, PLAN, 1.1)) satisfies Suite;
