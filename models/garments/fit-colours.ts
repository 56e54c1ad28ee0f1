// Orange against blue, with lightness falling away from the middle: every kind of colour vision tells them apart.

/** The fit map's key, from tightest to loosest. */
export const FIT_COLOURS = {
  strained: '#8c2d04',
  stretched: '#f08a24',
  touching: '#f7f0e1',
  easy: '#8cc0e0',
  loose: '#1c549c',
} as const;
