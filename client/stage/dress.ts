// Gives a figure its skin, eyes, hair and base layer.
import { decode } from 'cbor-x';
import { DoubleSide, ImageBitmapLoader, MeshStandardMaterial, SRGBColorSpace, Texture } from 'three';
import type { Avatar } from '../../models/body/avatar.ts';
import { type Appearance, HAIR_COLOURS } from '../../models/looks/appearance.ts';
import { LOOKS_FILE, type Looks, type PlacedAttachment, placeOn } from '../../models/looks/attachment.ts';
import { BASE_COLOURS, type BaseLayer, baseLayerFor } from '../../models/looks/base-layer.ts';
import type { Figure } from './figure.ts';

type Person = Pick<Avatar, 'body' | 'rig'>;

/** Keeps the strands of a picture of hair and drops its colour, by dividing it by a blurred copy. */
const DYED_STRANDS = `
  vec4 strands = texture2D(map, vMapUv);
  float contrast = (strands.r + strands.g + 0.004) / (dot(textureLod(map, vMapUv, 6.0).rg, vec2(1.0)) + 0.004);
  diffuseColor *= vec4(vec3(clamp(contrast, 0.4, 1.5)), strands.a);`;

const textures = new Map<string, Texture>();
let loaded: Promise<Looks> | undefined;

/** After a failed download the next call tries again. */
export function loadLooks(): Promise<Looks> {
  loaded ??= fetch(`/assets/${LOOKS_FILE}`)
    .then(async (response) => decode(new Uint8Array(await response.arrayBuffer())))
    .catch((error) => {
      loaded = undefined;
      throw error;
    });
  return loaded;
}

/** It needs no document, so a worker can draw too. */
function textureOf({ texture: file }: PlacedAttachment): Texture {
  const kept = textures.get(file);
  if (kept) return kept;
  const texture = Object.assign(new Texture(), { colorSpace: SRGBColorSpace });
  new ImageBitmapLoader()
    .setOptions({ imageOrientation: 'flipY', premultiplyAlpha: 'none' })
    .load(`/assets/${file}`, (image) => Object.assign(texture, { image, needsUpdate: true }));
  textures.set(file, texture);
  return texture;
}

function hairMaterial(hair: PlacedAttachment, color: string): MeshStandardMaterial {
  // Cut out, with no partial coverage: that would lower the clear canvas's alpha, and the page would show in specks.
  const finish = { alphaTest: 0.3, side: DoubleSide, roughness: 0.75 };
  const material = new MeshStandardMaterial({ map: textureOf(hair), color, ...finish });
  material.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace('#include <map_fragment>', DYED_STRANDS);
  };
  return material;
}

/** The skin that shows, and the base layer. */
export function dressBody(
  figure: Figure,
  { body, rig }: Person,
  skinTone: string,
  { top, bottom, bare }: BaseLayer = baseLayerFor(body, rig),
): void {
  figure.setPart('skin', bare, new MeshStandardMaterial({ color: skinTone, roughness: 0.62 }));
  for (const [name, mesh] of [
    ['top', top],
    ['bottom', bottom],
  ] as const) {
    if (mesh.positionsM.length === 0) figure.removePart(name);
    else figure.setPart(name, mesh, new MeshStandardMaterial({ color: BASE_COLOURS[name], roughness: 0.9 }));
  }
}

export function dressHead(figure: Figure, person: Person, looks: Looks, { hairstyle, hairColour }: Appearance): void {
  const [eyes, brows] = [placeOn(person, looks.eyes), placeOn(person, looks.eyebrows)];
  figure.setPart('eyes', eyes, new MeshStandardMaterial({ map: textureOf(eyes), roughness: 0.3 }), eyes.uvs);
  const faint = { transparent: true, depthWrite: false, alphaTest: 0.05 };
  figure.setPart('eyebrows', brows, new MeshStandardMaterial({ map: textureOf(brows), ...faint }), brows.uvs);
  const hair = looks.hairstyles[hairstyle] && placeOn(person, looks.hairstyles[hairstyle]);
  if (hair) figure.setPart('hair', hair, hairMaterial(hair, HAIR_COLOURS[hairColour]), hair.uvs);
  else figure.removePart('hair');
}

export function dress(figure: Figure, person: Person, looks: Looks, appearance: Appearance): void {
  dressBody(figure, person, appearance.skinTone);
  dressHead(figure, person, looks, appearance);
}
