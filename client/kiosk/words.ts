import type { MeasurementKey } from '../../models/body/measurements.ts';
import type { Prompt, Warning } from '../../server/web/messages.ts';

export const PROMPT_WORDS: Record<Prompt | 'fitting' | 'broken' | 'offline', string> = {
  'step-in': 'Step onto the mark',
  'step-back': 'Step back a little',
  'step-closer': 'Come a little closer',
  'one-person': 'One person at a time, please',
  'stand-still': 'Stand on the mark and face the screen',
  'stand-up': 'Stand up straight',
  'arms-out': 'Hold your arms a little out',
  'arms-forward': 'Let your arms hang, a little out',
  'put-down': 'Please put your bag down',
  'coat-off': 'Please take your coat off',
  'walked-off': 'Stay on the mark until you have turned',
  turn: 'Turn slowly, all the way round',
  'hold-still': 'Hold still',
  done: 'That’s it',
  fitting: 'Making your avatar',
  broken: 'Something went wrong with the scan',
  offline: 'Connecting',
};

export const WARNING_WORDS: Record<Warning, string> = {
  'arms-close': 'With your arms a little out, your chest and waist would measure better.',
  'part-turn': 'We missed part of your turn.',
  'front-only': 'We saw only your front, so girths are partly estimated.',
  'loose-clothes': 'We estimated your shape under loose clothes.',
  skirt: 'We estimated your legs under your skirt.',
  hair: 'We estimated your height under your hair.',
  shoes: 'We allowed for your shoes.',
};

// biome-ignore format: a table
export const MEASUREMENT_WORDS: Record<MeasurementKey, string> = {
  stature: 'Height', chestGirth: 'Chest', waistGirth: 'Waist', hipGirth: 'Hips', inseam: 'Inside leg', sleeveLength: 'Sleeve',
  naturalWaistGirth: 'Natural waist', underbustGirth: 'Underbust', neckGirth: 'Neck', headGirth: 'Head', upperArmGirth: 'Upper arm',
  forearmGirth: 'Forearm', thighGirth: 'Thigh', calfGirth: 'Calf', shoulderBreadth: 'Shoulder width', chestBreadth: 'Chest width',
  waistBreadth: 'Waist width', hipBreadth: 'Hip width', shoulderHeight: 'Shoulder height', hipHeight: 'Hip height',
  kneeHeight: 'Knee height', ankleHeight: 'Ankle height', upperArmLength: 'Upper arm length', forearmLength: 'Forearm length',
  handLength: 'Hand length', handBreadth: 'Hand width', footLength: 'Foot length',
};
