// A small shop's files, as it would keep them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { strToU8, zipSync } from 'fflate';
import { cellAddress } from '../../server/catalogue/sheets.ts';

export const TOPS_CHART = `Size,Bust (cm),Waist (cm),Hips (cm)
S,82-90,66-74,90-98
M,90-98,74-82,98-106
L,98-107,82-91,106-114
XL,107-119,91-103,114-125
`;

export const PRODUCTS = `Product ID,Name,Style,Chart,Colour,Hex,Texture,Size,SKU,Barcode,Price,Stock
B1,Breton top,t-shirt,tops,Stripe,#27334f,stripe.png,S,B1-ST-S,4006381333931,39.90,4
B1,,,,Stripe,,,M,B1-ST-M,4006381333948,39.90,2
B1,,,,Stripe,,,L,B1-ST-L,0036000291452,39.90,0
B1,,,,Red,,,M,B1-RD-M,,35,9
D2,Garden dress,dress,tops,Green,,,S,D2-S,,129,5
D2,,,,Green,,,M,D2-M,,129,6
D2,,,,Green,,,L,D2-L,,129,5
J3,Weekend jeans,jeans,,Indigo,,,XS,J3-XS,,89,3
J3,,,,Indigo,,,M,J3-M,,89,8
J3,,,,Indigo,,,L,J3-L,,89,1
`;

export const STOCK_GRID = `Product,Colour,Price,S,M,L,Total
Long sleeve tee,Navy,25,4,0,2,6
,Red,25,,7,-,7
Tea dress,Green,90,1,3,,4
`;

export const WOOCOMMERCE = `ID,Type,SKU,Name,Published,In stock?,Stock,Sale price,Regular price,Categories,Parent,Attribute 1 name,Attribute 1 value(s),Attribute 2 name,Attribute 2 value(s)
10,variable,QUAY,Quay,1,1,,,,Women > Knitwear,,Color,"Navy, Red",Size,"Medium, Small"
20,variable,,Field chinos,1,1,30,,,Men,,Size,L,Colour,Khaki
11,variation,QUAY-NS,"Quay - Navy, Small",1,1,4,45,60,,QUAY,Color,Navy,Size,Small
12,variation,QUAY-NM,"Quay - Navy, Medium",1,0,,,60,,QUAY,Color,Navy,Size,Medium
13,variation,QUAY-R,Quay - Red,1,1,,,65,,QUAY,Color,Red,Size,
21,variation,,"Field chinos - L, Khaki",1,1,parent,,80,,id:20,Size,L,Colour,Khaki
30,simple,TEE,Plain tee,1,1,,,15,Men,,Color,"White, Black",Size,M
40,simple,NEXT,Next year’s coat,-1,1,,,200,Men,,Color,Black,,
50,"simple, virtual",GIFT,Gift card,1,1,,,50,,,,,,
`;

export function stripes(side = 32) {
  const pixels = Array.from({ length: side * side }, (_, at) =>
    Math.floor(at / side) % 4 ? [241, 239, 233] : [39, 51, 79],
  );
  return encode({ width: side, height: side, channels: 3, data: Uint8Array.from(pixels.flat()) });
}

export const SHOP_FILES = { 'products.csv': PRODUCTS, 'tops.csv': TOPS_CHART, 'stripe.png': stripes() };

export const uploadsOf = (files: Record<string, string | Uint8Array>) =>
  Object.entries(files).map(([name, content]) => ({ name, bytes: Buffer.from(content) }));

export const saveFiles = (folder: string, files: Record<string, string | Uint8Array>) =>
  uploadsOf(files).map(({ name, bytes }) => {
    writeFileSync(join(folder, name), bytes);
    return join(folder, name);
  });

export function formOf(files: Record<string, string | Uint8Array>) {
  const form = new FormData();
  for (const { name, bytes } of uploadsOf(files)) form.append('files', new Blob([bytes]), name);
  return form;
}

/** Sheets of unquoted CSV as a workbook. As in Excel, whatever looks like a number is stored as one. */
export function workbookOf(sheets: Record<string, string>) {
  const schemas = 'http://schemas.openxmlformats.org';
  const cell = (text, address) =>
    /^\d+(\.\d+)?$/.test(text)
      ? `<c r="${address}"><v>${Number(text)}</v></c>`
      : text.endsWith('!')
        ? `<c r="${address}" t="e"><v>${text}</v></c>`
        : text && `<c r="${address}" t="inlineStr"><is><t>${text.replaceAll('&', '&amp;')}</t></is></c>`;
  const rowsOf = (csv) =>
    csv.split('\n').map(
      (line, at) =>
        `<row r="${at + 1}">${line
          .split(',')
          .map((text, column) => cell(text, cellAddress(at + 1, column)))
          .join('')}</row>`,
    );
  const each = (write) => Object.keys(sheets).map(write).join('');
  const parts = {
    'xl/workbook.xml': `<workbook xmlns="${schemas}/spreadsheetml/2006/main" xmlns:r="${schemas}/officeDocument/2006/relationships"><sheets>${each((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships xmlns="${schemas}/package/2006/relationships">${each((_, at) => `<Relationship Id="r${at}" Type="${schemas}/officeDocument/2006/relationships/worksheet" Target="worksheets/sheet${at}.xml"/>`)}</Relationships>`,
    ...Object.fromEntries(
      Object.values(sheets).map((csv, at) => [
        `xl/worksheets/sheet${at}.xml`,
        `<worksheet xmlns="${schemas}/spreadsheetml/2006/main"><sheetData>${rowsOf(csv).join('')}</sheetData></worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

/** `count` products, each in two colours and four sizes. */
export function manyProducts(count: number) {
  const styles = ['t-shirt', 'shirt', 'blouse', 'jumper', 'jacket', 'jeans', 'trousers', 'skirt', 'dress'];
  const colours = ['Navy', 'White', 'Olive', 'Rust', 'Black', 'Sky', 'Camel'];
  const ranges = ['Harbour', 'Atelier', 'Meadow', 'Weekend', 'Studio'];
  const lines = ['Product ID,Name,Style,Chart,Colour,Size,SKU,Barcode,Price,Stock'];
  for (let at = 0; at < count; at++) {
    const style = styles[at % styles.length];
    for (const colour of [colours[at % 7], colours[(at + 3) % 7]])
      for (const size of ['S', 'M', 'L', 'XL'])
        lines.push(
          `P${at},${ranges[at % 5]} ${style} ${at},${style},tops,${colour},${size},P${at}-${colour}-${size},${2e12 + lines.length},${19.9 + 10 * (at % 12)},${(7 * lines.length + at) % 11}`,
        );
  }
  return `${lines.join('\n')}\n`;
}
