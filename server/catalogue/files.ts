// The pictures, textures and meshes that products refer to, checked and made ready to serve.
import { encode } from 'cbor-x';
import { InputError } from '../../models/input-error.ts';
import type { Upload } from './sheets.ts';

export const LARGEST_IMPORT_MB = 128;
const PICTURE = { largestMb: 8, longestSide: 4096 };
const LARGEST_MESH_MB = 32;
export const LONGEST_TEXT = 120;

export const fileName = (path: string): string => path.split(/[\\/]/).at(-1) ?? '';
/** A sheet may give a file's whole path, from any system and in any case. */
export const fileKey = (path: string): string => fileName(path).normalize().toLowerCase();
export const isMeshName = (name: string): boolean => /\.(glb|obj)$/i.test(name);
export const isAttachment = (name: string): boolean => isMeshName(name) || /\.(png|jpe?g)$/i.test(name);

function checkSize(bytes: Uint8Array, largestMb: number, what = 'It'): void {
  if (bytes.length > largestMb * 2 ** 20) throw new InputError(`${what} is larger than ${largestMb} MB.`);
}

async function checkPicture(bytes: Uint8Array, what = 'It'): Promise<void> {
  checkSize(bytes, PICTURE.largestMb, what);
  const { ImageUtils } = await import('@gltf-transform/core');
  let sides: number[] | null;
  try {
    const own = new Uint8Array(bytes);
    sides = ImageUtils.getSize(own, ImageUtils.getMimeType(own) ?? '');
  } catch {
    sides = null;
  }
  if (!sides) throw new InputError(`${what} is not a PNG or JPEG picture.`);
  if (Math.max(...sides) > PICTURE.longestSide)
    throw new InputError(`${what} is ${sides.join(' × ')} pixels, and may be ${PICTURE.longestSide} a side at most.`);
}

/** What to store for it. A mesh becomes the CBOR of a `MeshFile`, so that a page needs no parser. */
export async function prepareFile({ name: path, bytes }: Upload): Promise<Upload[]> {
  const name = fileKey(path);
  if (name.length > LONGEST_TEXT) throw new InputError(`Its name is longer than ${LONGEST_TEXT} letters.`);
  if (!isMeshName(name)) {
    await checkPicture(bytes);
    return [{ name, bytes }];
  }
  checkSize(bytes, LARGEST_MESH_MB);
  const { picture, ...shape } = await (await import('./mesh-shape.ts')).shapeOf({ name, bytes });
  if (!picture) return [{ name, bytes: encode(shape) }];
  const texture = name + (picture.mimeType === 'image/png' ? '.png' : '.jpg');
  await checkPicture(picture.image, 'The picture in it');
  return [
    { name, bytes: encode({ ...shape, texture }) },
    { name: texture, bytes: picture.image },
  ];
}
