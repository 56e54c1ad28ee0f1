// A garment's own mesh, from a GLB or an OBJ file.
import { BufferAttribute, BufferGeometry, Mesh } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { type Finish, readScene } from '../../models/formats/gltf-scene.ts';
import { parseObj } from '../../models/formats/obj.ts';
import { mergeMeshes } from '../../models/formats/triangle-mesh.ts';
import { InputError } from '../../models/input-error.ts';
import type { MeshFile } from '../web/shop-messages.ts';
import type { Upload } from './sheets.ts';

type Shape = Omit<MeshFile, 'texture'> & { picture?: Finish['texture'] };

const MOST_TRIANGLES = 100_000;
/** Where a garment can be on a mannequin, and the least that it can span. */
const ON_MANNEQUIN_M = { reach: 1.2, top: 2.3, below: -0.05, leastHeight: 0.12 };
const WHOLE_BODY_M = { soles: 0.003, leastStature: 1.5 };

async function glbShape({ bytes }: Upload): Promise<Shape> {
  const { meshes } = await readScene(bytes, 'It', MOST_TRIANGLES);
  const shape = mergeMeshes(meshes);
  const uvs = Float32Array.from(meshes.flatMap((mesh) => [...(mesh.uvs ?? [])]));
  if (3 * uvs.length !== 2 * shape.positions.length || !uvs.every(Number.isFinite)) return shape;
  // A garment is drawn with one picture, so of several none would be right.
  const isOnePicture = new Set(meshes.map(({ finish }) => finish.texture?.image)).size === 1;
  return { ...shape, uvs, picture: isOnePicture ? meshes[0].finish.texture : undefined };
}

function objShape({ bytes }: Upload): Shape {
  const text = new TextDecoder().decode(bytes);
  const plain = parseObj(text, 'The mesh', MOST_TRIANGLES);
  if (!/^vt\s/m.test(text)) return plain;
  const parts = new OBJLoader()
    .parse(text.match(/^(v|vt|f)\s.*/gm)?.join('\n') ?? '')
    .children.filter((part) => part instanceof Mesh);
  const { position, uv } = parts[0]?.geometry.attributes ?? {};
  if (position?.count !== plain.triangles.length || uv?.count !== position.count || !uv.array.every(Number.isFinite))
    return plain;
  // OBJ counts up from the bottom of a picture, and glTF down from its top.
  const flipped = new BufferAttribute(
    uv.array.map((value: number, at: number) => (at % 2 ? 1 - value : value)),
    2,
  );
  const { attributes, index } = mergeVertices(
    new BufferGeometry().setAttribute('position', position).setAttribute('uv', flipped),
  );
  return {
    positions: Float32Array.from(attributes.position.array),
    uvs: Float32Array.from(attributes.uv.array),
    triangles: Uint32Array.from(index?.array ?? []),
  };
}

function checkPlacement(positions: Float32Array): void {
  let [lowest, highest, reach] = [Infinity, -Infinity, 0];
  for (let at = 0; at < positions.length; at += 3) {
    lowest = Math.min(lowest, positions[at + 1]);
    highest = Math.max(highest, positions[at + 1]);
    reach = Math.max(reach, Math.hypot(positions[at], positions[at + 2]));
  }
  if (Math.abs(lowest) < WHOLE_BODY_M.soles && highest > WHOLE_BODY_M.leastStature && highest <= ON_MANNEQUIN_M.top)
    throw new InputError(
      'It reaches from the floor to the head, so it seems to hold the mannequin. Export the cloth alone.',
    );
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

export async function shapeOf(upload: Upload): Promise<Shape> {
  const shape = upload.name.endsWith('.obj') ? objShape(upload) : await glbShape(upload);
  if (shape.triangles.length === 0) throw new InputError('It has no triangles.');
  checkPlacement(shape.positions);
  return shape;
}
