import { lazyPanel } from './lazy-panel.ts';
import { measurementPanel } from './measurement-panel.ts';
import { motionPanel } from './motion-panel.ts';
import type { Panel, Studio } from './panel.ts';

/** The studio's tabs, in order. */
export const PANELS: ((studio: Studio) => Panel)[] = [
  measurementPanel,
  motionPanel,
  lazyPanel('Gestures', async () => (await import('./gestures/editor.ts')).gestureEditor),
  lazyPanel('Showroom', async () => (await import('./showroom-panel.ts')).showroomPanel),
];
