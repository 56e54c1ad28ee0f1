// The phone page: see the avatar, download it, delete it. The code comes after the # of the address.
import { html, nothing, render } from 'lit-html';
import { unpackAvatar } from '../../models/body/packed-avatar.ts';
import type { PhoneProfile } from '../../server/web/profile-messages.ts';
import type { Settings } from '../../server/web/settings-messages.ts';
import { applyBrand, wordmark } from '../kiosk/brand.ts';
import { button, chip, heading } from '../kiosk/controls.ts';
import { FittingRoom } from '../kiosk/fitting-room.ts';
import { formatDay, languageTag, locale, t } from '../kiosk/locale.ts';
import { readingsTable, shortlistTable } from '../kiosk/readings.ts';
import { describeFault, stageLabel } from '../kiosk/words.ts';
import { saveFile } from '../studio/save-file.ts';

const canvas = document.getElementById('stage') as HTMLCanvasElement;
const code = encodeURIComponent(location.hash.slice(1));
let room: FittingRoom | undefined;
const view: {
  profile?: PhoneProfile;
  end?: 'unknown' | 'deleted';
  areNumbersShown?: boolean;
  isDeleting?: boolean;
  hasFailed?: boolean;
} = {};

function change(changes: typeof view): void {
  Object.assign(view, changes);
  document.documentElement.lang = languageTag();
  canvas.hidden = !view.profile;
  canvas.ariaLabel = stageLabel();
  if (!view.profile) room?.clear();
  const failure = html`<p role="alert">${view.hasFailed ? describeFault() : nothing}</p>`;
  render(
    [view.profile ? showProfile(view.profile) : showNone(), failure],
    document.getElementById('sheet') as HTMLElement,
  );
}

/** Undefined if it failed, which the page then says. */
async function call(path: string, method = 'GET'): Promise<Response | undefined> {
  const response = await fetch(`/api/${path}`, { method, headers: { Authorization: `Bearer ${code}` } }).catch(
    () => {},
  );
  change(response?.status === 404 ? { profile: undefined, end: 'unknown' } : { hasFailed: !response?.ok });
  return response?.ok ? response : undefined;
}

async function download(): Promise<void> {
  const file = await (await call('avatar.glb'))?.arrayBuffer();
  if (file) saveFile('avatar.glb', new Uint8Array(file));
}

async function erase(): Promise<void> {
  if (await call('profile', 'DELETE')) change({ profile: undefined, end: 'deleted' });
}

function showNone(): unknown {
  const eyebrow = t('Your profile', '您的档案');
  if (view.end === 'deleted')
    return heading(
      eyebrow,
      t('It is deleted', '已删除'),
      t('We no longer hold your measurements.', '我们已不再保存您的尺寸。'),
    );
  if (view.end === 'unknown')
    return heading(eyebrow, t('Nothing here', '未找到档案'), describeFault({ kind: 'unknown-code' }));
  return heading(eyebrow, t('One moment', '请稍候'));
}

function showProfile({ measurements, shortlist, expiresAtMs }: PhoneProfile): unknown {
  const choose = (choice: Partial<typeof locale>) => (): void => {
    Object.assign(locale, choice);
    change({});
  };
  const day = formatDay(expiresAtMs);
  return html`${heading(t(`Kept until ${day}`, `保存至 ${day}`), t('Your avatar', '您的形象'))} ${shortlistTable(shortlist)}
    <div class="chips">
      ${chip(t('Show numbers', '显示数字'), view.areNumbersShown ?? false, () => change({ areNumbersShown: !view.areNumbersShown }))}
      ${chip(t('Inches', '英寸'), locale.units === 'in', choose({ units: locale.units === 'in' ? 'cm' : 'in' }))}
      ${chip(html`<span lang="zh-CN">中文</span>`, locale.language === 'zh', choose({ language: locale.language === 'zh' ? 'en' : 'zh' }))}
    </div>
    ${view.areNumbersShown ? readingsTable(measurements) : nothing}
    <div class="actions">
      ${
        view.isDeleting
          ? [
              button(t('Keep it', '保留'), () => change({ isDeleting: false })),
              button(t('Yes, delete it for good', '确认永久删除'), erase, 'primary'),
            ]
          : [
              button(t('Download my avatar', '下载我的形象'), download, 'primary'),
              button(t('Delete my profile', '删除我的档案'), () => change({ isDeleting: true })),
            ]
      }
    </div>`;
}

window.addEventListener('hashchange', () => location.reload());
locale.language = navigator.language.startsWith('zh') ? 'zh' : 'en';
const settings: Settings | undefined = await (await call('shop'))?.json();
if (settings) {
  applyBrand(settings);
  Object.assign(locale, { units: settings.units, currency: settings.currency });
  render(wordmark(settings), document.getElementById('brand') as HTMLElement);
}
change({ profile: await (await call('profile'))?.json() });
const packed = view.profile && (await (await call('avatar'))?.arrayBuffer());
if (packed && view.profile) {
  room = new FittingRoom(canvas);
  await room.show(unpackAvatar(packed));
}
