// What real shoppers and real shops do to a scan. Each is a change to an ordinary simulation.
import type { Simulation } from './simulator.ts';

export const SCENES = {
  fitted: {},
  street: { clothing: 'street', shoes: 'flat' },
  heels: { shoes: 'heels' },
  'arms-against-body': { armSpreadDeg: 7 },
  'arms-behind-back': { posture: 'arms-behind' },
  'head-out-of-frame': { distanceM: 1.7, mount: { heightM: 1.1, pitchDownDeg: 17, rollDeg: 0 } },
  'feet-out-of-frame': { distanceM: 1.6, mount: { heightM: 1.3, pitchDownDeg: 2, rollDeg: 0 } },
  'unfinished-turn': { turnDeg: 150, turnS: 5 },
  'reversed-turn': { falseStartDeg: 100, turnS: 13 },
  'long-skirt': { clothing: 'street', extra: 'skirt' },
  coat: { clothing: 'street', extra: 'coat', shoes: 'flat' },
  handbag: { clothing: 'street', extra: 'handbag' },
  backpack: { clothing: 'street', extra: 'backpack' },
  'dark-hair': { hairM: 0.02, hasDarkHair: true },
  'passer-by': { company: 'passer-by' },
  companion: { company: 'companion' },
  mirror: { company: 'mirror', wallM: 4.4 },
  'clothes-rail': { company: 'rail' },
  child: { isChild: true },
  seated: { posture: 'seated', turnDeg: 0 },
  'walks-off': { turnDeg: 70, turnS: 2 },
  'front-only': { turnDeg: 0, turnS: 2, frontOnly: true },
  'other-camera': {
    lens: { width: 640, height: 480, fx: 385, fy: 386, cx: 322, cy: 237, k1: 0, k2: 0, k3: 0, mirrored: false },
  },
  multipath: { multipathMm: 12 },
  'depth-offset': { depthOffsetMm: 20 },
} as const satisfies Record<string, Partial<Simulation>>;

export type Scene = keyof typeof SCENES;
