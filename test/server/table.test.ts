import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../models/input-error.ts';
import { meaningsOf } from '../../models/typed-number.ts';
import { parseTable } from '../../server/formats/table.ts';

const known = (cells) => cells.filter((cell) => /^(name|chest)$/.test(cell)).length;

test.each([
  ['semicolons', 'name;chest\r\nA;96,5\r\n', 2],
  ['a title with commas', 'Sizes, spring, 2027\n\nname\tchest\nA\t96,5', 4],
  ['quotes and a byte order mark', '\ufeff"name","chest"\n,\n"A","96,5"\n# end', 3],
  ['a note over two lines', '"a\nb"\nname;chest\nA;96,5', 4],
  ["Excel's separator line", 'sep=;\nname;chest\nA;96,5', 3],
])('a table with %s gives its cells and their line', (_, text, line) => {
  for (const bytes of [Buffer.from(text), Buffer.from(`\ufeff${text.replace('\ufeff', '')}`, 'utf16le')]) {
    const { header, rows } = parseTable(bytes, 'It', known);
    expect(header.cells).toEqual(['name', 'chest']);
    expect(rows).toEqual([{ line, cells: ['A', '96,5'] }]);
  }
});

test('an unclosed quotation mark is named by its line', () => {
  expect(() => parseTable('name,chest\nA,1\n"B,2\nC,3', 'It', known)).toThrow(/line 3/);
});

test('a number has every meaning that its marks allow', () => {
  const meanings = ['96,5', '1.680,5', '1 680', '1,680', '0,680', '1,2,3', ''].map(meaningsOf);
  expect(meanings).toEqual([[96.5], [1680.5], [1680], [1680, 1.68], [0.68], [], []]);
});

test('any text gives a table or an InputError', () => {
  const piece = fc.constantFrom('name', 'chest', ',', ';', '"', '\n', '\r', '\t', '1', '#', '\0');
  const reads = (pieces) => {
    try {
      return parseTable(Buffer.from(pieces.join('')), 'It', known).header.line >= 1;
    } catch (error) {
      return error instanceof InputError;
    }
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), reads), { seed: 1, numRuns: 500 });
});
