import type { MeasurementKey, Measurements } from '../../models/body/measurements.ts';
import { MEASUREMENT_WORDS } from './words.ts';

const centimetres = (lengthMm: number): string => (lengthMm / 10).toFixed(1);
const withText = (tag: string, textContent: string): HTMLElement =>
  Object.assign(document.createElement(tag), { textContent });

/** Each row is a switch for its tape. `shown` is kept up to date, and `onChange` is called after it changes. */
export function listMeasurements(
  list: HTMLElement,
  measurements: Measurements,
  shown: Set<MeasurementKey>,
  onChange: () => void,
): void {
  const rows = (Object.keys(MEASUREMENT_WORDS) as MeasurementKey[]).map((key) => {
    const { valueMm, plusMinusMm, source } = measurements[key];
    const button = document.createElement('button');
    button.append(
      MEASUREMENT_WORDS[key],
      withText('b', `${source === 'inferred' ? '≈ ' : ''}${centimetres(valueMm)} cm`),
      withText('small', `±${centimetres(plusMinusMm)}`),
    );
    button.ariaPressed = String(shown.has(key));
    button.addEventListener('click', () => {
      if (!shown.delete(key)) shown.add(key);
      button.ariaPressed = String(shown.has(key));
      onChange();
    });
    const row = document.createElement('li');
    row.append(button);
    return row;
  });
  list.replaceChildren(...rows);
}
