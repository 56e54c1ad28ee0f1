// Gives a figure its skin, eyes, hair and base layer.
import { decode } from 'cbor-x';
import {
  DoubleSide,
  MeshStandardMaterial,
  type MeshStandardMaterialParameters,
  SRGBColorSpace,
  type Texture,
  TextureLoader,
} from 'three';
import type { Avatar } from '../../models/body/avatar.ts';
import {
  LOOKS_FILE,
  type Looks,
  placeAttachment,
  rigOfAttachment,
  type TexturedAttachment,
} from '../../models/looks/attachment.ts';
import { baseLayerFor } from '../../models/looks/base-layer.ts';
import type { Figure } from './figure.ts';

const COLOURS = { skin: 0xc9a088, top: 0xdfe6e8, bottom: 0x465269 };
const textures = new Map<string, Texture>();

export async function loadLooks(): Promise<Looks> {
  const response = await fetch(`/assets/${LOOKS_FILE}`);
  return decode(new Uint8Array(await response.arrayBuffer()));
}

function textureOf(file: string): Texture {
  const texture =
    textures.get(file) ?? Object.assign(new TextureLoader().load(`/assets/${file}`), { colorSpace: SRGBColorSpace });
  textures.set(file, texture);
  return texture;
}

export function dress(
  figure: Figure,
  { body, rig }: Pick<Avatar, 'body' | 'rig'>,
  looks: Looks,
  hairstyle: string,
): void {
  const { top, bottom, bareTriangles } = baseLayerFor(body, rig);
  const matte = (color: number, roughness: number): MeshStandardMaterial =>
    new MeshStandardMaterial({ color, roughness });
  figure.setPart(
    'skin',
    { positionsM: body.positionsM, rig: { ...rig, triangles: bareTriangles } },
    matte(COLOURS.skin, 0.62),
  );
  figure.setPart('top', top, matte(COLOURS.top, 0.95));
  figure.setPart('bottom', bottom, matte(COLOURS.bottom, 0.85));

  const attach = (name: string, attachment: TexturedAttachment, finish: MeshStandardMaterialParameters): void => {
    const mesh = { positionsM: placeAttachment(attachment, body.positionsM), rig: rigOfAttachment(attachment, rig) };
    figure.setPart(
      name,
      mesh,
      new MeshStandardMaterial({ map: textureOf(attachment.texture), ...finish }),
      attachment.uvs,
    );
  };
  attach('eyes', looks.eyes, { roughness: 0.3 });
  attach('eyebrows', looks.eyebrows, { transparent: true, depthWrite: false, alphaTest: 0.05 });
  attach('hair', looks.hairstyles[hairstyle], {
    alphaTest: 0.4,
    alphaToCoverage: true,
    side: DoubleSide,
    roughness: 0.75,
  });
}
