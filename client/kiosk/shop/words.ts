// The shop's words. A retailer's own names are shown as they were imported.

import { CHINESE_FIT, describeFit, ENGLISH_FIT } from '../../../models/garments/sizing/describe-fit.ts';
import type { Fit } from '../../../models/garments/sizing/fit.ts';
import type { Product } from '../../../models/garments/sizing/product.ts';
import { STYLES, type StyleId } from '../../../models/garments/styles.ts';
import { MM_PER_UNIT } from '../../../models/units.ts';
import { formatMoney, locale, t, unitName } from '../locale.ts';

const CHINESE_STYLES: Record<StyleId, string> = {
  't-shirt': '圆领 T 恤',
  shirt: '牛津纺衬衫',
  blouse: '短袖女衬衫',
  jumper: '羊羔毛毛衣',
  jacket: '工装夹克',
  jeans: '直筒牛仔裤',
  'slim-jeans': '高腰修身牛仔裤',
  trousers: '斜纹休闲裤',
  skirt: 'A 字半身裙',
  dress: '收腰伞摆连衣裙',
};

const CHINESE_COLOURS = new Map(
  Object.entries({
    Black: '黑色',
    Blue: '蓝色',
    Blush: '裸粉色',
    Burgundy: '酒红色',
    Camel: '驼色',
    Charcoal: '炭灰色',
    Ecru: '本白色',
    Emerald: '祖母绿',
    Forest: '森林绿',
    Grey: '灰色',
    Indigo: '靛蓝色',
    Ivory: '象牙白',
    Lilac: '丁香紫',
    'Mid blue': '中蓝色',
    Mustard: '芥末黄',
    Navy: '藏青色',
    Oatmeal: '燕麦色',
    Olive: '橄榄绿',
    Pink: '粉色',
    Red: '红色',
    Rust: '铁锈红',
    Sage: '灰绿色',
    Sky: '天蓝色',
    Stone: '石色',
    Stonewash: '石洗蓝',
    Tan: '棕褐色',
    Teal: '青绿色',
    Terracotta: '陶土色',
    White: '白色',
  }),
);
const FEW_LEFT = 3;

export const nameOf = ({ name, style }: Product): string =>
  name === STYLES[style].name ? t(name, CHINESE_STYLES[style]) : name;

export const colourName = (name: string): string => t(name, CHINESE_COLOURS.get(name) ?? name);

/** Empty for a product with no prices. */
export function priceOf({ variants }: Product): string {
  const prices = variants.flatMap(({ price }) => price ?? []);
  if (prices.length === 0) return '';
  const least = formatMoney(Math.min(...prices));
  return new Set(prices).size > 1 ? t(`From ${least}`, `${least} 起`) : least;
}

/** Empty if the shop does not count it. */
export function stockWords(stock?: number): string {
  if (stock === undefined) return '';
  if (stock === 0) return t('Sold out', '已售罄');
  return stock <= FEW_LEFT ? t(`Only ${stock} left`, `仅剩 ${stock} 件`) : t('In stock', '有货');
}

/** To the centimetre or the half inch, as a fitter would say it. */
function roughLength(lengthMm: number): string {
  const step = locale.units === 'cm' ? 1 : 0.5;
  return `${step * Math.round(lengthMm / MM_PER_UNIT[locale.units] / step)} ${unitName()}`;
}

export const fitWords = (fit: Fit): string =>
  describeFit(fit, locale.language === 'zh' ? CHINESE_FIT : ENGLISH_FIT, roughLength).replace(/^./, (first) =>
    first.toUpperCase(),
  );
