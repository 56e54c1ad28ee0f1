// What a shopper may choose of their avatar's looks. None of it is guessed from the scan.

/** sRGB, lightest first. */
export const SKIN_TONES = ['#f2d3bf', '#e3b99d', '#c9a088', '#b98661', '#99663f', '#74492d', '#4f3222'] as const;
export const HAIRSTYLES = ['none', 'cropped', 'short', 'afro', 'bob', 'ponytail', 'long'] as const;
export const HAIR_COLOURS = {
  black: '#1f1b1a',
  brown: '#553a28',
  auburn: '#8a4426',
  blond: '#c9a468',
  grey: '#b4b2ae',
} as const;

export interface Appearance {
  skinTone: (typeof SKIN_TONES)[number];
  hairstyle: (typeof HAIRSTYLES)[number];
  hairColour: keyof typeof HAIR_COLOURS;
}

export const firstAppearance = (maleShare: number): Appearance => ({
  skinTone: SKIN_TONES[2],
  hairstyle: maleShare > 0.5 ? 'short' : 'ponytail',
  hairColour: 'brown',
});
