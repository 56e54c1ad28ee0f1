// The catalogue as a sheet, which imports back to the same catalogue.
import { unambiguous } from '../../../models/typed-number.ts';
import type { Catalogue } from '../catalogue.ts';
import { Shelves } from '../shelves.ts';

type Cells = (string | number | undefined)[];

/** With nothing imported it lists the bundled garments, as an example to fill in. */
export function sheetOf(catalogue: Catalogue): Cells[] {
  const { products } = new Shelves(catalogue).search({ offset: 0, count: Infinity });
  const rows = products.flatMap(({ id, name, style, chart, stretch, picture, mesh, colours, variants }) =>
    colours.flatMap(({ name: colour, hex, texture }) =>
      variants
        .filter((variant) => variant.colour === colour)
        .map(({ size, sku, barcode, price, stock }) => [
          ...[id, name, style, chart, colour, hex, size, sku, barcode, price && unambiguous(price), stock],
          ...[
            stretch === undefined ? '' : `${Number((100 * stretch).toFixed(2))}%`,
            picture,
            texture,
            mesh?.file,
            mesh?.size,
          ],
        ]),
    ),
  );
  const headings =
    'Product ID,Name,Style,Chart,Colour,Hex,Size,SKU,Barcode,Price,Stock,Stretch,Picture,Texture,Mesh,Mesh size';
  return [headings.split(','), ...rows];
}
