import { html, nothing } from 'lit-html';
import { LARGEST_LOGO_BYTES, LONGEST_SHOP_NAME, SETTING_RANGES } from '../../../models/visit/setting-limits.ts';
import type { Settings } from '../../../server/web/settings-messages.ts';
import { api } from '../api.ts';
import type { Page } from '../pages.ts';
import { checkRepeated, newPasswordFields, passwordInput } from '../sign-in.ts';
import { button, card, field, filePicker, form, say, select, submit } from '../widgets.ts';

const YES_OR_NO = { true: 'Yes', false: 'No' };
const currencyNames = new Intl.DisplayNames('en', { type: 'currency' });

function asDataUrl(file: File): Promise<string> {
  if (file.size > LARGEST_LOGO_BYTES) throw new Error(`The logo must be under ${LARGEST_LOGO_BYTES / 1000} kB.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

async function changePassword(values: Record<string, string>, element: HTMLFormElement): Promise<void> {
  checkRepeated(values);
  await api('POST', '/api/access/password', values);
  element.reset();
  say('The password is changed, and other consoles are signed out.');
}

/** A form gives text, and each setting keeps the type that it has. */
function sameKindAs(setting: unknown, text: string): unknown {
  if (typeof setting === 'boolean') return text === 'true';
  return typeof setting === 'number' ? Number(text) : text;
}

export const settingsPage: Page = async ({ show }) => {
  async function save(patch: Partial<Settings>): Promise<void> {
    draw(await api('PATCH', 'settings', patch));
    say('Saved.');
  }

  async function saveLogo(file: File): Promise<void> {
    const logo = await asDataUrl(file);
    await Object.assign(new Image(), { src: logo })
      .decode()
      .catch(() => Promise.reject(new Error(`${file.name} is not a picture.`)));
    await save({ logo });
  }

  function draw(settings: Settings): void {
    const typed = ([key, text]: [string, string]) => [key, sameKindAs(settings[key as keyof Settings], text)];
    const group = (title: string, fields: unknown[], more: unknown = nothing) =>
      card(
        title,
        form(html`<div class="fields">${fields}</div>${more}<div class="actions">${submit('Save')}</div>`, (values) =>
          save(Object.fromEntries(Object.entries(values).map(typed))),
        ),
      );
    const colour = (key: 'accent' | 'paper') => html`<input name=${key} type="color" value=${settings[key]}>`;
    const number = (key: keyof typeof SETTING_RANGES) =>
      html`<input name=${key} type="number" min=${SETTING_RANGES[key].least} max=${SETTING_RANGES[key].most} required value=${settings[key]}>`;
    const choice = (key: keyof Settings, options: Record<string, string>) =>
      select(key, options, String(settings[key]));
    const currencies = Object.fromEntries(
      [...Intl.supportedValuesOf('currency'), settings.currency].map((code) => [
        code,
        `${code}, ${currencyNames.of(code)}`,
      ]),
    );
    const logo = html`<div class="actions">
      ${settings.logo ? html`<img class="logo" src=${settings.logo} alt="The shop's logo">` : nothing}
      ${filePicker('Choose a logo', '.png,.jpg,.jpeg,.webp,.svg', saveLogo)}
      ${settings.logo ? button('Remove the logo', () => save({ logo: '' }), 'quiet') : nothing}
    </div>`;
    show(html`<div class="columns even">
      ${group(
        'The shop',
        [
          field(
            'Name',
            html`<input name="shopName" maxlength=${LONGEST_SHOP_NAME} required value=${settings.shopName}>`,
          ),
          field('Currency', choice('currency', currencies)),
          field('Accent colour', colour('accent')),
          field('Background colour', colour('paper')),
        ],
        logo,
      )}
      ${group('Each visit starts with', [
        field('Language', choice('language', { en: 'English', zh: 'Chinese' })),
        field('Units', choice('units', { cm: 'Centimetres', in: 'Inches' })),
        field('Sound', choice('isSoundOn', YES_OR_NO)),
        field('Graphics', choice('quality', { high: 'High', low: 'Low, for a slow computer' })),
      ])}
      ${group('Privacy', [
        field('Ask to record scans', choice('offersRecording', YES_OR_NO)),
        field('Days to keep recordings', number('keepRecordingsDays'), 'Older ones go at once.'),
        field('Days to keep profiles', number('keepProfilesDays'), 'For those saved from now on.'),
        field('Seconds away before a warning', number('walkAwayS')),
        field('Seconds of warning', number('warningS'), 'Then the visit is wiped.'),
      ])}
      ${card('Password', form(html`${field('Current password', passwordInput('current', 'current-password'))}<div class="fields">${newPasswordFields()}</div><div class="actions">${submit('Change the password')}</div>`, changePassword))}
    </div>`);
  }
  draw(await api('GET', 'settings'));
};
