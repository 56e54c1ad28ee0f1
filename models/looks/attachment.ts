// Meshes that ride on the skin of any body: eyes, brows, hair and the base layer.
import { type Body, INFLUENCES, influencesAt, packSkin, type Rig } from '../body/body.ts';

export interface Attachment {
  triangles: Uint32Array;
  /** `INFLUENCES` skin vertices and their weights for each vertex. */
  anchors: Uint16Array;
  anchorWeights: Float32Array;
  offsetsM: Float32Array;
}

export interface TexturedAttachment extends Attachment {
  uvs: Float32Array;
  /** A file name beside the looks file. */
  texture: string;
}

export interface Looks {
  eyes: TexturedAttachment;
  eyebrows: TexturedAttachment;
  hairstyles: Record<string, TexturedAttachment>;
}

export const LOOKS_FILE = 'looks.cbor';

export function placeAttachment({ anchors, anchorWeights, offsetsM }: Attachment, skinM: Float32Array): Float32Array {
  const positionsM = offsetsM.slice();
  for (let slot = 0; slot < anchors.length; slot++) {
    const at = 3 * Math.floor(slot / INFLUENCES);
    for (let axis = 0; axis < 3; axis++) positionsM[at + axis] += anchorWeights[slot] * skinM[3 * anchors[slot] + axis];
  }
  return positionsM;
}

export function rigOfAttachment({ triangles, anchors, anchorWeights }: Attachment, rig: Rig): Rig {
  const slotsOf = (vertex: number): number[] =>
    Array.from({ length: INFLUENCES }, (_, slot) => INFLUENCES * vertex + slot);
  const skin = packSkin(anchors.length / INFLUENCES, (vertex) =>
    slotsOf(vertex).flatMap((slot) => influencesAt(rig, anchors[slot], anchorWeights[slot])),
  );
  return { triangles, ...skin };
}

export interface PlacedAttachment extends Pick<TexturedAttachment, 'uvs' | 'texture'> {
  positionsM: Float32Array;
  rig: Rig;
}

export const placeOn = ({ body, rig }: { body: Body; rig: Rig }, attachment: TexturedAttachment): PlacedAttachment => ({
  positionsM: placeAttachment(attachment, body.positionsM),
  rig: rigOfAttachment(attachment, rig),
  uvs: attachment.uvs,
  texture: attachment.texture,
});
