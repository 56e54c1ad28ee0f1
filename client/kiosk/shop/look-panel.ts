// Skin tone and hair are the shopper's to choose. The scan sees no colour.
import { html } from 'lit-html';
import { type Appearance, HAIR_COLOURS, HAIRSTYLES, SKIN_TONES } from '../../../models/looks/appearance.ts';
import { choice } from '../controls.ts';
import { say, t, type Words } from '../locale.ts';
import type { Panel } from '../page.ts';
import { swatch } from './goods.ts';
import type { Shop } from './shop.ts';

const HAIRSTYLE_WORDS: Record<Appearance['hairstyle'], Words> = {
  none: { en: 'None', zh: '光头' },
  cropped: { en: 'Cropped', zh: '寸头' },
  short: { en: 'Short', zh: '短发' },
  afro: { en: 'Afro', zh: '蓬松卷发' },
  bob: { en: 'Bob', zh: '波波头' },
  ponytail: { en: 'Ponytail', zh: '马尾' },
  long: { en: 'Long', zh: '长发' },
};
const HAIR_COLOUR_WORDS: Record<Appearance['hairColour'], Words> = {
  black: { en: 'Black', zh: '黑色' },
  brown: { en: 'Brown', zh: '棕色' },
  auburn: { en: 'Auburn', zh: '红棕色' },
  blond: { en: 'Blond', zh: '金色' },
  grey: { en: 'Grey', zh: '银灰色' },
};

const swatches = (legend: string, content: unknown): unknown =>
  html`<fieldset class="choice"><legend class="eyebrow">${legend}</legend><div class="swatches large">${content}</div></fieldset>`;

export const lookPanel = (shop: Shop): Panel => ({
  id: 'look',
  title: { en: 'Look', zh: '形象' },
  order: 40,
  render() {
    const { tryOn } = shop.page.room;
    const now = tryOn.appearance;
    const set = (change: Partial<Appearance>) => shop.act(() => tryOn.setAppearance(change));
    const tones = SKIN_TONES.map((skinTone, index) =>
      swatch(
        t(`Tone ${index + 1}`, `肤色 ${index + 1}`),
        { hex: skinTone },
        skinTone === now.skinTone,
        set({ skinTone }),
      ),
    );
    const dyes = (Object.keys(HAIR_COLOURS) as Appearance['hairColour'][]).map((hairColour) =>
      swatch(
        say(HAIR_COLOUR_WORDS[hairColour]),
        { hex: HAIR_COLOURS[hairColour] },
        hairColour === now.hairColour,
        set({ hairColour }),
      ),
    );
    return html`<div class="look">
      ${swatches(t('Skin tone', '肤色'), tones)}
      ${choice(
        t('Hair', '发型'),
        HAIRSTYLES.map((each) => [each, say(HAIRSTYLE_WORDS[each])]),
        now.hairstyle,
        (hairstyle) => set({ hairstyle })(),
      )}
      ${swatches(t('Hair colour', '发色'), dyes)}
    </div>`;
  },
});
