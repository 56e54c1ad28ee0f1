// From the invitation to the start of the scan.
import { html, nothing } from 'lit-html';
import type { Wearing } from '../../../server/web/messages.ts';
import { button, chip, choice, heading } from '../controls.ts';
import { t } from '../locale.ts';
import type { KioskPage, View } from '../page.ts';

const typeInstead = (page: KioskPage, kind?: 'primary'): unknown =>
  button(t('Type my measurements', '手动输入尺寸'), () => page.request({ kind: 'open', stage: 'typing' }), kind);

/** The way on to a scan, or while the sensor is paused, to typing. */
export const scanOrType = (page: KioskPage, label: string, action: () => unknown): unknown =>
  page.state.pause
    ? html`<p class="note paused">${t('Scanning is paused just now.', '扫描暂时不可用。')}</p>${typeInstead(page, 'primary')}`
    : [button(label, action, 'primary'), typeInstead(page)];

export const sexChoice = (chosen: Wearing['sex'], choose: (sex: Wearing['sex']) => unknown): unknown =>
  choice<Wearing['sex']>(
    t('Body (optional)', '体型（可选）'),
    [
      ['female', t('Female', '女')],
      ['male', t('Male', '男')],
      [undefined, t('Rather not say', '不填')],
    ],
    chosen,
    choose,
  );

function invitation(page: KioskPage): unknown {
  return html`${heading(
    t('The fitting room', '智能试衣间'),
    t('Your size, in a single turn.', '转一圈，找到您的尺码。'),
    t(
      'Turn once, and see our clothes on a figure with your measurements. No photographs, no undressing.',
      '只需转一圈，就能看到衣服穿在与您同尺寸的形象上。不拍照，无需更衣。',
    ),
  )}
    <div class="actions">${scanOrType(page, t('Begin', '开始'), () => page.request({ kind: 'open', stage: 'consent' }))}</div>
    <p>${button(t('I have a code or a card', '我有代码或尺寸卡'), () => page.request({ kind: 'open', stage: 'recall' }), 'quiet')}</p>`;
}

function consent(page: KioskPage, isRecorded: boolean, toggleRecording: () => void): unknown {
  const promises = [
    [
      t('No photographs', '不拍照'),
      t('The sensor reads distance only. Its colour camera is never used.', '传感器只测距离，从不使用彩色摄像头。'),
    ],
    [
      t('Erased when you leave', '离开即清除'),
      t(
        'Your scan is wiped when you finish or walk away, unless you ask us to keep it.',
        '结束或离开后扫描即被清除，除非您要求保留。',
      ),
    ],
    [
      t('Your numbers are yours', '尺寸只属于您'),
      t('They stay off the screen until you ask to see them.', '只有您要求查看时，数字才会显示。'),
    ],
  ];
  const days = page.settings.keepRecordingsDays;
  const recording = html`<div class="option">
    ${chip(t('Also record my scan', '同时录制本次扫描'), isRecorded, toggleRecording)}
    <p class="note">${t(`Optional. Staff may keep and replay the depth pictures of your body for ${days} days, to check the kiosk.`, `可选。店员可将您身体的深度图像保留 ${days} 天并回放，用于检查设备。`)}</p>
  </div>`;
  return html`${heading(t('Step 1 of 3', '第 1 步，共 3 步'), t('May we measure you?', '可以为您量体吗？'))}
    <ul class="promises">${promises.map(([title, text]) => html`<li><h2>${title}</h2><p>${text}</p></li>`)}</ul>
    ${page.settings.offersRecording ? recording : nothing}
    <div class="actions">${scanOrType(page, t('I agree', '我同意'), () => page.request({ kind: 'consent', isRecorded }))}</div>`;
}

function wearing(page: KioskPage): unknown {
  const { wearing: worn, isWeighed } = page.state;
  const wear = (change: Partial<Wearing>): Promise<boolean> => {
    // Shown at once, so that a second tap builds on the first.
    page.state.wearing = { ...page.state.wearing, ...change };
    page.update();
    return page.request({ kind: 'wear', wearing: page.state.wearing });
  };
  return html`${heading(
    t('Step 2 of 3', '第 2 步，共 3 步'),
    t('What are you wearing?', '您今天穿的是？'),
    t('Put down bags and take off your coat. We allow for the rest.', '请放下包袋、脱下外套，其余的交给我们。'),
  )}
    <div class="choices">
      ${choice(
        t('Clothes', '衣着'),
        [
          ['street', t('Everyday', '日常服装')],
          ['fitted', t('Close-fitting', '贴身服装')],
        ],
        worn.clothing,
        (clothing) => wear({ clothing }),
      )}
      ${choice(
        t('Shoes', '鞋子'),
        [
          ['flat', t('Flat', '平底鞋')],
          ['heels', t('Heels', '高跟鞋')],
          ['none', t('None', '未穿鞋')],
        ],
        worn.shoes,
        (shoes) => wear({ shoes }),
      )}
      ${choice(
        t('Turning', '转身'),
        [
          [false, t('I can turn round', '我可以转身')],
          [true, t('Front only', '只扫正面')],
        ],
        worn.frontOnly,
        (frontOnly) => wear({ frontOnly }),
      )}
      ${sexChoice(worn.sex, (sex) => wear({ sex }))}
    </div>
    ${isWeighed ? html`<p class="note">${t('The scale has your weight. It helps the scan, and is never shown.', '体重秤已读数，仅用于辅助扫描，不会显示。')}</p>` : nothing}
    <div class="actions">${scanOrType(page, t('Start the scan', '开始扫描'), () => page.request({ kind: 'scan' }))}</div>`;
}

export function welcomeScreens(page: KioskPage): Record<'invitation' | 'consent' | 'wearing', View> {
  let isRecorded = false;
  page.on('wipe', () => {
    isRecorded = false;
  });
  const toggleRecording = (): void => {
    isRecorded = !isRecorded;
    page.update();
  };
  return {
    invitation: () => invitation(page),
    consent: () => consent(page, isRecorded, toggleRecording),
    wearing: () => wearing(page),
  };
}
