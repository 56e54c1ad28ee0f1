// The scan: the shopper's outline, a guide to copy, the turn ring and the coaching.
import { html, nothing, svg } from 'lit-html';
import type { GlanceMessage, Silhouette } from '../../../server/web/messages.ts';
import { steadyPrompts } from '../coaching.ts';
import { heading } from '../controls.ts';
import { animateForm } from '../dress-form.ts';
import { say, t } from '../locale.ts';
import { byId, type KioskPage, type View } from '../page.ts';
import { PROMPT_WORDS } from '../words.ts';
import { scanOrType } from './welcome.ts';

const TICK_COUNT = 60;
/** Out of 255, so that the furthest parts of the shopper still show. */
const LEAST_OPACITY = 40;

/** Drawn as opacity alone, so that it takes the shop's colours. */
function drawSilhouette(canvas: HTMLCanvasElement, silhouette?: Silhouette): void {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  canvas.toggleAttribute('data-seen', silhouette !== undefined);
  context.reset();
  if (!silhouette) return;
  const { width, height } = silhouette;
  const picture = new ImageData(width, height);
  new Uint8Array(silhouette.shades).forEach((shade, pixel) => {
    picture.data[4 * pixel + 3] = shade && LEAST_OPACITY + shade;
  });
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.putImageData(picture, 0, 0);
  Object.assign(context, { globalCompositeOperation: 'source-in', fillStyle: getComputedStyle(canvas).color });
  context.fillRect(0, 0, width, height);
}

function turnRing({ sectors, progress }: Pick<GlanceMessage, 'sectors' | 'progress'>, isFrontOnly: boolean): unknown {
  const ticks = Array.from({ length: TICK_COUNT }, (_, tick) => {
    const share = tick / TICK_COUNT;
    const isSeen = isFrontOnly || progress >= 1 ? share < progress : sectors[Math.floor(share * sectors.length)];
    return svg`<path d="M0 43v6" transform="rotate(${360 * share})" class=${isSeen ? 'seen' : ''}></path>`;
  });
  return html`<svg id="ring" viewBox="-50 -50 100 100" role="progressbar" aria-valuenow=${Math.round(100 * progress)}
    aria-label=${t('How much has been seen', '扫描进度')}>${ticks}</svg>`;
}

export function scanScreens(page: KioskPage): Record<'scanning' | 'fitting' | 'refused', View> {
  const outline = byId<HTMLCanvasElement>('silhouette');
  const guide = document.createElement('canvas');
  animateForm(byId('form'), () => 'slowly');
  animateForm(guide, () => (page.state.wearing.frontOnly ? 'still' : 'turning'));

  const fresh = { sectors: [] as boolean[], progress: 0 };
  let seen = fresh;
  const coaching = steadyPrompts(page, () => page.update());
  page.on('glance', ({ person, sectors, progress }) => {
    if (page.state.stage !== 'scanning') return;
    drawSilhouette(outline, person?.silhouette);
    if (progress === seen.progress && String(sectors) === String(seen.sectors)) return;
    seen = { sectors, progress };
    page.update();
  });
  page.on('state', ({ stage }) => {
    if (stage === 'scanning' || stage === 'fitting') return;
    seen = fresh;
    drawSilhouette(outline);
  });

  const coach = (eyebrow: string, words: string, ring: typeof seen): unknown =>
    html`<div class="coach">
      <div class="guide">${turnRing(ring, page.state.wearing.frontOnly)}<div aria-hidden="true">${guide}</div></div>
      <div aria-live="polite">${heading(eyebrow, words)}</div>
    </div>
    ${page.state.isRecorded ? html`<p class="note">${t('This scan is being recorded, as you agreed.', '经您同意，本次扫描正在录制。')}</p>` : nothing}`;
  const step = (): string =>
    page.state.isReplay ? t('Replaying a scan', '扫描回放') : t('Step 3 of 3', '第 3 步，共 3 步');
  return {
    scanning: () => coach(step(), say(PROMPT_WORDS[coaching.prompt]), seen),
    fitting: () =>
      coach(t('You can relax', '可以放松了'), t('Making your avatar', '正在生成您的形象'), { ...seen, progress: 1 }),
    refused: () => {
      const { refusal = 'interrupted', isReplay } = page.state;
      const retry = (): unknown => page.request(isReplay ? { kind: 'open', stage: 'consent' } : { kind: 'scan' });
      return html`${heading(t('Not quite', '还差一点'), t('Shall we try once more?', '再试一次好吗？'), say(PROMPT_WORDS[refusal]) + t('.', '。'))}
        <div class="actions">${scanOrType(page, t('Scan again', '重新扫描'), retry)}</div>`;
    },
  };
}
