import { INFLUENCES } from '../body/body.ts';
import type { Attachment } from './attachment.ts';

/** The part of the skin where `inside` is positive. Triangles are split along zero, so the hem is a clean line. */
export function cutFromSkin(triangles: Uint32Array, inside: Float32Array): Attachment {
  const anchors: number[] = [];
  const anchorWeights: number[] = [];
  const made = new Map<number, number>();
  const vertexOn = (kept: number, dropped: number): number => {
    const key = kept * inside.length + dropped;
    if (!made.has(key)) {
      const share = kept === dropped ? 0 : inside[kept] / (inside[kept] - inside[dropped]);
      made.set(key, made.size);
      anchors.push(kept, dropped, 0, 0);
      anchorWeights.push(1 - share, share, 0, 0);
    }
    return made.get(key) as number;
  };

  const cut: number[] = [];
  for (let at = 0; at < triangles.length; at += 3) {
    const outline: number[] = [];
    for (let corner = 0; corner < 3; corner++) {
      const [from, to] = [triangles[at + corner], triangles[at + ((corner + 1) % 3)]];
      if (inside[from] > 0) outline.push(vertexOn(from, from));
      if (inside[from] > 0 !== inside[to] > 0) outline.push(inside[from] > 0 ? vertexOn(from, to) : vertexOn(to, from));
    }
    for (let corner = 2; corner < outline.length; corner++) cut.push(outline[0], outline[corner - 1], outline[corner]);
  }
  return {
    triangles: Uint32Array.from(cut),
    anchors: Uint16Array.from(anchors),
    anchorWeights: Float32Array.from(anchorWeights),
    offsetsM: new Float32Array((3 * anchors.length) / INFLUENCES),
  };
}
