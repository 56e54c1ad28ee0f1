// What is written on the stage: the fit map's key, which figure wears which size, and why a garment is not drawn.
import { html, nothing, render } from 'lit-html';
import { Vector3 } from 'three';
import { FIT_COLOURS } from '../../../models/garments/fit-colours.ts';
import { t } from '../locale.ts';
import { byId } from '../page.ts';
import type { Fitting, Piece } from './fitting.ts';
import type { Shop } from './shop.ts';
import { fitWords, nameOf } from './words.ts';

const LABEL_ABOVE_HEAD_M = 0.06;

const key = (): unknown =>
  html`<div class="fit-key">
    <i .style=${`background: linear-gradient(${Object.values(FIT_COLOURS)})`}></i>
    <ul aria-label=${t('Fit map, from orange to blue', '合身度图，从橙色到蓝色')}>
      ${[t('Strained', '紧绷'), t('Stretched', '拉伸'), t('On the skin', '贴身'), t('Easy', '有余量'), t('Loose', '宽松')].map((word) => html`<li>${word}</li>`)}
    </ul>
  </div>`;

function whyNotDrawn({ product, advice }: Piece, size: string): unknown {
  const fit = advice.sizes.find((each) => each.size === size);
  return fit?.obstacle ? html`<p class="obstacle"><b>${nameOf(product)}, ${size}</b> ${fitWords(fit)}</p>` : nothing;
}

function notes({ pieces, focus, beside, hasFitMap }: Fitting): unknown {
  const twins = focus && beside ? [focus.size, beside] : [];
  return html`${hasFitMap && focus ? key() : nothing}
    ${twins.map((size) => html`<p class="twin-size">${size}</p>`)}
    <div class="obstacles" role="status">
      ${pieces.map((piece) => whyNotDrawn(piece, piece.size))} ${focus && beside ? whyNotDrawn(focus, beside) : nothing}
    </div>`;
}

export function addStageNotes(shop: Shop): void {
  const { page } = shop;
  const layer = Object.assign(document.createElement('div'), { id: 'stage-notes' });
  byId('stage').after(layer);
  let frame = 0;

  /** The shopper may turn the stage, so each label keeps over its own figure. */
  function placeLabels(): void {
    const labels = layer.querySelectorAll<HTMLElement>('.twin-size');
    const overheadM = (page.avatar?.measurements.stature.valueMm ?? 0) / 1000 + LABEL_ABOVE_HEAD_M;
    labels.forEach((label, place) => {
      const figure = page.room.figures[place];
      label.hidden = !figure || page.room.figures.length < 2;
      if (!figure) return;
      const placeM = figure.group.localToWorld(new Vector3().fromArray(figure.drawnPose.rootShiftM).setY(overheadM));
      const { x, y } = placeM.project(page.room.stage.camera);
      label.style.translate = `calc(${50 + 50 * x}cqw - 50%) calc(${50 - 50 * y}cqh - 100%)`;
    });
    frame = labels.length > 0 ? requestAnimationFrame(placeLabels) : 0;
  }

  page.on('update', () => {
    const { fitting, isDressing } = shop;
    render(fitting && page.openPanelId !== 'measurements' ? notes(fitting) : nothing, layer);
    layer.toggleAttribute('data-dressing', isDressing);
    if (!frame) placeLabels();
  });
}
