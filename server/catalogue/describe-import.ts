// An import's report, for a terminal.
import type { ImportReport, ProductSummary, RowFault } from '../web/shop-messages.ts';

const describeFault = ({ file, line, message }: RowFault): string =>
  `${file}${line ? `, line ${line}` : ''}: ${message}`;

export const describeProduct = ({ id, name, style, colours, sizes, leastPrice, stock }: ProductSummary): string =>
  [
    `${id}: ${name} (${style})`,
    colours.map((colour) => colour.name).join('/'),
    sizes.join(' '),
    ...(leastPrice === undefined ? [] : [`from ${leastPrice}`]),
    ...(stock === undefined ? [] : [`${stock} in stock`]),
  ].join(', ');

const andMore = (total: number, listed: unknown[]): string[] =>
  total > listed.length ? [`…and ${total - listed.length} more.`] : [];

export const describeErrors = ({ errors, counts }: ImportReport): string =>
  ['Nothing was imported.', ...errors.map(describeFault), ...andMore(counts.errors, errors)].join('\n');

export function describeImport({ isApplied, counts, charts, products, warnings }: ImportReport): string {
  const { added, updated, unchanged, removed, files } = counts;
  return [
    ...charts.flatMap(({ name, chart, readings }) => [
      `Chart “${name}”: ${chart.sizes.map(({ label }) => label).join(' ')}`,
      ...readings.map((reading) => `  ${reading}`),
    ]),
    ...products.map((product) => `${product.change.padEnd(8)}${describeProduct(product)}`),
    ...andMore(added + updated + removed, products),
    ...warnings.map((warning) => `Note: ${describeFault(warning)}`),
    ...andMore(counts.warnings, warnings),
    `Products: ${added} added, ${updated} updated, ${unchanged} unchanged, ${removed} removed. Charts: ${charts.length}. Files: ${files}.`,
    ...(isApplied ? [] : ['This is a preview, and nothing was changed.']),
  ].join('\n');
}
