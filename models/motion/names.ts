// Apart from the motions themselves, so that the command line can list them without loading them.
const FIT_CHECKS = ['squat', 'sit', 'reach-up', 'reach-forward', 'bend-over', 'twist'] as const;
export const MOTION_NAMES = ['walk', 'runway', 'idle', 'run', 'jump', 'stoop', 'stairs', ...FIT_CHECKS] as const;
export const SLIDERS = ['speed', 'stride', 'energy', 'sway'] as const;
export type MotionName = (typeof MOTION_NAMES)[number];
