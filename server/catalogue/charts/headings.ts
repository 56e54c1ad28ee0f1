// What the words on a size chart mean, in English, Chinese, German, French, Spanish, Italian and Dutch.

import type { Sex } from '../../../models/body/measurements.ts';
import type { Dimension } from '../../../models/garments/sizing/chart.ts';
import type { MM_PER_UNIT } from '../../../models/units.ts';

export type Unit = keyof typeof MM_PER_UNIT;
export type Subject = 'body' | 'garment';

/** What a heading or a title says of the numbers under it. */
export interface Hints {
  units: Unit[];
  sex?: Sex;
  subject?: Subject;
  /** `half` is a flat width. `flat` may be one, or may have been doubled already. */
  span?: 'half' | 'flat' | 'whole';
  end?: 'least' | 'most';
}

const LONGEST_HEADING = 200;

/** Lower case, without accents, and with words parted however they were joined. */
export const plain = (text: string): string =>
  text
    .slice(0, LONGEST_HEADING)
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/⁄/g, '/')
    .replace(/[_\s]+/g, ' ')
    .toLowerCase()
    .trim();

/** Where the tape goes, as in "Hip, 20 cm below waist", names neither the measurement nor its unit. */
const TAPE_PLACE =
  /(\d[\d.,/]* ?(cm|mm|in[a-z]*\.?|["”]|′′)? ?)?\b(below|above|under|at|from) (the )?((natural )?waist(band|line)?|armhole|underarm|crotch)\b/g;
const gistOf = (heading: string): string => plain(heading).replace(TAPE_PLACE, '').trim();

const firstMatch = <Name extends string>(patterns: [Name, RegExp][], text: string): Name | undefined =>
  patterns.find(([, pattern]) => pattern.test(text))?.[0];

/** The first match wins, so "under bust" stands before "bust". `other` is a measurement that advice does not use. */
const DIMENSION_WORDS: [Dimension | 'other', RegExp][] = [
  [
    'other',
    /\b(rise|hem|cuff|opening|armhole|knee|calf|ankle|wrist|weight|drop|depth|cup|torso|outseam|outside leg|(high|upper) (hip|bust)|tolerance)\b|(waist|hip|bust|neck|shoulder|nape) to (waist|hip|floor|bust)|(waist|waistband|collar|hip) height|(back waist|waist) length|neck width|体重|袖口|脚口|裤脚|摆|裆(?!长)/,
  ],
  ['other', /(sleeve|arm length).*\b(back|cb|nape|neck)\b|\b(cent(er|re) back|cb)\b.*sleeve/],
  ['underbust', /under ?-?(bust|band|chest)|unterbrust|下胸围/],
  ['upperArm', /bicep|upper arm|arm (girth|circ)|sleeve width|oberarm|臂围|袖肥/],
  ['sleeve', /sleeve|arm length|\b(armel|armlange)|manche|manga|manica|mouw|袖长/],
  [
    'inseam',
    /inseam|in(side|ner) leg|leg length|^leg\b|innenbein|schrittlange|entrejambe|entrepierna|binnenbeen|内长|内侧长/,
  ],
  [
    'chest',
    /chest|bust|pit to pit|pit-to-pit|\bp2p|brust|oberweite|poitrine|pecho|torace|petto|seno|borst|胸[围宽]|胸圍/,
  ],
  ['waist', /waist|tour de taille|taille(n|w|om|um)|\bbund|cintura|\bvita\b|girovita|腰[围圍宽]/],
  ['hip', /\bhip|\bseat\b|huft|gesa|hanche|bassin|cadera|fianchi|heup|臀[围圍宽]/],
  ['thigh', /thigh|oberschenkel|cuisse|muslo|coscia|大?腿围/],
  ['length', /length.*(shoulder|hps|neck)/],
  ['shoulder', /shoulder|schulter|epaule|hombro|spalle|schouder|肩[宽寬]/],
  ['neck', /\bneck|collar|\bhals|kragen|\bcou\b|cuello|collo|[领颈]围/],
  ['head', /\bhead\b|kopf|头围/],
  ['foot', /\bfoot|脚长/],
  ['stature', /height|stature|korpergro|lichaamslengte|estatura|altura|altezza|身高/],
  ['length', /length|lange\b|longueur|\blargo|lunghezza|lengte|[衣裤裙][长長]/],
  ['chest', /^(1\/2 |half |body |garment )?width/],
];

export const dimensionNamed = (text: string): Dimension | 'other' | undefined =>
  firstMatch(DIMENSION_WORDS, gistOf(text));

export const namesDimension = (text: string): boolean => (dimensionNamed(text) ?? 'other') !== 'other';

/** Such a column gives way to a plainer one of the same dimension. */
export const isAlternative = (heading: string): boolean =>
  /\b(stretched|extended|low(er)? waist|across (chest|bust)|front|short|long|tall|petite)\b/.test(plain(heading));

const UNIT_WORDS: [Unit, RegExp][] = [
  ['cm', /(?<![a-z])(cms?|[cz]entimet\w+)\b|厘米|公分/],
  ['mm', /(?<![a-z])(mm|millimet\w+)\b|毫米/],
  // "in" alone is a unit only where it cannot be the preposition.
  ['in', /(?<![a-z])(inch(es)?|ins|zoll|pouces?|pulgadas?|pollici)\b|(?<![a-z])in\b(?! [a-z])|["″”]|′′|''|英寸/],
];
const SEX_WORDS: [Sex, RegExp][] = [
  ['female', /\b(wom[ae]n'?s?|female|lad(y|ies)|girls?|damen|femmes?|mujer|donna|dames)\b|女/],
  ['male', /\b(m[ae]n'?s?|male|gents?|boys?|herren|hommes?|hombre|uomo|heren)\b|男/],
];
const SUBJECT_WORDS: [Subject, RegExp][] = [
  ['garment', /not (your |the )?body/],
  ['body', /to fit|\bfits\b|\bbody\b(?! (length|width))|korper|corps|cuerpo|corpo\b|净体|人体|适合|建议/],
  ['garment', /garment|finished|actual|(product|item) (meas|dim)|fertigma|vetement|prenda|成衣|[衣裤裙][长長]/],
];
const SPAN_WORDS: [NonNullable<Hints['span']>, RegExp][] = [
  ['half', /1\/2|\bhalf|\bhalbe?|\bdemi|\bpit\b|armpit to|\bp2p|半|[胸腰臀]宽/],
  ['whole', /girth|circumference|\ba?round\b|umfang|tour de|contorno/],
  ['half', /width|across|breite|largeur|ancho/],
  ['flat', /\bflat\b|\bflach|a plat|平铺/],
];
const END_WORDS: [NonNullable<Hints['end']>, RegExp][] = [
  ['least', /\b(min(imum)?|von)\b|\bfrom\b(?! (?!cm|mm|in)[a-z])|最小/],
  ['most', /\b(max(imum)?|bis)\b|\bto$|\bto \(|最大/],
];

export function hintsIn(words: string): Hints {
  const text = gistOf(words);
  const sexes = SEX_WORDS.filter(([, pattern]) => pattern.test(text));
  return {
    units: UNIT_WORDS.filter(([, pattern]) => pattern.test(text)).map(([unit]) => unit),
    sex: sexes.length === 1 ? sexes[0][0] : undefined,
    subject: firstMatch(SUBJECT_WORDS, text),
    span: firstMatch(SPAN_WORDS, text),
    end: firstMatch(END_WORDS, text),
  };
}

/** Whether it qualifies a heading, as "cm" and "min" do, and is none itself. */
export function isQualifier(text: string): boolean {
  const { units, ...rest } = hintsIn(text);
  return units.length > 0 || Object.values(rest).some(Boolean);
}

/** What is left of a title to tell its chart from others in the file. */
export function subjectOfTitle(title: string): string {
  const hints = [...UNIT_WORDS, ...SEX_WORDS, ...SUBJECT_WORDS, ...SPAN_WORDS].map(([, pattern]) => pattern);
  return [
    ...hints,
    /\b(measure\w*|dimensions?|siz(es?|ing)|charts?|guide|table|all|are|laid|in|for|s|sheet ?\d*)\b|尺码表/,
  ]
    .reduce((text, pattern) => text.replace(new RegExp(pattern, 'g'), ' '), plain(title))
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

export const isSizeHeading = (text: string): boolean =>
  /\b(sizes?|label|gro(ss|ß)en?|taille|talla|taglia|maat)\b|尺码|尺寸|码数|号型/.test(
    plain(text).replace('tour de taille', ''),
  );

/** Such a column parts one table into several charts. */
export const isChartHeading = (text: string): boolean =>
  /^(size ?)?(chart|guide)( name| id)?$|^(product|style|item|article|model|category|garment)( name| id| code)?$|^(sex|gender|department)$|^(尺码表|款号|性别)$/.test(
    plain(text),
  );
