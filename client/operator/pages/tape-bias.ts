// Each measurement's bias over all the tape checks.
import { html, svg, type TemplateResult } from 'lit-html';
import { MEASUREMENT_KEYS } from '../../../models/body/measurements.ts';
import { mean } from '../../../models/math/scalar.ts';
import type { TapeCheck } from '../../../server/web/operator-messages.ts';
import { formatSigned, inWords } from '../format.ts';
import { table } from '../widgets.ts';

const MOST_DOTS = 30;
const LEAST_REACH_MM = 20;

/** Oldest on the left. The line is agreement with the tape. */
function trend(differencesMm: number[], reachMm: number): TemplateResult {
  const shown = differencesMm.slice(-MOST_DOTS);
  const points = shown.map((differenceMm, index) => [
    (200 * (index + 0.5)) / shown.length,
    (-14 * differenceMm) / reachMm,
  ]);
  return html`<svg class="trend" viewBox="0 -18 200 36" role="img" aria-label="${shown.map((value) => formatSigned(value)).join(', ')} mm">
    <path d="M0 0H200"/><polyline points=${points.join(' ')}/>${points.map(([x, y]) => svg`<circle cx=${x} cy=${y} r="2.5"/>`)}
  </svg>`;
}

export function biasTable(checks: TapeCheck[]): TemplateResult {
  const reachMm = Math.max(
    LEAST_REACH_MM,
    ...checks.flatMap(({ differencesMm }) => Object.values(differencesMm).map(Math.abs)),
  );
  const rows = MEASUREMENT_KEYS.flatMap((key) => {
    const values = checks.flatMap(({ differencesMm }) => differencesMm[key] ?? []);
    if (values.length === 0) return [];
    const biasMm = mean(values);
    const spreadMm = Math.sqrt(values.reduce((sum, value) => sum + (value - biasMm) ** 2, 0) / (values.length - 1));
    return [
      [
        inWords(key),
        values.length,
        `${formatSigned(biasMm)} mm`,
        values.length > 1 ? `${spreadMm.toFixed(0)} mm` : '–',
        `${formatSigned(values[values.length - 1])} mm`,
        trend(values, reachMm),
      ],
    ];
  });
  return table(
    ['Measurement', 'Checks', 'Bias', 'Spread', 'Latest', 'Over time'],
    rows,
    'No tape check has been made yet.',
  );
}
