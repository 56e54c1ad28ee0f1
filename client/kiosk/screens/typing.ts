import { html } from 'lit-html';
import { WEIGHT_RANGE_KG } from '../../../models/body/answers.ts';
import type { MeasurementKey, Sex } from '../../../models/body/measurements.ts';
import { KG_PER_POUND } from '../../../models/units.ts';
import type { VisitRequest } from '../../../server/web/messages.ts';
import { heading } from '../controls.ts';
import { EntryForm, firstFieldOf, LONGEST_NUMBER, Mistyped, NUMBER_KEYS, submitButton } from '../entry-form.ts';
import { locale, say, t } from '../locale.ts';
import type { KioskPage, View } from '../page.ts';
import { WEIGHT_WORDS } from '../words.ts';
import { sexChoice } from './welcome.ts';

/** What people know of themselves. Any other can be corrected afterwards. */
const ASKED: MeasurementKey[] = ['stature', 'chestGirth', 'waistGirth', 'hipGirth', 'inseam'];

export function typingScreen(page: KioskPage): View {
  const form = new EntryForm(page, LONGEST_NUMBER);
  let sex: Sex | undefined;
  const chooseSex = (chosen?: Sex): void => {
    sex = chosen;
    page.update();
  };
  page.on('wipe', () => {
    sex = undefined;
  });
  const weightUnit = (): [number, string] =>
    locale.units === 'cm' ? [1, t('kg', '公斤')] : [KG_PER_POUND, t('lb', '磅')];

  function compose(): VisitRequest {
    const valuesMm = form.lengthsMm(ASKED);
    if (valuesMm.stature === undefined)
      throw new Mistyped(firstFieldOf('stature'), () => t('We need at least your height.', '请至少填写身高。'));
    const [kgPerUnit, unit] = weightUnit();
    const weight = form.number('weight', WEIGHT_WORDS);
    const [least, most] = [Math.ceil(WEIGHT_RANGE_KG[0] / kgPerUnit), Math.floor(WEIGHT_RANGE_KG[1] / kgPerUnit)];
    if (weight !== undefined && (weight < least || weight > most))
      throw new Mistyped('weight', () =>
        t(`Weight: we can use ${least} to ${most} ${unit}.`, `体重：可用范围为 ${least} 至 ${most} ${unit}。`),
      );
    return { kind: 'type', valuesMm, sex, weightKg: weight && weight * kgPerUnit };
  }

  return () => [
    heading(
      t('No scan needed', '无需扫描'),
      t('Tell us what you know', '请输入您知道的尺寸'),
      t('Your height is enough to begin. We estimate whatever you leave out.', '只填身高即可开始，其余由我们估算。'),
    ),
    form.render(
      html`<div class="entries">
          <div class="fields">${ASKED.map((key) => form.lengthField(key))}${form.field('weight', say(WEIGHT_WORDS), weightUnit()[1])}</div>
          ${form.keypad(NUMBER_KEYS)}
        </div>
        ${sexChoice(sex, chooseSex)}`,
      submitButton(t('Make my avatar', '生成我的形象')),
      compose,
    ),
  ];
}
