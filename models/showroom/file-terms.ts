// What the showroom's file may hold. It imports nothing, so that the server and the console can read it cheaply.

export const LARGEST_SHOWROOM_BYTES = 2 ** 20;

const SCREENS = ['invitation', 'consent', 'wearing', 'fitting', 'typing', 'recall', 'shown', 'leaving'] as const;
/** The kiosk's page does not compile if the scan gains a prompt that is missing here. */
const COACHING = [
  'step-in',
  'step-back',
  'step-closer',
  'one-person',
  'stand-still',
  'stand-up',
  'arms-out',
  'arms-forward',
  'put-down',
  'coat-off',
  'walked-off',
  'turn',
  'hold-still',
  'done',
  'interrupted',
] as const;

/** Whatever a phrase can be attached to. Stored files use these names. */
export const PHRASE_PROMPTS = [...SCREENS, ...COACHING];
export type PhrasePrompt = (typeof PHRASE_PROMPTS)[number];
