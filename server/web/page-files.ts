import compression from 'compression';
import express, { type RequestHandler } from 'express';
import { CROWD_MODEL_FILE } from '../../models/body/body-model.ts';
import { LOOKS_FILE } from '../../models/looks/attachment.ts';

/** The full body model is left out: it hardly shrinks, and the first try-on waits for it. */
const SHRINKING_ASSETS = [CROWD_MODEL_FILE, LOOKS_FILE];

/** Serves a folder of what the build made, compressed. Nothing of a shopper goes this way. */
export const pageFiles = (folder: string): RequestHandler[] => [
  compression({
    filter: (request, response) =>
      SHRINKING_ASSETS.some((file) => request.path.endsWith(file)) || compression.filter(request, response),
  }),
  express.static(folder, { extensions: ['html'] }),
];
