// The catalogue's part of the operator's console.
import express, { type Request, Router } from 'express';
import { z } from 'zod';
import { InputError } from '../../models/input-error.ts';
import { validate } from '../../models/validate.ts';
import { sendCsv } from '../operator/csv.ts';
import type { KioskOptions } from '../web/kiosk.ts';
import type { Editable, Listing } from '../web/shop-messages.ts';
import { ANSWERS } from './errands.ts';
import { LARGEST_IMPORT_MB } from './files.ts';
import { importApart } from './import-apart.ts';
import { sheetOf } from './products/sheet.ts';
import type { Upload } from './sheets.ts';
import { summaryOf } from './shelves.ts';
import type { Shop } from './shop.ts';

const PER_PAGE = 25;

const text = z.string().max(200);
const flag = z.stringbool().optional();
const listingSchema = z.object({ words: text.optional(), offset: z.coerce.number().int().min(0).default(0) });
const importSchema = z.strictObject({
  isPreview: flag,
  isReplacing: flag,
  isStockOnly: flag,
  unit: z.enum(['cm', 'in', 'mm']).optional(),
  measures: z.enum(['body', 'garment', 'flat']).optional(),
});
const editSchema = z.object({ stamp: text, product: z.looseObject({}) });
const mannequinSchema = z.object({ id: text, size: text, format: z.enum(['glb', 'obj']) });

async function uploadsIn({ body, headers }: Request): Promise<Upload[]> {
  const form = await new Response(body, { headers: { 'content-type': headers['content-type'] ?? '' } })
    .formData()
    .catch(() => new FormData());
  const files = [...form.values()].filter((part) => typeof part !== 'string');
  if (files.length === 0) throw new InputError('Send the files to import as multipart/form-data.');
  return Promise.all(files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })));
}

export function consoleRoutes(shop: Shop, { data, database }: KioskOptions): Router {
  const { catalogue, shelves, errands } = shop;
  const editable = (id: string): Editable => ({
    product: catalogue.stored(id),
    stamp: catalogue.stampOf('product', id) ?? '',
    charts: [...catalogue.charts.values()].map(({ name }) => name),
    files: catalogue.fileNames,
  });

  return Router()
    .get('/', async ({ query }, response) => {
      await shop.refresh();
      const { products, total } = shelves.search({ ...validate(listingSchema, query, 'The search'), count: PER_PAGE });
      const isEmpty = catalogue.products.size === 0;
      response.json({
        products: products.map(summaryOf),
        total,
        perPage: PER_PAGE,
        isEmpty,
        outage: shop.outage,
      } satisfies Listing);
    })
    .get('/catalogue.csv', (_, response) => sendCsv(response, 'catalogue.csv', sheetOf(catalogue)))
    .post(
      '/import',
      express.raw({ type: () => true, limit: `${LARGEST_IMPORT_MB + 1}mb` }),
      async (request, response) => {
        const options = validate(importSchema, request.query, 'The import');
        const uploads = await uploadsIn(request);
        response.json(await shop.whileImporting(() => importApart({ data, database, uploads, options })));
      },
    )
    .get('/products/:id', ({ params }, response) => void response.json(editable(params.id)))
    .put('/products/:id', async ({ params: { id }, body }, response) => {
      const { stamp, product } = validate(editSchema, body, 'The edit');
      await (await import('./edit.ts')).editProduct(catalogue, id, () => {
        if (catalogue.stampOf('product', id) === stamp) return product;
        throw new InputError(
          'This product was changed while you were editing it, so nothing was saved. Open it again.',
        );
      });
      await shop.refresh();
      response.json(editable(id));
    })
    .delete('/products/:id', async ({ params }, response) => {
      await (await import('./edit.ts')).removeProduct(catalogue, params.id);
      await shop.refresh();
      response.json({});
    })
    .get('/mannequin', async ({ query }, response) => {
      const { id, size, format } = validate(mannequinSchema, query, 'The mannequin');
      const avatar = (await import('./mannequin.ts')).mannequinOf(catalogue, id, size);
      const { exportAvatar } = await import('../../models/formats/avatar-bytes.ts');
      response
        .attachment(`mannequin-${id}-${size}.${format}`.replace(/[\\/]/g, '-'))
        .send(Buffer.from(await exportAvatar(avatar, format)));
    })
    .post('/errands/:id', ({ params, body }, response) => {
      errands.answer(params.id, validate(z.object({ status: z.enum(ANSWERS) }), body, 'The answer').status);
      response.json({});
    });
}
