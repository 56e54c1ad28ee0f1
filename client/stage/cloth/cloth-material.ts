import {
  BufferAttribute,
  type BufferGeometry,
  CanvasTexture,
  DoubleSide,
  MeshStandardMaterial,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
} from 'three';
import type { Drawn } from '../../../models/garments/drawn.ts';
import { STYLES } from '../../../models/garments/styles.ts';
import type { Sewn } from './cloth-worker.ts';
import { PICTURE_WIDTH_M, paintCloth } from './paint-cloth.ts';
import type { ShownGarment } from './try-on.ts';

/** Fibres catch the light where cloth turns away from the eye, and little light reaches its inside. */
const NAP = `$&
  float glancing = pow(1.0 - abs(dot(normal, normalize(vViewPosition))), 2.5);
  diffuseColor.rgb = gl_FrontFacing ? diffuseColor.rgb * (1.0 + 0.3 * glancing) + 0.02 + 0.04 * glancing : 0.55 * diffuseColor.rgb;`;

/** Lines across the grain, which wander and break as drag lines do. */
const DRAG_LINES = `$&
  float wander = 2.5 * sin(19.0 * vStrain.x + 31.0 * vStrain.y) + 1.5 * sin(43.0 * vStrain.x - 57.0 * vStrain.y);
  float dragLine = sin(250.0 * vStrain.y + wander) * (0.6 + 0.4 * sin(27.0 * vStrain.x + 83.0 * vStrain.y));
  diffuseColor.rgb *= 1.0 + 0.3 * smoothstep(0.25, 0.9, vStrain.z) * (dragLine + 0.2);`;

/** Gives a garment's geometry what its material reads, or brings that up to date. */
export function shadeCloth(geometry: BufferGeometry, { colours, tightness }: Drawn): void {
  for (const [name, values, width] of [
    ['color', colours, 3],
    ['tightness', tightness, 1],
  ] as const) {
    const attribute = geometry.attributes[name] as BufferAttribute | undefined;
    if (attribute) attribute.set(values).needsUpdate = true;
    else geometry.setAttribute(name, new BufferAttribute(values.slice(), width));
  }
}

export async function loadPicture({ textureUrl }: ShownGarment): Promise<ImageBitmap | undefined> {
  return textureUrl ? createImageBitmap(await (await fetch(textureUrl)).blob()) : undefined;
}

function textureOf({ uvs, markings }: Sewn, { style, hex, mesh }: ShownGarment, picture?: ImageBitmap): Texture {
  const sizeM = [PICTURE_WIDTH_M, PICTURE_WIDTH_M];
  if (!mesh) for (let at = 0; at < uvs.length; at++) sizeM[at % 2] = Math.max(sizeM[at % 2], uvs[at] + 0.01);
  const isMapped = mesh?.uvs && picture;
  const texture = new CanvasTexture(
    isMapped ? picture : paintCloth(sizeM, markings, STYLES[style].fabric, hex, picture),
  );
  if (!isMapped) texture.repeat.set(1 / sizeM[0], 1 / sizeM[1]);
  const wrapping = { wrapS: RepeatWrapping, wrapT: RepeatWrapping };
  return Object.assign(texture, { ...wrapping, flipY: false, colorSpace: SRGBColorSpace, anisotropy: 4 });
}

/** The material frees its texture with itself. */
export function clothMaterial(sewn: Sewn, garment: ShownGarment, picture?: ImageBitmap): MeshStandardMaterial {
  const map = textureOf(sewn, garment, picture);
  const material = new MeshStandardMaterial({ map, vertexColors: true, side: DoubleSide, roughness: 0.9 });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `attribute float tightness; varying vec3 vStrain;\n${shader.vertexShader}`.replace(
      '#include <uv_vertex>',
      '$&\nvStrain = vec3(uv, tightness);',
    );
    shader.fragmentShader = `varying vec3 vStrain;\n${shader.fragmentShader}`
      .replace('#include <color_fragment>', DRAG_LINES)
      .replace('#include <normal_fragment_maps>', NAP);
  };
  material.addEventListener('dispose', () => map.dispose());
  return material;
}
