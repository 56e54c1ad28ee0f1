// Words for what the server names by a key.
import type { MeasurementKey } from '../../models/body/measurements.ts';
import type { Fault, Prompt, Warning } from '../../server/web/messages.ts';
import { formatLength, say, t, type Words } from './locale.ts';

export const PROMPT_WORDS: Record<Prompt | 'interrupted', Words> = {
  'step-in': { en: 'Step onto the mark', zh: '请站到地面标记处' },
  'step-back': { en: 'Step back a little', zh: '请后退一点' },
  'step-closer': { en: 'Come a little closer', zh: '请靠近一点' },
  'one-person': { en: 'One person at a time, please', zh: '每次请只站一人' },
  'stand-still': { en: 'Stand on the mark and face the screen', zh: '请站在标记处，面向屏幕' },
  'stand-up': { en: 'Stand up straight', zh: '请站直' },
  'arms-out': { en: 'Hold your arms a little out', zh: '请将双臂稍稍张开' },
  'arms-forward': { en: 'Let your arms hang, a little out', zh: '请让双臂自然下垂，稍稍张开' },
  'put-down': { en: 'Please put your bag down', zh: '请先放下包袋' },
  'coat-off': { en: 'Please take your coat off', zh: '请先脱下外套' },
  'walked-off': { en: 'Stay on the mark until you have turned', zh: '转完一圈之前，请不要离开标记处' },
  turn: { en: 'Turn slowly, all the way round', zh: '请慢慢转一整圈' },
  'hold-still': { en: 'Hold still', zh: '请保持不动' },
  done: { en: 'That’s it', zh: '完成了' },
  interrupted: { en: 'The scan was interrupted. It was nothing you did', zh: '扫描中断了，这不是您的问题' },
};

export const WARNING_WORDS: Record<Warning, Words> = {
  'arms-close': {
    en: 'With your arms a little out, your chest and waist would measure better.',
    zh: '双臂稍稍张开，胸围和腰围会量得更准。',
  },
  'part-turn': { en: 'We missed part of your turn.', zh: '转身过程有一部分未能扫描到。' },
  'front-only': {
    en: 'We saw only your front, so girths are partly estimated.',
    zh: '只扫描了正面，围度有一部分为估算。',
  },
  'loose-clothes': { en: 'We estimated your shape under loose clothes.', zh: '宽松衣物下的身形为估算。' },
  skirt: { en: 'We estimated your legs under your skirt.', zh: '裙下的腿部尺寸为估算。' },
  hair: { en: 'We estimated your height under your hair.', zh: '身高已扣除头发，为估算值。' },
  'odd-weight': { en: 'The scale’s reading seemed off, so we left it out.', zh: '体重读数似有误，未予采用。' },
  shoes: { en: 'We allowed for your shoes.', zh: '已扣除鞋底高度。' },
};

/** In the order in which they are listed. */
export const MEASUREMENT_WORDS: Record<MeasurementKey, Words> = {
  stature: { en: 'Height', zh: '身高' },
  chestGirth: { en: 'Chest', zh: '胸围' },
  waistGirth: { en: 'Waist', zh: '腰围' },
  hipGirth: { en: 'Hips', zh: '臀围' },
  inseam: { en: 'Inside leg', zh: '腿内侧长' },
  sleeveLength: { en: 'Sleeve', zh: '袖长' },
  naturalWaistGirth: { en: 'Natural waist', zh: '自然腰围' },
  underbustGirth: { en: 'Underbust', zh: '下胸围' },
  neckGirth: { en: 'Neck', zh: '颈围' },
  headGirth: { en: 'Head', zh: '头围' },
  upperArmGirth: { en: 'Upper arm', zh: '上臂围' },
  forearmGirth: { en: 'Forearm', zh: '前臂围' },
  thighGirth: { en: 'Thigh', zh: '大腿围' },
  calfGirth: { en: 'Calf', zh: '小腿围' },
  shoulderBreadth: { en: 'Shoulder width', zh: '肩宽' },
  chestBreadth: { en: 'Chest width', zh: '胸宽' },
  waistBreadth: { en: 'Waist width', zh: '腰宽' },
  hipBreadth: { en: 'Hip width', zh: '臀宽' },
  shoulderHeight: { en: 'Shoulder height', zh: '肩高' },
  hipHeight: { en: 'Hip height', zh: '髋高' },
  kneeHeight: { en: 'Knee height', zh: '膝高' },
  ankleHeight: { en: 'Ankle height', zh: '踝高' },
  upperArmLength: { en: 'Upper arm length', zh: '上臂长' },
  forearmLength: { en: 'Forearm length', zh: '前臂长' },
  handLength: { en: 'Hand length', zh: '手长' },
  handBreadth: { en: 'Hand width', zh: '手宽' },
  footLength: { en: 'Foot length', zh: '脚长' },
};
export const WEIGHT_WORDS: Words = { en: 'Weight', zh: '体重' };
export const LISTED_KEYS = Object.keys(MEASUREMENT_WORDS) as MeasurementKey[];

export const stageLabel = (): string => t('Your avatar. Drag to look round it.', '您的虚拟形象。拖动可环视。');

export function describeFault(fault?: Fault): string {
  switch (fault?.kind) {
    case 'implausible': {
      const [name, least, most] = [say(MEASUREMENT_WORDS[fault.key]), ...fault.rangeMm.map(formatLength)];
      return t(`${name}: we can use ${least} to ${most}.`, `${name}：可用范围为 ${least}至 ${most}。`);
    }
    case 'conflict': {
      const names = fault.keys
        .map((key) => say(key === 'weightKg' ? WEIGHT_WORDS : MEASUREMENT_WORDS[key]))
        .join(t(', ', '、'));
      return t(
        `We could not fit these with the rest. Please check: ${names}.`,
        `以下尺寸与其他尺寸不匹配，请核对：${names}。`,
      );
    }
    case 'bad-code':
      return t(
        'A code has 16 letters and digits after FK. Please check it.',
        '代码在 FK 之后有 16 位字母和数字，请核对。',
      );
    case 'unknown-code':
      return t(
        'Nothing is saved under that code. It may have expired or been deleted.',
        '未找到该代码，可能已过期或已删除。',
      );
    case 'bad-card':
      return t('We could not read that card. Please scan it again.', '无法读取该卡片，请再扫一次。');
    case 'store-down':
      return t(
        'Saved profiles are out of reach just now. Your card and QR code still work.',
        '暂时无法访问档案，卡片和二维码仍可使用。',
      );
    case 'disk-full':
      return t(
        'This kiosk’s disk is full, so nothing was saved. Please tell our staff.',
        '本机磁盘已满，未能保存。请告知店员。',
      );
    default:
      return t('That did not work. Please try again.', '操作未成功，请重试。');
  }
}
