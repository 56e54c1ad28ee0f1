/** The 21 parameters, S1 to S21. */
export const PARAMETER_KEYS = [
  'stature',
  'shoulderHeight',
  'shoulderBreadth',
  'hipBreadth',
  'hipHeight',
  'kneeHeight',
  'ankleHeight',
  'footLength',
  'upperArmLength',
  'forearmLength',
  'handLength',
  'handBreadth',
  'headGirth',
  'neckGirth',
  'chestBreadth',
  'chestGirth',
  'waistGirth',
  'upperArmGirth',
  'forearmGirth',
  'thighGirth',
  'calfGirth',
] as const;

/** What clothes need besides. The last two are in no survey, so their statistics come from the body model. */
const EXTRA_KEYS = [
  'hipGirth',
  'inseam',
  'sleeveLength',
  'waistBreadth',
  'naturalWaistGirth',
  'underbustGirth',
] as const;

export const MEASUREMENT_KEYS = [...PARAMETER_KEYS, ...EXTRA_KEYS] as const;
export type MeasurementKey = (typeof MEASUREMENT_KEYS)[number];

/** Girths and the trunk's breadths, as against lengths between bones. */
export const isAcrossFlesh = (key: MeasurementKey): boolean => /Girth|(hip|chest|waist)Breadth/.test(key);

export type Millimetres = Record<MeasurementKey, number>;

export type Sex = 'female' | 'male';
export type Source = 'scanned' | 'inferred' | 'entered';

export interface Measurement {
  valueMm: number;
  /** Half the width of a 90% range. */
  plusMinusMm: number;
  source: Source;
  /** Above the floor; only for horizontal girths and breadths. */
  tapeHeightMm?: number;
}
export type Measurements = Record<MeasurementKey, Measurement>;

/** A 90% range reaches this many standard deviations each way. */
export const SIGMAS_PER_RANGE = 1.645;

export function byMeasurement<Value>(
  valueFor: (key: MeasurementKey, index: number) => Value,
): Record<MeasurementKey, Value> {
  const record = {} as Record<MeasurementKey, Value>;
  MEASUREMENT_KEYS.forEach((key, index) => {
    record[key] = valueFor(key, index);
  });
  return record;
}

export const toTenths = (value: number): number => Math.round(10 * value) / 10;
