// Product pictures: each garment as it hangs on its own size's mannequin, which is left out.

import { LRUCache } from 'lru-cache';
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  NeutralToneMapping,
  OrthographicCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three';
import { shapeKey } from '../../../models/garments/garment.ts';
import { clothMaterial, loadPicture, shadeCloth } from './cloth-material.ts';
import type { ClothWork } from './cloth-worker.ts';
import { startClothWorker } from './start-worker.ts';
import { type ShownGarment, shapeOf } from './try-on.ts';

const [WIDTH, HEIGHT] = [360, 480];
const MARGIN = 1.06;
const KEPT_PICTURES = 200;
const KEPT_DRAPES = 16;

const pictures = new LRUCache<string, Promise<string>>({ max: KEPT_PICTURES });
/** A shop's products mostly differ in colour alone. */
const drapes = new LRUCache<string, Awaited<ReturnType<ClothWork['display']>>>({ max: KEPT_DRAPES });
/** Its own, so that pictures never hold up a figure that is moving. */
let work: ReturnType<typeof startClothWorker> | undefined;
let queue: Promise<unknown> = Promise.resolve();
/** It is kept only while pictures are wanted, since a page has few WebGL contexts. */
let renderer: WebGLRenderer | undefined;

function photograph(mesh: Mesh): string {
  renderer ??= new WebGLRenderer({ antialias: true, alpha: true });
  renderer.setSize(WIDTH, HEIGHT, false);
  renderer.toneMapping = NeutralToneMapping;
  const bounds = new Box3().setFromObject(mesh.rotateY(-0.2).rotateX(0.08), true);
  const size = bounds.getSize(new Vector3());
  const reach = (MARGIN / 2) * Math.max(size.x / WIDTH, size.y / HEIGHT);
  const camera = new OrthographicCamera(-reach * WIDTH, reach * WIDTH, reach * HEIGHT, -reach * HEIGHT, 1, 9);
  bounds.getCenter(camera.position).z += 5;
  const key = new DirectionalLight(0xfff4e8, 2);
  key.position.set(2, 2.5, 3);
  renderer.render(new Scene().add(mesh, key, new HemisphereLight(0xffffff, 0xb9a795, 1.4)), camera);
  return renderer.domElement.toDataURL('image/webp', 0.9);
}

async function takePicture(garment: ShownGarment): Promise<string> {
  work ??= startClothWorker();
  const key = shapeKey(garment);
  const [{ sewn, drawn }, picture] = await Promise.all([
    drapes.get(key) ?? work.display(shapeOf(garment)),
    loadPicture(garment),
  ]);
  drapes.set(key, { sewn, drawn });
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(drawn.positionsM, 3))
    .setAttribute('uv', new BufferAttribute(sewn.uvs, 2))
    .setIndex(new BufferAttribute(sewn.triangles, 1));
  shadeCloth(geometry, drawn);
  geometry.computeVertexNormals();
  const material = clothMaterial(sewn, garment, picture);
  try {
    return photograph(new Mesh(geometry, material));
  } finally {
    geometry.dispose();
    material.dispose();
  }
}

/** The address of a picture of the garment in `garment.size`, on a clear ground. */
export function pictureOf(garment: ShownGarment): Promise<string> {
  const key = JSON.stringify([shapeKey(garment), garment.hex, garment.textureUrl]);
  const kept = pictures.get(key);
  if (kept) return kept;
  const picture = queue.then(() => takePicture(garment));
  const turn: Promise<unknown> = picture
    // One that failed, perhaps while the server was down, is taken again when it is next wanted.
    .catch(() => pictures.delete(key))
    .then(() => {
      if (queue !== turn) return;
      renderer?.dispose();
      renderer?.forceContextLoss();
      renderer = undefined;
    });
  queue = turn;
  pictures.set(key, picture);
  return picture;
}
