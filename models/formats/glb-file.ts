// The GLB container: glTF's JSON, and its arrays copied whole after it. glTF Transform and three's exporter both write
// one number at a time, which took a third of the time of a batch of avatars.
import type { GLTF } from '@gltf-transform/core';

export type GlbValues = Float32Array | Uint8Array | Uint16Array | Uint32Array;
type Lists = Required<Pick<GLTF.IGLTF, ListName>>;
type ListName =
  'accessors' | 'animations' | 'bufferViews' | 'images' | 'materials' | 'meshes' | 'nodes' | 'skins' | 'textures';

const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
const TARGETS = { vertices: 34_962, indices: 34_963 };
const [FLOAT, UNSIGNED_BY_BYTES] = [5126, { 1: 5121, 2: 5123, 4: 5125 } as Record<number, number>];
/** "glTF", "JSON" and "BIN", read as little-endian numbers. */
const MARKS = { file: 0x46546c67, json: 0x4e4f534a, binary: 0x004e4942 };
const [FILE_HEADER_BYTES, CHUNK_HEADER_BYTES] = [12, 8];
const SPACE = 0x20;

const padded = (byteLength: number): number => 4 * Math.ceil(byteLength / 4);

function boundsOf(values: GlbValues, width: number): { min: number[]; max: number[] } {
  const [min, max] = [Infinity, -Infinity].map((start) => Array<number>(width).fill(start));
  for (let part = 0; part < width; part++) {
    for (let at = part; at < values.length; at += width) {
      if (values[at] < min[part]) min[part] = values[at];
      if (values[at] > max[part]) max[part] = values[at];
    }
  }
  return { min, max };
}

/** Each `add…` returns the index by which the rest of the file refers to what was added. */
export class GlbFile {
  private readonly lists: Partial<Lists> = {};
  private readonly views: { bytes: Uint8Array; byteOffset: number }[] = [];
  private readonly textures = new Map<Uint8Array, number>();
  private byteLength = 0;
  /** The nodes at the top of the scene. */
  readonly roots: number[] = [];

  add<Name extends ListName>(name: Name, item: Lists[Name][number]): number {
    this.lists[name] ??= [];
    return (this.lists[name] as (typeof item)[]).push(item) - 1;
  }

  /** glTF wants positions and an animation's times `isBounded`. */
  addAccessor(
    type: keyof typeof WIDTHS,
    values: GlbValues,
    { use, isBounded }: { use?: keyof typeof TARGETS; isBounded?: boolean } = {},
  ): number {
    return this.add('accessors', {
      type,
      bufferView: this.addView(values, use && TARGETS[use]),
      componentType: (values instanceof Float32Array
        ? FLOAT
        : UNSIGNED_BY_BYTES[values.BYTES_PER_ELEMENT]) as GLTF.AccessorComponentType,
      count: values.length / WIDTHS[type],
      ...(isBounded ? boundsOf(values, WIDTHS[type]) : {}),
    });
  }

  /** An image that several meshes share is stored once. */
  addTexture({ image, mimeType }: { image: Uint8Array; mimeType: string }): number {
    const texture =
      this.textures.get(image) ??
      this.add('textures', { source: this.add('images', { bufferView: this.addView(image), mimeType }) });
    this.textures.set(image, texture);
    return texture;
  }

  toBytes(): Uint8Array {
    const json = new TextEncoder().encode(
      JSON.stringify({
        asset: { version: '2.0', generator: 'fitkiosk' },
        scene: 0,
        scenes: [{ name: 'avatar', nodes: this.roots }],
        ...this.lists,
        buffers: [{ byteLength: this.byteLength }],
      } satisfies GLTF.IGLTF),
    );
    const jsonStart = FILE_HEADER_BYTES + CHUNK_HEADER_BYTES;
    const jsonEnd = jsonStart + padded(json.length);
    const binaryStart = jsonEnd + CHUNK_HEADER_BYTES;
    const file = new Uint8Array(binaryStart + this.byteLength);
    const words = new Uint32Array(file.buffer);
    words.set([MARKS.file, 2, file.length, jsonEnd - jsonStart, MARKS.json]);
    file.fill(SPACE, jsonStart, jsonEnd).set(json, jsonStart);
    words.set([this.byteLength, MARKS.binary], jsonEnd / 4);
    for (const { bytes, byteOffset } of this.views) file.set(bytes, binaryStart + byteOffset);
    return file;
  }

  private addView(values: GlbValues, target?: number): number {
    const [bytes, byteOffset] = [new Uint8Array(values.buffer, values.byteOffset, values.byteLength), this.byteLength];
    this.views.push({ bytes, byteOffset });
    this.byteLength += padded(bytes.length);
    return this.add('bufferViews', { buffer: 0, byteOffset, byteLength: bytes.length, target });
  }
}
