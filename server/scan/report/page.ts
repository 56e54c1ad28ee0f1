// The page that `scan --report` writes: one file, with no scripts and nothing to fetch.
import escapeHtml from 'escape-html';
import type { Review } from '../pipeline.ts';
import type { ScanReport } from '../scan-recording.ts';
import { FULL_COLOUR_MM, type KeyframeReview, RESIDUAL_COLOURS } from './review.ts';

const STYLE = `
  body { font: 15px/1.45 system-ui, sans-serif; margin: 2rem; color: #222; }
  .tables { display: flex; flex-wrap: wrap; gap: 3rem; align-items: start; }
  th, td { padding: 0.1rem 0.8rem 0.1rem 0; text-align: right; font-variant-numeric: tabular-nums; }
  th:first-child, td:first-child, caption { text-align: left; }
  caption { font-weight: 600; }
  figure { display: inline-block; margin: 0 1rem 1rem 0; }
  img { height: 420px; image-rendering: pixelated; }
  i { display: inline-block; width: 0.9em; height: 0.9em; margin: 0 0.3em 0 1em; }`;

const KEY: Record<keyof typeof RESIDUAL_COLOURS, string> = {
  outside: `reading ${FULL_COLOUR_MM} mm or more outside the fit`,
  inside: 'as far inside it',
  uncovered: 'reading that the fit does not cover',
  unseen: 'fit where nobody was seen',
};

const rowOf = (tag: string, cells: string[]): string =>
  `<tr>${cells.map((cell) => `<${tag}>${escapeHtml(cell)}</${tag}>`).join('')}</tr>`;

const tableOf = (caption: string, headings: string[], rows: string[][]): string =>
  `<table><caption>${caption}</caption>${rowOf('th', headings)}${rows.map((row) => rowOf('td', row)).join('')}</table>`;

const figureOf = ({ timeS, headingDeg, medianMm, png }: KeyframeReview): string =>
  `<figure><img alt="Depth, fit and residuals" src="data:image/png;base64,${Buffer.from(png).toString('base64')}">
  <figcaption>${timeS.toFixed(1)} s, heading ${headingDeg.toFixed(0)}°, median residual ${medianMm.toFixed(1)} mm</figcaption></figure>`;

export function reportPage(
  name: string,
  { measurements, warnings }: ScanReport,
  { keyframes, timingsMs, frameCount }: Review,
): string {
  const values = Object.entries(measurements).map(([key, { valueMm, plusMinusMm, source }]) => [
    key,
    valueMm.toFixed(0),
    `±${plusMinusMm.toFixed(0)}`,
    source,
  ]);
  const timings = Object.entries(timingsMs).map(([stage, tookMs]) => [stage, tookMs.toFixed(0)]);
  const key = Object.entries(RESIDUAL_COLOURS).map(
    ([kind, hex]) => `<i style="background: ${hex}"></i>${KEY[kind as keyof typeof KEY]}`,
  );
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Scan of ${escapeHtml(name)}</title><style>${STYLE}</style>
<h1>Scan of ${escapeHtml(name)}</h1>
<p>This page shows a person's body. Keep it as you would the recording.</p>
<ul>${warnings.map((warning) => `<li>${escapeHtml(warning)}</li>`).join('')}</ul>
<div class="tables">
${tableOf('Measurements', ['Name', 'mm', '90% range', 'Source'], values)}
${tableOf(`Timings, over ${frameCount} frames`, ['Stage', 'ms'], timings)}
</div>
<h2>${keyframes.length} keyframes</h2>
<p>Each shows the depth, the fitted outer surface, and the residuals:${key.join('')}</p>
${keyframes.map(figureOf).join('\n')}
</html>
`;
}
