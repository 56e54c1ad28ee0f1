// Imports any mix of product sheets, stock lists, size charts, pictures and meshes: all of it, or nothing.
import { parse } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../models/input-error.ts';
import type { ImportReport, RowFault, StoredProduct } from '../web/shop-messages.ts';
import type { Catalogue, Change } from './catalogue.ts';
import type { ChartOptions } from './charts/columns.ts';
import { chartsOfSheet, onSheet, type ReadChart, scoreChartRow } from './charts/read-charts.ts';
import { fileKey, fileName, isAttachment, LARGEST_IMPORT_MB, prepareFile } from './files.ts';
import { meshFaults } from './products/check-meshes.ts';
import { scoreProductRow } from './products/columns.ts';
import { planProducts, type SourcedSheet } from './products/plan.ts';
import { productSheetOf } from './products/read-products.ts';
import { parseSheets, type Upload } from './sheets.ts';
import { summaryOf } from './shelves.ts';

export interface ImportOptions extends ChartOptions {
  /** Reports what would change, and changes nothing. */
  isPreview?: boolean;
  /** Removes the products and variants that the sheets do not list. */
  isReplacing?: boolean;
  /** Takes nothing but stock from the sheets. */
  isStockOnly?: boolean;
}

const MOST_LISTED = 100;

interface Read {
  sheets: SourcedSheet[];
  charts: ReadChart[];
  files: Upload[];
  errors: RowFault[];
  warnings: RowFault[];
}

export function checkImportSize(byteCounts: number[]): void {
  if (byteCounts.reduce((sum, count) => sum + count, 0) > LARGEST_IMPORT_MB * 2 ** 20)
    throw new InputError(`One import may hold ${LARGEST_IMPORT_MB} MB. Import the pictures in several goes.`);
}

async function readOne(upload: Upload, options: ImportOptions, read: Read): Promise<void> {
  if (isAttachment(upload.name)) {
    if (read.files.some(({ name }) => name === fileKey(upload.name)))
      throw new InputError('Another file has the same name.');
    read.files.push(...(await prepareFile(upload)));
    return;
  }
  const sheets = await parseSheets(upload, (cells) => Math.max(scoreChartRow(cells), scoreProductRow(cells)));
  const unread = sheets.filter((sheet) => {
    const products = productSheetOf(sheet.rows);
    if (products) read.sheets.push({ ...products, file: [upload.name, sheet.name].filter(Boolean).join(', sheet ') });
    const charts =
      products || options.isStockOnly ? [] : onSheet(upload.name, sheet, () => chartsOfSheet(sheet, options));
    for (const each of charts) {
      const name =
        each.name ||
        (/^(sheet|tabelle|feuil|hoja|工作表)? ?\d*$/i.test(sheet.name)
          ? parse(fileName(upload.name)).name
          : sheet.name);
      const isPaired = charts.some((other) => other !== each && other.name === each.name);
      const whole = isPaired ? `${name} (${each.chart.sex === 'male' ? 'men' : 'women'})` : name;
      if (read.charts.some((other) => other.name.toLowerCase() === whole.toLowerCase()))
        throw new InputError(`Two charts are named “${whole}”.`);
      read.charts.push({ ...each, name: whole });
    }
    return !products && charts.length === 0;
  });
  const wanted = options.isStockOnly
    ? 'a SKU or Barcode column beside Stock, or a Product column beside one for each size'
    : 'headings such as Name, SKU and Price for products, or Chest and Waist for a size chart';
  if (unread.length === sheets.length) throw new InputError(`Nothing in it can be imported. It needs ${wanted}.`);
  for (const { name, rows } of unread)
    if (rows.length > 0)
      read.warnings.push({ file: upload.name, message: `The sheet “${name}” is left out: it lacks ${wanted}.` });
}

async function readAll(uploads: Upload[], options: ImportOptions): Promise<Read> {
  checkImportSize(uploads.map(({ bytes }) => bytes.length));
  const read: Read = { sheets: [], charts: [], files: [], errors: [], warnings: [] };
  for (const upload of uploads) {
    try {
      await readOne(upload, options, read);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { message } = error;
      read.errors.push({
        file: upload.name,
        message: message.startsWith(`${upload.name}, `) ? message.slice(upload.name.length + 2) : message,
      });
    }
  }
  return read;
}

async function plan(
  catalogue: Catalogue,
  read: Read,
  options: ImportOptions,
): Promise<{ change: Change; report: ImportReport }> {
  // Products would only repeat that their unreadable chart or picture is missing.
  const planned = planProducts(
    catalogue,
    read.errors.length > 0 ? { sheets: [], charts: [], files: [] } : read,
    options,
  );
  const storedAs = ({ id }: StoredProduct) => catalogue.products.get(id.toLowerCase());
  const changed = planned.products.filter((product) => !isDeepStrictEqual(product, storedAs(product)));
  const added = changed.filter((product) => !storedAs(product)).length;
  const errors = [...read.errors, ...planned.errors];
  if (errors.length === 0) errors.push(...(await meshFaults(catalogue, changed, read)));
  const warnings = [...read.warnings, ...planned.warnings];
  return {
    change: {
      products: changed,
      charts: read.charts,
      files: read.files,
      removedIds: planned.removed.map(({ id }) => id),
    },
    report: {
      isApplied: !options.isPreview && errors.length === 0,
      counts: {
        added,
        updated: changed.length - added,
        unchanged: planned.products.length - changed.length,
        removed: planned.removed.length,
        files: read.files.length,
        errors: errors.length,
        warnings: warnings.length,
      },
      errors: errors.slice(0, MOST_LISTED),
      warnings: warnings.slice(0, MOST_LISTED),
      charts: read.charts.slice(0, MOST_LISTED),
      products: [
        ...planned.removed
          .slice(0, MOST_LISTED / 2)
          .map((product) => ({ ...summaryOf(product), change: 'removed' as const })),
        ...changed.slice(0, MOST_LISTED).map((product) => ({
          ...summaryOf(product),
          change: storedAs(product) ? ('updated' as const) : ('added' as const),
        })),
      ],
    },
  };
}

export async function importFiles(
  catalogue: Catalogue,
  uploads: Upload[],
  options: ImportOptions = {},
): Promise<ImportReport> {
  const read = await readAll(uploads, options);
  let report!: ImportReport;
  await catalogue.change(async () => {
    const planned = await plan(catalogue, read, options);
    report = planned.report;
    return report.isApplied ? planned.change : undefined;
  });
  return report;
}
