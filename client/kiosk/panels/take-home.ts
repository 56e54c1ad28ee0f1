// Taking it home: a QR code that holds the measurements, a card to print, and a saved profile for those who ask.
import { html, nothing, render } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { create } from 'qrcode';
import type { VisitState } from '../../../server/web/messages.ts';
import { wordmark } from '../brand.ts';
import { button } from '../controls.ts';
import { formatDay, t } from '../locale.ts';
import { byId, type KioskPage } from '../page.ts';
import { readingsTable, shortlistTable } from '../readings.ts';

type Saved = NonNullable<VisitState['saved']>;
const QUIET_MODULES = 4;

const qrCode = (text: string, label: string): unknown =>
  guard([text, label], () => {
    const { size, data } = create(text, { errorCorrectionLevel: 'L' }).modules;
    const path = Array.from(data, (isDark, at) => (isDark ? `M${at % size} ${Math.floor(at / size)}h1v1h-1z` : ''));
    const side = size + 2 * QUIET_MODULES;
    return html`<svg class="qr" role="img" aria-label=${label} viewBox="${-QUIET_MODULES} ${-QUIET_MODULES} ${side} ${side}"><path d=${path.join('')}></path></svg>`;
  });

const measurementsCode = ({ cardText = '' }: VisitState): unknown =>
  qrCode(cardText, t('QR code of your measurements', '尺寸二维码'));

function receipt({ code, link, expiresAtMs }: Saved, actions: unknown = nothing): unknown {
  const day = formatDay(expiresAtMs);
  return html`<div class="keepsake saved">
    ${qrCode(link ?? code, t('QR code of your profile', '档案二维码'))}
    <div>
      <h2>${t('Your profile', '您的档案')}</h2>
      <p class="code">${code}</p>
      <p class="note">
        ${t(`Kept until ${day}. This code is the only key: keep it private.`, `保存至 ${day}。此代码是唯一凭证，请妥善保管。`)}
        ${link ? t('Scan it to see your avatar on your phone.', '用手机扫码即可查看您的形象。') : nothing}
      </p>
      ${actions}
    </div>
  </div>`;
}

function printCard({ avatar, state, settings }: KioskPage): void {
  if (!avatar) return;
  const card = html`${wordmark(settings)}
    <h1>${t('Your measurements', '您的尺寸')}</h1>
    <p class="note">${formatDay(Date.now())}</p>
    ${readingsTable(avatar.measurements)} ${shortlistTable(state.shortlist)}
    <div class="codes">${measurementsCode(state)}${state.saved ? receipt(state.saved) : nothing}</div>`;
  render(card, byId('card'));
  window.print();
}

function saving(page: KioskPage): unknown {
  const { saved } = page.state;
  const save = (): unknown => page.request({ kind: 'save' });
  const erase = async (): Promise<void> => {
    if (await page.request({ kind: 'delete' })) page.notify(t('Your profile is deleted.', '您的档案已删除。'));
  };
  if (saved)
    return receipt(
      saved,
      html`<div class="actions">${saved.isOutdated ? button(t('Save changes', '保存更改'), save, 'primary') : nothing}${button(t('Delete my profile', '删除我的档案'), erase)}</div>`,
    );
  const days = page.settings.keepProfilesDays;
  return html`<div class="keepsake"><div>
    <h2>${t('Skip the scan next time', '下次无需再扫描')}</h2>
    <p class="note">${t(`We can keep your measurements and shortlist for ${days} days, under a private code. No name, no pictures. Delete them whenever you like.`, `我们可凭私密代码为您保存尺寸和心选清单 ${days} 天。不留姓名，不存图像，可随时删除。`)}</p>
    <div class="actions">${button(t('Save my profile', '保存我的档案'), save, 'primary')}</div>
  </div></div>`;
}

export function addTakeHomePanel(page: KioskPage): void {
  const clearCard = (): unknown => render(nothing, byId('card'));
  page.on('wipe', clearCard);
  window.addEventListener('afterprint', clearCard);
  page.addPanel({
    id: 'take-home',
    title: { en: 'Take home', zh: '带回家' },
    order: 90,
    render: () =>
      html`<div class="keepsakes">
        <div class="keepsake">
          ${measurementsCode(page.state)}
          <div>
            <h2>${t('In your pocket', '随身带走')}</h2>
            <p class="note">${t('This code holds your measurements itself. It needs no network, and we keep nothing.', '二维码本身就包含您的尺寸，无需联网，我们不留存任何信息。')}</p>
            <div class="actions">${button(t('Print a card', '打印尺寸卡'), () => printCard(page))}</div>
          </div>
        </div>
        ${saving(page)}
      </div>
      ${shortlistTable(page.state.shortlist)}`,
  });
}
