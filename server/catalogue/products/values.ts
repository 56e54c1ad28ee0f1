// One cell of a product's row. Each function throws an `InputError` that says what is wrong with it.
import { isStyleId, STYLE_IDS, STYLES, type StyleId } from '../../../models/garments/styles.ts';
import { InputError } from '../../../models/input-error.ts';
import { type DecimalMark, meaningsOf, numberWithMark } from '../../../models/typed-number.ts';
import { plain } from '../charts/headings.ts';

/** The first match wins, so that a "T-shirt dress" is a dress. */
const STYLE_WORDS: [StyleId, RegExp][] = [
  ['dress', /\bdress(es)?\b(?! (shirt|blouse|pants|trouser|slacks|chino|jacket|coat))|连衣裙/],
  ['skirt', /skirts?\b|裙/],
  ['jacket', /jacket|coat|blazer|parka|外套|夹克/],
  ['jumper', /jumper|sweat(er|shirt)|pullover|hoodie|knitwear|cardigan|毛衣|卫衣/],
  ['t-shirt', /\bt-? ?shirt|\btees?\b|polo|t恤/],
  ['blouse', /blouse/],
  ['slim-jeans', /(slim|skinny).*jeans?/],
  ['jeans', /\bjeans?\b|牛仔裤/],
  ['trousers', /trouser|pants|chino|slacks|裤/],
  ['shirt', /shirt|衬衫/],
];

export const styleNamed = (text: string): StyleId | undefined => {
  const words = plain(text);
  return isStyleId(words) ? words : STYLE_WORDS.find(([, pattern]) => pattern.test(words))?.[0];
};

export const noSuchStyle = (text: string): InputError =>
  new InputError(`“${text}” is not a style. Give it a Style, one of ${STYLE_IDS.join(', ')}.`);

const COMMON_COLOURS = {
  'black|schwarz|noir|negro|黑': '#242427',
  'white|weiß|weiss|blanc|blanco|白': '#f3f2ee',
  'grey|gray|heather|silver|grau|gris|灰': '#8b8c8f',
  'navy|midnight|marine|藏青|深蓝': '#27334f',
  'blue|denim|cobalt|royal|blau|bleu|azul|蓝': '#3f66a3',
  'red|scarlet|crimson|rot|rouge|rojo|红': '#b02a35',
  'green|grun|vert|verde|绿': '#3f7251',
  'yellow|gold|lemon|gelb|jaune|amarillo|黄': '#e2c044',
  'orange|橙': '#d9772f',
  'pink|rose|rosa|粉': '#e6b3bb',
  'purple|violet|plum|lila|紫': '#6b4a8a',
  'brown|chocolate|coffee|braun|marron|棕|咖啡': '#6b4a34',
  'beige|sand|natural|米色': '#d6c5a8',
  'cream|off-white|米白': '#f0e9da',
  'khaki|卡其': '#b3a279',
  'wine|maroon|bordeaux|酒红': '#6e2635',
  'coral|peach|salmon': '#e8927c',
  'mint|aqua': '#a5d6c7',
  turquoise: '#3aa7a8',
  lavender: '#b3a0c9',
  taupe: '#8f8072',
  'slate|graphite|anthracite': '#4b5058',
  'light blue|浅蓝': '#a9c4e2',
  'light grey|light gray|浅灰': '#c4c5c7',
  'dark blue': '#27334f',
  'dark grey|dark gray|深灰': '#4a4b4f',
  'dark green|墨绿': '#2c4636',
};
const COLOURS = new Map([
  ...Object.values(STYLES).flatMap(({ colours }) => colours.map(({ name, hex }) => [name.toLowerCase(), hex] as const)),
  ...Object.entries(COMMON_COLOURS).flatMap(([names, hex]) => names.split('|').map((name) => [name, hex] as const)),
]);

/** "Washed Black" is black, and "Navy Blue" navy. */
export function hexOfName(name: string): string | undefined {
  const text = plain(name);
  const words = [text, text.replace(/色$/, ''), ...text.split(/[^\p{L}]+/u)];
  return words.map((word) => COLOURS.get(word)).find(Boolean);
}

export function parseHex(text: string): string {
  const [, digits] = text.toLowerCase().match(/^#?([\da-f]{6})$/) ?? text.toLowerCase().match(/^#([\da-f]{3})$/) ?? [];
  if (!digits) throw new InputError(`“${text}” is not a colour such as #27334f.`);
  return `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`;
}

const LARGEST_NUMBER = 1e9;
const withoutCurrency = (text: string): string =>
  text.normalize('NFKC').replace(/^([A-Z]{1,3}\p{Sc}?|\p{Sc}|kr\.?)\s*|\s*([A-Z]{3}|\p{Sc}|元|kr\.?|zł)$|[.,]-$/gu, '');

/** The mark that a column's unambiguous prices all use. It settles the likes of "1,299". */
export function decimalMarkOf(prices: string[]): DecimalMark | undefined {
  const marks = new Set([...new Set(prices)].flatMap((price) => withoutCurrency(price).match(/[.,](?=\d\d?$)/) ?? []));
  return marks.size === 1 ? ([...marks][0] as DecimalMark) : undefined;
}

export function parsePrice(text: string, mark?: DecimalMark): number {
  const figure = withoutCurrency(text);
  const meanings = meaningsOf(figure);
  if (meanings.length > 1 && !mark)
    throw new InputError(
      `The price “${text}” could be ${meanings.join(' or ')}. Write it without a mark between the thousands.`,
    );
  const price = meanings.length > 1 && mark ? numberWithMark(figure, mark) : meanings[0];
  if (!(price >= 0 && price < LARGEST_NUMBER)) throw new InputError(`“${text}” is not a price.`);
  return price;
}

/** Tills go below zero when they oversell. */
export function parseStock(text: string): number {
  const counts = meaningsOf(text.normalize('NFKC')).filter(
    (count) => Number.isInteger(count) && count < LARGEST_NUMBER,
  );
  if (counts.length > 1)
    throw new InputError(`The stock “${text}” could be ${counts.join(' or ')}. Write it in plain digits.`);
  if (counts.length === 0) throw new InputError(`The stock “${text}” is not a whole number.`);
  return Math.max(0, counts[0]);
}

/** A share, from "25%", "25", or the 0.25 that a workbook stores for a percentage. */
export function parseStretch(text: string): number {
  const [value] = meaningsOf(text.replace(/\s*%$/, ''));
  if (!(value >= 0 && value <= 100)) throw new InputError(`The stretch “${text}” is not a percentage from 0 to 100.`);
  return value < 1 && !text.includes('%') ? value : value / 100;
}

export function parseCode(text: string): string {
  if (/^\d([.,]\d+)?e\+\d+$/i.test(text))
    throw new InputError(
      `The spreadsheet shortened the code “${text}”, and its digits are lost. Format the column as text.`,
    );
  return text.replace(/^(\d{8,})[.,]0+$/, '$1');
}

/** Its digits may be grouped, as on the tag or by a spreadsheet. A scanner sends them alone. */
export function parseBarcode(text: string): string {
  const code = parseCode(text.normalize('NFKC'));
  return /^\d+([ ,.]\d{3,6})+( \d)?$/.test(code) ? code.replace(/\D/g, '') : code;
}
