import { html } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import { BUNDLED_GESTURES } from '../../../models/gestures/bundled.ts';
import type { Gesture } from '../../../models/gestures/gesture.ts';
import { LARGEST_SHOWROOM_BYTES, PHRASE_PROMPTS, type PhrasePrompt } from '../../../models/showroom/file-terms.ts';
import { DEFAULT_NETWORKS } from '../../../models/showroom/networks.ts';
import type { ShowroomSettings } from '../../../models/showroom/settings.ts';
import { PROMPT_WORDS } from '../../kiosk/words.ts';
import { floorPlan } from '../../showroom/floor-plan.ts';
import { saveFile } from '../../studio/save-file.ts';
import { api } from '../api.ts';
import type { Page } from '../pages.ts';
import { button, card, field, filePicker, form, say, submit } from '../widgets.ts';

const SCREEN_TITLES: Record<Exclude<PhrasePrompt, keyof typeof PROMPT_WORDS>, string> = {
  invitation: 'The invitation',
  consent: 'Asking for consent',
  wearing: 'Asking about clothes',
  fitting: 'Making the avatar',
  typing: 'Typing measurements',
  recall: 'Entering a code',
  shown: 'The fitting room',
  leaving: 'The walk-away warning',
};
const titleOf = (prompt: PhrasePrompt): string =>
  prompt in SCREEN_TITLES
    ? SCREEN_TITLES[prompt as keyof typeof SCREEN_TITLES]
    : `“${PROMPT_WORDS[prompt as keyof typeof PROMPT_WORDS].en}”`;

export const showroomPage: Page = async ({ show }) => {
  const { gestures } = await api<{ gestures: Gesture[] }>('GET', 'showroom/gestures');
  const names = [...new Set([...BUNDLED_GESTURES, ...gestures].map(({ name }) => name))];

  async function save(settings: object): Promise<void> {
    if (settings instanceof File && settings.size > LARGEST_SHOWROOM_BYTES)
      throw new Error(`${settings.name} is larger than ${LARGEST_SHOWROOM_BYTES / 2 ** 20} MB.`);
    draw(await api('PUT', 'showroom', settings));
    say('Saved.');
  }

  function draw(settings: ShowroomSettings): void {
    const saving = (fields: unknown, changeOf: (values: Record<string, string>) => object) =>
      form(html`${fields}<div class="actions">${submit('Save')}</div>`, (values) =>
        save({ ...settings, ...changeOf(values) }),
      );
    const people = saving(
      [
        field(
          'Number of figures',
          html`<input name="figures" type="number" min="0" max="60" required .value=${live(String(settings.figures))}>`,
          '0 turns the showroom off.',
        ),
        field(
          'Clothes',
          html`<input name="clothes" .value=${live(settings.clothes.join(', '))}>`,
          'Products’ ids from the catalogue, with commas between. Leave it empty for a mix of everything.',
        ),
      ],
      ({ figures, clothes }) => ({ figures: Number(figures), clothes: clothes.split(',').filter((id) => id.trim()) }),
    );
    const phrases = saving(
      html`<p class="note">A figure in the corner of the kiosk repeats the phrase for as long as its prompt is showing. Type gestures’ names with commas between, and make your own in <a href="/studio">the studio</a>. The bundled ones are not sign language: have a signer check yours.</p>
        <p class="note">Gestures: ${names.join(', ')}.</p>
        <div class="fields">${PHRASE_PROMPTS.map((prompt) => field(titleOf(prompt), html`<input name=${prompt} .value=${live(settings.phrases[prompt]?.join(', ') ?? '')}>`))}</div>`,
      (values) => ({ phrases: Object.fromEntries(Object.entries(values).filter(([, phrase]) => phrase.trim())) }),
    );
    const download = (more: object) => (): void =>
      saveFile('showroom.json', JSON.stringify({ ...settings, ...more }, null, 2));
    const layout = html`${floorPlan(settings.layout)}
      <p class="note">To move the furniture, download the file, edit it and load it again. It holds all of this page.</p>
      <div class="actions">
        ${filePicker('Load a file', '.json', save)}
        ${button('Download', download({}))}
        ${button('Download with the decision networks', download({ networks: settings.networks ?? DEFAULT_NETWORKS }), 'quiet')}
        ${button('Use the bundled room', () => save({ ...settings, layout: undefined, networks: undefined }), 'quiet')}
      </div>`;
    show(
      html`<div class="columns even">${card('Figures', people)}${card('Layout', layout)}</div>${card('Phrases', phrases)}`,
    );
  }
  draw(await api('GET', 'showroom'));
};
