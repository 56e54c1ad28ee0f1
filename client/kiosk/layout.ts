// Draws the page: the screen of the present stage, and what surrounds every screen.
import { html, nothing, render } from 'lit-html';
import type { Stage } from '../../server/web/messages.ts';
import { afresh } from '../design/afresh.ts';
import { wordmark } from './brand.ts';
import { button, chip, heading } from './controls.ts';
import { languageTag, locale, t } from './locale.ts';
import { byId, type KioskPage, type View } from './page.ts';
import { recallScreen } from './screens/recall.ts';
import { scanScreens } from './screens/scan.ts';
import { shownScreen } from './screens/shown.ts';
import { typingScreen } from './screens/typing.ts';
import { welcomeScreens } from './screens/welcome.ts';
import { stageLabel } from './words.ts';

const ABSENCE_SCREENS = {
  offline: () => heading(t('One moment', '请稍候'), t('We’ll be right with you', '马上就好')),
  elsewhere: () => heading(t('In use', '使用中'), t('A visit is under way on another screen', '另一块屏幕正在使用')),
};

function toolbar(page: KioskPage): unknown {
  const choose = (change: Partial<typeof locale>) => (): void => {
    Object.assign(locale, change);
    page.update();
  };
  const toggleSound = (): void => {
    page.isSoundOn = !page.isSoundOn;
    page.update();
  };
  const { stage } = page.state;
  const leave = stage === 'shown' ? t('Finish and erase', '结束并清除') : t('Cancel', '取消');
  return html`<div class="toolbar">
    <div class="switch" role="group" aria-label=${t('Language', '语言')}>
      ${chip(html`<span lang="en">EN</span>`, locale.language === 'en', choose({ language: 'en' }))}
      ${chip(html`<span lang="zh-CN">中文</span>`, locale.language === 'zh', choose({ language: 'zh' }))}
    </div>
    <div class="switch" role="group" aria-label=${t('Units', '单位')}>
      ${chip(t('cm', '厘米'), locale.units === 'cm', choose({ units: 'cm' }))}
      ${chip(t('in', '英寸'), locale.units === 'in', choose({ units: 'in' }))}
    </div>
    <div class="switch sound">${chip(t('Sound', '声音'), page.isSoundOn, toggleSound)}</div>
    ${stage === 'invitation' ? nothing : button(leave, () => page.request({ kind: 'finish' }), 'quiet')}
  </div>`;
}

/** It is opaque, so that nothing of a shopper who has gone is left on show. */
function leavingWarning(page: KioskPage, leavingInS: number): unknown {
  return html`<div class="leaving" role="alertdialog" aria-modal="true" aria-labelledby="leaving-title">
    <p class="count" aria-hidden="true">${leavingInS}</p>
    <h1 id="leaving-title" tabindex="-1">${t('Are you still there?', '您还在吗？')}</h1>
    <p class="lead">${t(`For your privacy, we will erase this visit in ${leavingInS} s.`, `为保护您的隐私，本次数据将在 ${leavingInS} 秒后清除。`)}</p>
    <div class="actions">
      ${button(t('I’m still here', '我还在'), () => page.request({ kind: 'touch' }), 'primary')}
      ${button(t('Erase it now', '立即清除'), () => page.request({ kind: 'finish' }))}
    </div>
  </div>`;
}

export function drawPage(page: KioskPage): void {
  const screens: Record<Stage | keyof typeof ABSENCE_SCREENS, View> = {
    ...ABSENCE_SCREENS,
    ...welcomeScreens(page),
    ...scanScreens(page),
    typing: typingScreen(page),
    recall: recallScreen(page),
    shown: shownScreen(page),
  };
  let lastPlace = '';
  page.on('update', () => {
    const { visitId, leavingInS } = page.state;
    const stage = page.absence ?? page.state.stage;
    const isLeaving = leavingInS !== undefined;
    document.documentElement.lang = languageTag();
    document.body.dataset.stage = stage;
    byId('stage').ariaLabel = stageLabel();
    for (const part of document.querySelectorAll<HTMLElement>('main, #brand')) part.inert = isLeaving;
    render(wordmark(page.settings), byId('brand'));
    render(page.avatar ? page.stageControls.map((view) => view()) : nothing, byId('stage-controls'));
    // Keyed, so that no field or scroll position outlives its screen.
    const screen = afresh(visitId + stage, html`<section class="screen">${screens[stage]()}</section>`);
    const notice = html`<div role="status">${page.notice ? html`<p class="notice">${page.notice}</p>` : nothing}</div>`;
    render([screen, notice, page.absence ? nothing : toolbar(page)], byId('sheet'));
    render(isLeaving ? leavingWarning(page, leavingInS) : nothing, byId('overlay'));

    const place = `${stage} ${isLeaving}`;
    if (place !== lastPlace) document.querySelector<HTMLElement>(isLeaving ? '#overlay h1' : 'main h1')?.focus();
    lastPlace = place;
  });
  page.update();
}
