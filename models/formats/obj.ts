import { InputError } from '../input-error.ts';

export interface TriangleMesh {
  positions: Float32Array;
  triangles: Uint32Array;
}

export function formatObj({ positions, triangles }: TriangleMesh): string {
  const lines = ['# fitkiosk body: metres, Y up, facing +Z'];
  for (let at = 0; at < positions.length; at += 3) {
    lines.push(`v ${positions[at].toFixed(5)} ${positions[at + 1].toFixed(5)} ${positions[at + 2].toFixed(5)}`);
  }
  for (let at = 0; at < triangles.length; at += 3) {
    lines.push(`f ${triangles[at] + 1} ${triangles[at + 1] + 1} ${triangles[at + 2] + 1}`);
  }
  return `${lines.join('\n')}\n`;
}

/** Keeps the file's shared vertices, which three's loader splits apart. */
export function parseObj(text: string): TriangleMesh {
  const positions: number[] = [];
  const triangles: number[] = [];
  text.split('\n').forEach((line, lineIndex) => {
    const [kind, ...fields] = line.trim().split(/\s+/);
    if (kind === 'v') {
      const point = fields.slice(0, 3).map(Number);
      if (point.length < 3 || !point.every(Number.isFinite))
        throw new InputError(`Line ${lineIndex + 1}: a vertex needs three numbers.`);
      positions.push(...point);
    } else if (kind === 'f') {
      const count = positions.length / 3;
      const corners = fields
        .map((field) => Number.parseInt(field, 10))
        .map((index) => (index < 0 ? count + index : index - 1));
      if (!corners.every((corner) => corner >= 0 && corner < count))
        throw new InputError(`Line ${lineIndex + 1}: a face uses a vertex that is not there.`);
      for (let corner = 2; corner < corners.length; corner++)
        triangles.push(corners[0], corners[corner - 1], corners[corner]);
    }
  });
  return { positions: Float32Array.from(positions), triangles: Uint32Array.from(triangles) };
}
