// A layout seen from above, with the window at the bottom.
import { html, svg, type TemplateResult } from 'lit-html';
import { cornersOf, type Layout, piecesOf, spotsAt } from '../../models/showroom/layout.ts';

export function floorPlan(layout: Layout): TemplateResult {
  const { widthM, depthM } = layout;
  const pieces = piecesOf(layout).map(
    (piece) => svg`<g><title>${piece.label}</title>
      <polygon points=${cornersOf(piece)
        .map(({ xM, zM }) => `${xM},${zM}`)
        .join(' ')} fill="var(--line)" stroke="var(--quiet)"></polygon>
      ${spotsAt(piece).map(({ xM, zM }) => svg`<circle cx=${xM} cy=${zM} r="0.07" fill="var(--accent)"></circle>`)}
      <text x=${piece.xM} y=${piece.zM + (piece.kind === 'mirror' || piece.kind === 'step' ? 0.4 : 0.08)} fill="currentColor">${piece.kind}</text></g>`,
  );
  return html`<svg viewBox="${-widthM / 2 - 0.1} ${-depthM - 0.1} ${widthM + 0.2} ${depthM + 0.6}" width="100%" height="280"
    role="img" aria-label="A plan of the showroom" font-size="0.28" text-anchor="middle" stroke-width="0.02">
    <rect x=${-widthM / 2} y=${-depthM} width=${widthM} height=${depthM} fill="none" stroke="currentColor"></rect>
    ${pieces}
    <text y="0.38" fill="currentColor">the screen, ${widthM} by ${depthM} m</text>
  </svg>`;
}
