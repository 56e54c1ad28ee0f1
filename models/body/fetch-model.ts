import { decode } from 'cbor-x';
import type { BodyModel } from './body-model.ts';

/** `url` is wherever the page's own server keeps `fitkiosk/body-model.cbor`. */
export async function fetchBodyModel(url: string | URL): Promise<BodyModel> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The body model did not load from ${url}: ${response.status}.`);
  return decode(new Uint8Array(await response.arrayBuffer()));
}
