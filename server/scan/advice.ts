import { InputError } from '../../models/input-error.ts';

/** What the scan asks of the shopper, in the words that the command line uses. The kiosk has its own. */
export const PROMPTS = {
  'step-in': 'Nobody is in view. Stand about 2.3 m from the sensor.',
  'step-back': 'The head or the feet are out of the picture. Step back.',
  'step-closer': 'The person is too far from the sensor. Step closer.',
  'one-person': 'Someone else is too close. Only one person may stand in the scan zone.',
  'stand-still': 'The person did not stop in the scan zone. Stand on the mark, facing the sensor.',
  'stand-up': 'What is in view does not look like one person standing upright. Stand up straight, clear of furniture.',
  'arms-out': 'The arms hide the body. Hold them a little out from the sides.',
  'arms-forward': 'The arms are behind the back, or folded. Let them hang, a little out from the sides.',
  'put-down': 'The person is carrying something. Put bags down outside the scan zone.',
  'coat-off': 'A coat or something as bulky hides the body. Take it off.',
  'walked-off': 'The person left before the turn was finished. Stay on the mark and turn all the way round.',
  turn: 'The turn is unfinished. Turn all the way round, or scan from the front only.',
  'hold-still': 'The person did not face the sensor for long enough. Face it and hold still.',
  done: 'The scan is complete.',
} as const;
export type Prompt = keyof typeof PROMPTS;

/** Why some values are less sure than they could be. */
export const WARNINGS = {
  'arms-close':
    'The arms were against the body, so chest, waist and arm girths are less sure. Hold the arms a little out.',
  'part-turn': 'Part of the turn was not seen, so girths are less sure.',
  'front-only': 'Only the front was seen, so girths rest partly on the population.',
  'loose-clothes':
    'The clothes are loose, so the girths under them are estimates. Close-fitting clothes measure better.',
  skirt: 'A skirt hides the legs, so they are inferred from the rest of the body.',
  hair: 'Hair hides the scalp, so stature and head girth are estimated from the face.',
  'odd-weight': 'The weight does not agree with the body that was seen, so it was left out. Is it in kilograms?',
  shoes: 'Shoes hide the feet, so heights allow for a usual sole.',
} as const;
export type Warning = keyof typeof WARNINGS;

/** The frames cannot give a right answer; `prompt` says what would. */
export class ScanRefused extends InputError {
  constructor(readonly prompt: Prompt) {
    super(PROMPTS[prompt]);
  }
}
