// Gives a figure its skin, eyes, hair and base layer.
import { decode } from 'cbor-x';
import { DoubleSide, MeshStandardMaterial, SRGBColorSpace, type Texture, TextureLoader } from 'three';
import type { Avatar } from '../../models/body/avatar.ts';
import { type Appearance, HAIR_COLOURS } from '../../models/looks/appearance.ts';
import {
  LOOKS_FILE,
  type Looks,
  placeAttachment,
  rigOfAttachment,
  type TexturedAttachment,
} from '../../models/looks/attachment.ts';
import type { BaseLayer } from '../../models/looks/base-layer.ts';
import { baseLayerFor } from '../../models/looks/base-layer.ts';
import type { Figure } from './figure.ts';

type Person = Pick<Avatar, 'body' | 'rig'>;

const BASE_COLOURS = { top: 0xdfe6e8, bottom: 0x465269 };
/** Keeps the strands of a picture of hair and drops its colour, by dividing it by a blurred copy. */
const DYED_STRANDS = `
  vec4 strands = texture2D(map, vMapUv);
  float contrast = (strands.r + strands.g + 0.004) / (dot(textureLod(map, vMapUv, 6.0).rg, vec2(1.0)) + 0.004);
  diffuseColor *= vec4(vec3(clamp(contrast, 0.4, 1.5)), strands.a);`;

const textures = new Map<string, Texture>();
let loaded: Promise<Looks> | undefined;

export function loadLooks(): Promise<Looks> {
  loaded ??= fetch(`/assets/${LOOKS_FILE}`).then(async (response) =>
    decode(new Uint8Array(await response.arrayBuffer())),
  );
  return loaded;
}

function textureOf({ texture: file }: TexturedAttachment): Texture {
  const texture =
    textures.get(file) ?? Object.assign(new TextureLoader().load(`/assets/${file}`), { colorSpace: SRGBColorSpace });
  textures.set(file, texture);
  return texture;
}

function hairMaterial(hair: TexturedAttachment, color: string): MeshStandardMaterial {
  const finish = { alphaTest: 0.4, alphaToCoverage: true, side: DoubleSide, roughness: 0.75 };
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
  { top, bottom, bareTriangles }: BaseLayer = baseLayerFor(body, rig),
): void {
  const skin = { positionsM: body.positionsM, rig: { ...rig, triangles: bareTriangles } };
  figure.setPart('skin', skin, new MeshStandardMaterial({ color: skinTone, roughness: 0.62 }));
  for (const [name, mesh] of [
    ['top', top],
    ['bottom', bottom],
  ] as const) {
    if (mesh.positionsM.length === 0) figure.removePart(name);
    else figure.setPart(name, mesh, new MeshStandardMaterial({ color: BASE_COLOURS[name], roughness: 0.9 }));
  }
}

export function dressHead(figure: Figure, { body, rig }: Person, looks: Looks, appearance: Appearance): void {
  const attach = (name: string, attachment: TexturedAttachment, material: MeshStandardMaterial): void => {
    const mesh = { positionsM: placeAttachment(attachment, body.positionsM), rig: rigOfAttachment(attachment, rig) };
    figure.setPart(name, mesh, material, attachment.uvs);
  };
  const { eyes, eyebrows, hairstyles } = looks;
  attach('eyes', eyes, new MeshStandardMaterial({ map: textureOf(eyes), roughness: 0.3 }));
  const faint = { transparent: true, depthWrite: false, alphaTest: 0.05 };
  attach('eyebrows', eyebrows, new MeshStandardMaterial({ map: textureOf(eyebrows), ...faint }));
  const hair = hairstyles[appearance.hairstyle];
  if (hair) attach('hair', hair, hairMaterial(hair, HAIR_COLOURS[appearance.hairColour]));
  else figure.removePart('hair');
}

export function dress(figure: Figure, person: Person, looks: Looks, appearance: Appearance): void {
  dressBody(figure, person, appearance.skinTone);
  dressHead(figure, person, looks, appearance);
}
