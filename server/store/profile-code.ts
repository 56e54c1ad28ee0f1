// The code that a shopper keeps: 80 random bits in Crockford's base 32, which has no letters that look alike.
import { randomInt } from 'node:crypto';

const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const LENGTH = 16;
/** Begins every code, so that a garment's tag is not taken for one. */
const PREFIX = 'FK';

const group = (symbols: string): string => [PREFIX, ...(symbols.match(/.{4}/g) ?? [])].join('-');

export const newCode = (): string =>
  group(Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join(''));

/** Reads a code as people type it, or from the end of a phone link. Undefined if the text is no code. */
export function parseCode(text: string, { needsPrefix = false } = {}): string | undefined {
  const plain = text
    .slice(text.lastIndexOf('#') + 1)
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[\s\p{Pd}]/gu, '')
    .replace(/[IL]/g, '1')
    .replaceAll('O', '0');
  const symbols = plain.match(`^(?:${PREFIX})${needsPrefix ? '' : '?'}([${ALPHABET}]{${LENGTH}})$`)?.[1];
  return symbols && group(symbols);
}
