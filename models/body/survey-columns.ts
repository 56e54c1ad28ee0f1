import type { MeasurementKey } from './measurements.ts';

/** ANSUR II's column for each measurement that it has. */
export const ANSUR_COLUMNS = {
  stature: 'stature',
  shoulderHeight: 'acromialheight',
  shoulderBreadth: 'biacromialbreadth',
  hipBreadth: 'hipbreadth',
  hipHeight: 'trochanterionheight',
  kneeHeight: 'lateralfemoralepicondyleheight',
  ankleHeight: 'lateralmalleolusheight',
  footLength: 'footlength',
  upperArmLength: 'acromionradialelength',
  forearmLength: 'radialestylionlength',
  handLength: 'handlength',
  handBreadth: 'handbreadth',
  headGirth: 'headcircumference',
  neckGirth: 'neckcircumference',
  chestBreadth: 'chestbreadth',
  chestGirth: 'chestcircumference',
  waistGirth: 'waistcircumference',
  upperArmGirth: 'bicepscircumferenceflexed',
  forearmGirth: 'forearmcircumferenceflexed',
  thighGirth: 'thighcircumference',
  calfGirth: 'calfcircumference',
  hipGirth: 'buttockcircumference',
  inseam: 'crotchheight',
  sleeveLength: 'sleeveoutseam',
  waistBreadth: 'waistbreadth',
} as const satisfies Partial<Record<MeasurementKey, string>>;

/**
 * ANSUR II flexes the arms, squeezes the chest between calipers and presses the crotch upward.
 * Its column times the factor is what a camera sees. `npm run fit:population` derives the factors.
 */
export type Conversions = Record<'chestBreadth' | 'upperArmGirth' | 'forearmGirth' | 'inseam', number>;

export function convertAnsur<Traits extends Partial<Conversions>>(traits: Traits, conversions: Conversions): Traits {
  const converted = { ...traits };
  for (const key of Object.keys(conversions) as (keyof Conversions)[]) {
    const value = traits[key];
    if (value !== undefined) Object.assign(converted, { [key]: value * conversions[key] });
  }
  return converted;
}
