// Choosing files, seeing what they would change, and importing them.
import { html, nothing } from 'lit-html';
import { DIMENSIONS, type Size } from '../../../models/garments/sizing/chart.ts';
import type { ImportReport, RowFault } from '../../../server/web/shop-messages.ts';
import { api } from '../api.ts';
import { inWords } from '../format.ts';
import { badge, button, card, download, field, say, select, table } from '../widgets.ts';
import { PRODUCT_HEADINGS, productCells } from './product-cells.ts';

const MODES = { '': 'Add and update', isStockOnly: 'Refresh stock alone', isReplacing: 'Replace the catalogue' };
const UNITS = { '': 'As the chart says', cm: 'Centimetres', in: 'Inches', mm: 'Millimetres' };
const MEASURES = { '': 'As the chart says', body: 'The body', garment: 'The garment', flat: 'The garment, flat' };

const andMore = (total: number, listed: unknown[]): unknown =>
  total > listed.length ? html`<p class="note">…and ${total - listed.length} more.</p>` : nothing;

const faults = (heading: string, listed: RowFault[], total: number): unknown =>
  total > 0
    ? [
        table(
          ['File', 'Row', heading],
          listed.map(({ file, line, message }) => [file, line ?? '–', message]),
        ),
        andMore(total, listed),
      ]
    : nothing;

function chartPreview({ name, chart: { sizes }, readings }: ImportReport['charts'][number], index: number): unknown {
  const columns = (['bodyMm', 'garmentMm'] as const).flatMap((subject) =>
    DIMENSIONS.filter((at) => sizes.some((size) => at in size[subject])).map((at) => ({
      heading: `${inWords(at)}, ${subject === 'bodyMm' ? 'body' : 'garment'}`,
      cell: (size: Size) =>
        [size[subject][at] ?? []]
          .flat()
          .map((lengthMm) => lengthMm / 10)
          .join('–'),
    })),
  );
  return html`<details ?open=${index === 0}>
    <summary>Chart “${name}”, as it was read, in centimetres</summary>
    ${table(
      ['Size', ...columns.map(({ heading }) => heading)],
      sizes.map((size) => [size.label, ...columns.map(({ cell }) => cell(size))]),
    )}
    <p class="note">${readings.join('. ')}.</p>
  </details>`;
}

function summary({ counts: { added, updated, unchanged, removed, files }, charts }: ImportReport): string {
  return `Products: ${added} new, ${updated} changed, ${unchanged} unchanged, ${removed} removed. Charts: ${charts.length}. Pictures and meshes: ${files}.`;
}

export function importer(currency: string, redraw: () => void, onImported: () => Promise<void>): () => unknown {
  let files: File[] = [];
  let report: ImportReport | undefined;
  let options: Record<string, string> = {};
  let isBusy = false;

  async function send(isPreview: boolean): Promise<void> {
    const body = new FormData();
    for (const file of files) body.append('files', file);
    const { mode, ...rest } = options;
    const given = [...Object.entries(rest).filter(([, value]) => value), ...(mode ? [[mode, 'true']] : [])];
    const query = new URLSearchParams([['isPreview', String(isPreview)], ...given]);
    [isBusy, report] = [true, undefined];
    redraw();
    try {
      // A browser will not send a file that was saved again after it was chosen.
      await Promise.all(files.map((file) => file.slice(0, 1).arrayBuffer())).catch(() =>
        Promise.reject(new Error('A file has changed since you chose it. Choose it again.')),
      );
      report = await api<ImportReport>('POST', `catalogue/import?${query}`, body);
      if (!report.isApplied) return;
      say(`Imported. ${summary(report)}`);
      [files, report] = [[], undefined];
      await onImported();
    } catch (error) {
      files = [];
      say((error as Error).message, 'fault');
    } finally {
      isBusy = false;
      redraw();
    }
  }

  function choose(event: Event): void {
    const input = event.target as HTMLInputElement;
    if (input.files) {
      files = [...input.files];
      input.value = '';
    } else options = { ...options, [input.name]: input.value };
    if (files.length > 0) send(true);
  }

  function cancel(): void {
    [files, report] = [[], undefined];
    redraw();
  }

  function preview(shown: ImportReport): unknown {
    const { counts, errors, warnings, charts, products } = shown;
    if (counts.errors > 0)
      return html`<p class="banner poor">Nothing can be imported until ${counts.errors === 1 ? 'this is' : `these ${counts.errors} are`} put right. Then choose the files again.</p>
        ${faults('Fault', errors, counts.errors)}
        <div class="actions">${button('Cancel', cancel)}</div>`;
    const grades = { added: 'good', updated: 'fair', removed: 'poor' } as const;
    const rows = products.map((product) => [
      badge(grades[product.change], inWords(product.change)),
      ...productCells(product, currency),
    ]);
    return html`<p class="banner good">${summary(shown)} Nothing is changed until you import.</p>
      <div class="actions">${button('Import', () => send(false), 'primary')} ${button('Cancel', cancel)}</div>
      ${faults('Note', warnings, counts.warnings)} ${charts.map(chartPreview)}
      ${rows.length > 0 ? table(['Change', ...PRODUCT_HEADINGS], rows) : nothing}
      ${andMore(counts.added + counts.updated + counts.removed, products)}`;
  }

  return () =>
    card(
      'Import',
      html`<p>Choose sheets of products, stock or size charts (CSV or XLSX), together with their pictures and meshes. You see what would change first.</p>
      <fieldset class="fields importing" aria-label="Files to import" ?disabled=${isBusy} @change=${choose}>
        ${field('What to do', select('mode', MODES, options.mode))}
        ${field('Charts are in', select('unit', UNITS, options.unit))}
        ${field('Charts measure', select('measures', MEASURES, options.measures))}
        <label class="button">Choose files<input class="visually-hidden" type="file" multiple accept=".csv,.tsv,.txt,.xlsx,.png,.jpg,.jpeg,.glb,.obj"></label>
      </fieldset>
      <p class="note" role="status">${isBusy ? 'Reading ' : ''}${files
        .slice(0, 12)
        .map(({ name }) => name)
        .join(', ')}${files.length > 12 ? '…' : ''}</p>
      ${report ? preview(report) : html`<div class="actions">${download('Download the catalogue as a sheet, to start from', 'catalogue/catalogue.csv', 'quiet')}</div>`}`,
    );
}
