// How sizes are spelt, and how they rank.

/** "xxl", "2XL" and "XX-Large" are one size, and so are "12" and "12.0". */
export function sizeKey(label: string): string {
  return label
    .normalize('NFKC')
    .toUpperCase()
    .replace(/^(\d+)[.,]0+$/, '$1')
    .replace(/\s|-(?=[A-Z])/g, '')
    .replace(/EXTRA/g, 'X')
    .replace(/(SMALL|MEDIUM|LARGE)$/, (word) => word[0])
    .replace(/^(X{2,})([SL])$/, (_, xs, end) => `${xs.length}X${end}`);
}

export const isLetteredSize = (label: string): boolean => /^\d?X?[SML]$/.test(sizeKey(label));

/** Larger sizes rank higher. NaN unless it is letters or a whole number. */
export function rankOf(label: string): number {
  // In America, 00 comes before 0.
  if (/^0+$/.test(label)) return 101 - label.length;
  const [, count, x, letter] = sizeKey(label).match(/^(\d)?(X)?([SML])$/) ?? [];
  if (!letter || (count && !x)) return /^\d+$/.test(label) ? 100 + Number(label) : Number.NaN;
  return ('SML'.indexOf(letter) - 1) * (1 + Number(count ?? (x ? 1 : 0)));
}
