import type { Command } from 'commander';
import { InputError } from '../../../models/input-error.ts';
import type { Catalogue } from '../../catalogue/catalogue.ts';
import type { ChartOptions } from '../../catalogue/charts/columns.ts';
import type { Amendment } from '../../catalogue/edit.ts';
import { databaseOption, dataOption, jsonOption, numberBetween, wholeBetween } from '../options.ts';
import { printResult, toJson } from '../output.ts';
import { withChartOptions } from './size.ts';

interface Common {
  data: string;
  database?: string;
  json?: boolean;
}

async function withCatalogue(options: Common, work: (catalogue: Catalogue) => Promise<void>): Promise<void> {
  const store = await (await import('../../store/store.ts')).openStore(options.data, options.database);
  const { Catalogue } = await import('../../catalogue/catalogue.ts');
  await Catalogue.open(store).then(work).finally(store.close);
}

const importing =
  (isStockOnly: boolean) =>
  async (paths: string[], options: Common & ChartOptions & { preview?: boolean; replace?: boolean }): Promise<void> => {
    const uploads = await (await import('../../catalogue/read-uploads.ts')).readUploads(paths);
    const { importFiles } = await import('../../catalogue/import.ts');
    const { describeErrors, describeImport } = await import('../../catalogue/describe-import.ts');
    const { unit, measures, preview: isPreview, replace: isReplacing } = options;
    await withCatalogue(options, async (catalogue) => {
      const report = await importFiles(catalogue, uploads, { unit, measures, isPreview, isReplacing, isStockOnly });
      if (report.errors.length === 0) return printResult(options, report, describeImport(report));
      if (options.json) process.stdout.write(toJson(report));
      throw new InputError(describeErrors(report));
    });
  };

const list = (words: string[], options: Common): Promise<void> =>
  withCatalogue(options, async (catalogue) => {
    const { Shelves, summaryOf } = await import('../../catalogue/shelves.ts');
    const { describeProduct } = await import('../../catalogue/describe-import.ts');
    const { products } = new Shelves(catalogue).search({ words: words.join(' '), offset: 0, count: Infinity });
    const heading = catalogue.products.size ? [] : ['Nothing is imported, so the kiosk shows the bundled garments.'];
    printResult(options, { products }, [...heading, ...products.map(summaryOf).map(describeProduct)].join('\n'));
  });

const exportSheet = (path: string, options: Common): Promise<void> =>
  withCatalogue(options, async (catalogue) => {
    if (!/\.csv$/i.test(path)) throw new InputError(`${path} must end in .csv.`);
    const rows = (await import('../../catalogue/products/sheet.ts')).sheetOf(catalogue);
    const { formatCsv } = await import('../../operator/csv.ts');
    await (await import('../../formats/write-privately.ts')).writePrivately(path, formatCsv(rows));
    printResult(options, { rows: rows.length - 1 }, `Wrote ${path}.`);
  });

const edit = (id: string, options: Common & Amendment): Promise<void> =>
  withCatalogue(options, async (catalogue) => {
    const { amended, editProduct } = await import('../../catalogue/edit.ts');
    const product = await editProduct(catalogue, id, (stored) => amended(stored, options));
    printResult(options, { product }, `Saved ${product.id}.`);
  });

const remove = (id: string, options: Common): Promise<void> =>
  withCatalogue(options, async (catalogue) => {
    await (await import('../../catalogue/edit.ts')).removeProduct(catalogue, id);
    printResult(options, { removed: id }, `Removed ${id}.`);
  });

const mannequin = (id: string, options: Common & { size: string; out: string }): Promise<void> =>
  withCatalogue(options, async (catalogue) => {
    const avatar = (await import('../../catalogue/mannequin.ts')).mannequinOf(catalogue, id, options.size);
    await (await import('../../formats/avatar-file.ts')).writeAvatar(options.out, avatar);
    printResult(options, { measurements: avatar.measurements }, `Wrote ${options.out}.`);
  });

export function addCatalogue(program: Command): void {
  const catalogue = program.command('catalogue').description('import and edit the shop’s own goods');
  const command = (usage: string, description: string): Command =>
    catalogue
      .command(usage)
      .description(description)
      .addOption(dataOption())
      .addOption(databaseOption())
      .addOption(jsonOption());
  const preview = ['--preview', 'show what would change, and change nothing'] as const;

  withChartOptions(
    command('import <files...>', 'add or update from CSV or XLSX sheets, pictures and meshes, or folders of them'),
  )
    .option(...preview)
    .option('--replace', 'also remove the products, colours and sizes that the sheets do not list')
    .action(importing(false));
  command('stock <files...>', 'refresh stock alone, by SKU or barcode')
    .option(...preview)
    .action(importing(true));
  command('export <file.csv>', 'write the catalogue as a sheet that `import` reads').action(exportSheet);
  command('list [words...]', 'list the products, or those that match').action(list);
  command('edit <product>', 'change one product')
    .option('--name <name>', 'what shoppers see')
    .option('--style <id>', 'the bundled garment that gives its cut and fabric')
    .option('--chart <name>', 'an imported size chart')
    .option('--stretch <percent>', 'how far its fabric stretches', numberBetween(0, 100))
    .option('--price <amount>', 'in the shop’s currency', numberBetween(0, 1e9))
    .option('--stock <count>', 'how many of each there are', wholeBetween(0, 1e9))
    .option('--colour <name>', 'set price and stock for this colour only')
    .option('--size <label>', 'set price and stock for this size only')
    .action(edit);
  command('remove <product>', 'take one product out of the catalogue').action(remove);
  command('mannequin <product>', 'export the body to model a mesh on, for a product or a bundled style')
    .requiredOption('--size <label>', 'the size to model')
    .requiredOption('--out <file>', 'a .glb or .obj file')
    .action(mannequin);
}
