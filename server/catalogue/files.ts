// The pictures, textures and meshes that products refer to, checked and made ready to serve.
import { encode } from 'cbor-x';
import type { OwnMesh } from '../../models/garments/garment.ts';
import { InputError } from '../../models/input-error.ts';
import type { Upload } from './sheets.ts';

export type MeshShape = Omit<OwnMesh, 'size'>;

const PICTURE = { largestMb: 8, longestSide: 4096 };
const MESH = { largestMb: 32, mostTriangles: 200_000 };
/** Where a garment can be on a mannequin, and the least that it can span. */
const ON_MANNEQUIN_M = { reach: 1.2, top: 2.3, below: -0.05, leastHeight: 0.12 };

export const fileName = (path: string): string => path.split(/[\\/]/).at(-1) ?? '';
/** A sheet may give a file's whole path, from any system and in any case. */
export const fileKey = (path: string): string => fileName(path).normalize().toLowerCase();
export const isMeshName = (name: string): boolean => /\.(glb|obj)$/i.test(name);
export const isAttachment = (name: string): boolean => isMeshName(name) || /\.(png|jpe?g)$/i.test(name);

function checkSize(bytes: Uint8Array, { largestMb }: { largestMb: number }): void {
  if (bytes.length > largestMb * 2 ** 20) throw new InputError(`It is larger than ${largestMb} MB.`);
}

async function checkPicture(bytes: Uint8Array): Promise<void> {
  checkSize(bytes, PICTURE);
  const { ImageUtils } = await import('@gltf-transform/core');
  let sides: number[] | null;
  try {
    const own = new Uint8Array(bytes);
    sides = ImageUtils.getSize(own, ImageUtils.getMimeType(own) ?? '');
  } catch {
    sides = null;
  }
  if (!sides) throw new InputError('It is not a PNG or JPEG picture.');
  if (Math.max(...sides) > PICTURE.longestSide)
    throw new InputError(`It is ${sides.join(' × ')} pixels, and may be ${PICTURE.longestSide} a side at most.`);
}

function checkPlacement(positions: Float32Array): void {
  let [lowest, highest, reach] = [Infinity, -Infinity, 0];
  for (let at = 0; at < positions.length; at += 3) {
    lowest = Math.min(lowest, positions[at + 1]);
    highest = Math.max(highest, positions[at + 1]);
    reach = Math.max(reach, Math.hypot(positions[at], positions[at + 2]));
  }
  const limits = ON_MANNEQUIN_M;
  if (
    lowest >= limits.below &&
    highest <= limits.top &&
    reach <= limits.reach &&
    highest - lowest >= limits.leastHeight
  )
    return;
  const unit = highest > 300 ? ' Is it in millimetres?' : highest > 10 ? ' Is it in centimetres or inches?' : '';
  throw new InputError(
    `It does not lie on the mannequin: it runs from ${lowest.toFixed(2)} to ${highest.toFixed(2)} in height. Export it in metres, Y up, where it was modelled.${unit}`,
  );
}

async function shapeOf({ name, bytes }: Upload): Promise<MeshShape> {
  checkSize(bytes, MESH);
  const { parseMesh } = await import('../formats/mesh-file.ts');
  const { positions, triangles } = await parseMesh(bytes, name);
  const count = triangles.length / 3;
  if (count === 0 || count > MESH.mostTriangles)
    throw new InputError(`It has ${count} triangles, and must have from 1 to ${MESH.mostTriangles}.`);
  checkPlacement(positions);
  return { positions, triangles };
}

/** A mesh is stored as the CBOR of its shape, so that a page needs no parser. */
export async function prepareFile(upload: Upload): Promise<Upload> {
  const name = fileKey(upload.name);
  if (isMeshName(name)) return { name, bytes: encode(await shapeOf(upload)) };
  await checkPicture(upload.bytes);
  return { name, bytes: upload.bytes };
}
