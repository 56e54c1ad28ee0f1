// The shopper's language and units, and the shop's currency.
import { MM_PER_UNIT } from '../../models/units.ts';
import type { Settings } from '../../server/web/settings-messages.ts';

export type Words = Record<Settings['language'], string>;

export const locale: Pick<Settings, 'language' | 'units' | 'currency'> = {
  language: 'en',
  units: 'cm',
  currency: 'EUR',
};

export const languageTag = (): string => (locale.language === 'zh' ? 'zh-CN' : 'en');
export const say = (words: Words): string => words[locale.language];
/** `say`, for words that are written where they are used. */
export const t = (en: string, zh: string): string => say({ en, zh });

export const unitName = (): string => (locale.units === 'cm' ? t('cm', '厘米') : t('in', '英寸'));
export const inUnits = (lengthMm: number): string => (lengthMm / MM_PER_UNIT[locale.units]).toFixed(1);
export const formatLength = (lengthMm: number): string => `${inUnits(lengthMm)} ${unitName()}`;

export const formatMoney = (amount: number): string =>
  amount.toLocaleString(languageTag(), { style: 'currency', currency: locale.currency });
export const formatDay = (timeMs: number): string =>
  new Date(timeMs).toLocaleDateString(t('en-GB', 'zh-CN'), { dateStyle: 'long' });
