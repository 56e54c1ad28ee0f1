// The body as a shop mannequin. Its base layer is painted on, so that it follows a drag at no cost.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DataTexture,
  Group,
  LinearFilter,
  Mesh,
  MeshStandardMaterial,
  SRGBColorSpace,
} from 'three';
import { type Body, jointAt, segmentsOf, shareCarriedBy } from '../../models/body/body.ts';
import { SEGMENTS } from '../../models/body/skeleton.ts';
import type { Template } from '../../models/body/template.ts';
import { type Attachment, placeAttachment } from '../../models/looks/attachment.ts';
import { pointAt, vertexNormals } from '../../models/math/mesh.ts';
import { lerp } from '../../models/math/scalar.ts';

const [BARE, COVERED] = [0xe2d2c1, 0x3f4a5e];
/** How quickly the texture's coordinate runs across a hem, which makes it crisp. */
const HEM_PER_M = 250;
const GOLDEN_TURN = 0.381966;

function hemTexture(): DataTexture {
  const texels = [BARE, COVERED].flatMap((hex) => [hex >> 16, (hex >> 8) & 255, hex & 255, 255]);
  return Object.assign(new DataTexture(Uint8Array.from(texels), 2, 1), {
    colorSpace: SRGBColorSpace,
    magFilter: LinearFilter,
    minFilter: LinearFilter,
    needsUpdate: true,
  });
}

/** A vest and shorts. */
function coverUvs({ body, rig }: Template): Float32Array {
  const [left, right] = ['l_elbow', 'r_elbow'].map((joint) => shareCarriedBy(rig, joint));
  const [neckM, shoulderM] = [jointAt(body, 'vc7'), jointAt(body, 'l_shoulder')];
  const hemM = lerp(jointAt(body, 'l_hip').y, jointAt(body, 'l_knee').y, 0.55);
  const uvs = new Float32Array(2 * left.length);
  for (let vertex = 0; vertex < left.length; vertex++) {
    const { x, y, z } = pointAt(body.positionsM, vertex);
    const necklineM = neckM.y - 0.04 - 0.55 * (z - neckM.z) + 5 * x ** 2;
    const armholeM = 0.9 * shoulderM.x + 1.2 * Math.max(0, shoulderM.y - 0.1 - y) ** 1.3 - Math.abs(x);
    const insideM = Math.min(y - hemM, Math.min(necklineM, neckM.y + 0.03) - y, armholeM);
    uvs[2 * vertex] = 0.5 + HEM_PER_M * (left[vertex] + right[vertex] > 0.5 ? -0.1 : insideM);
  }
  return uvs;
}

function reshape({ geometry }: Mesh, positionsM: Float32Array): void {
  const { position, normal } = geometry.attributes;
  position.array.set(positionsM);
  vertexNormals(positionsM, geometry.index?.array as Uint32Array, normal.array as Float32Array);
  position.needsUpdate = true;
  normal.needsUpdate = true;
}

function meshOf(triangles: Uint32Array, size: number, material: MeshStandardMaterial): Mesh {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(triangles, 1));
  for (const name of ['position', 'normal'])
    geometry.setAttribute(name, new BufferAttribute(new Float32Array(size), 3));
  return Object.assign(new Mesh(geometry, material), { frustumCulled: false, castShadow: true });
}

const finishes = {
  dressed: new MeshStandardMaterial({ map: hemTexture(), roughness: 0.6 }),
  segments: new MeshStandardMaterial({ vertexColors: true, roughness: 0.8 }),
  eyes: new MeshStandardMaterial({ color: BARE, roughness: 0.5 }),
};

export class Skin {
  readonly group = new Group();
  private readonly skin: Mesh;
  private readonly eyeballs?: Mesh;

  /** `eyes` fit only our own mesh. */
  constructor(
    readonly template: Template,
    private readonly eyes?: Attachment,
  ) {
    const palette = SEGMENTS.map((_, segment) =>
      new Color().setHSL((segment * GOLDEN_TURN) % 1, 0.5, 0.6, SRGBColorSpace).toArray(),
    );
    const colours = Float32Array.from([...segmentsOf(template.rig)].flatMap((segment) => palette[segment]));
    this.skin = meshOf(template.rig.triangles, colours.length, finishes.dressed);
    this.skin.geometry
      .setAttribute('uv', new BufferAttribute(coverUvs(template), 2))
      .setAttribute('color', new BufferAttribute(colours, 3));
    this.eyeballs = eyes && meshOf(eyes.triangles, eyes.offsetsM.length, finishes.eyes);
    this.group.add(this.skin, ...(this.eyeballs ? [this.eyeballs] : []));
  }

  show({ positionsM }: Body, areSegmentsShown: boolean): void {
    reshape(this.skin, positionsM);
    if (this.eyes && this.eyeballs) reshape(this.eyeballs, placeAttachment(this.eyes, positionsM));
    this.skin.material = areSegmentsShown ? finishes.segments : finishes.dressed;
  }

  dispose(): void {
    this.group.removeFromParent();
    this.skin.geometry.dispose();
    this.eyeballs?.geometry.dispose();
  }
}
