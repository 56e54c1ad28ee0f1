import { InputError } from '../input-error.ts';
import { MOST_TRIANGLES, type TriangleMesh } from './triangle-mesh.ts';

const MOST_CORNERS = 10_000;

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

/** Keeps the file's shared vertices, which three's loader splits apart. `what` names the file for the user. */
export function parseObj(text: string, what = 'The mesh', mostTriangles = MOST_TRIANGLES): TriangleMesh {
  const positions: number[] = [];
  const triangles: number[] = [];
  const fault = (at: number, cause: string): InputError => {
    let line = 1;
    for (let before = 0; before < at; before++) if (text[before] === '\n') line++;
    return new InputError(`${what}, line ${line}: ${cause}.`);
  };
  for (const { 1: kind, 2: rest, index } of text.matchAll(/^[ \t]*([vf])[ \t]([^#\r\n]*)/gm)) {
    const fields = rest.trim().split(/[ \t]+/, MOST_CORNERS + 1);
    if (kind === 'v') {
      const [x, y, z] = [Number(fields[0]), Number(fields[1]), Number(fields[2])];
      if (!Number.isFinite(Math.fround(Math.abs(x) + Math.abs(y) + Math.abs(z))))
        throw fault(index, 'a vertex needs three numbers');
      positions.push(x, y, z);
    } else {
      if (fields.length > MOST_CORNERS) throw fault(index, `a face has more than ${MOST_CORNERS} corners`);
      const count = positions.length / 3;
      const corners = fields.map((field) => Number.parseInt(field, 10) + (field[0] === '-' ? count : -1));
      if (!corners.every((corner) => corner >= 0 && corner < count))
        throw fault(index, 'a face uses a vertex that is not there');
      for (let corner = 2; corner < corners.length; corner++)
        triangles.push(corners[0], corners[corner - 1], corners[corner]);
    }
    if (Math.max(triangles.length, positions.length) > 3 * mostTriangles)
      throw new InputError(`${what} has more than ${mostTriangles} triangles or vertices.`);
  }
  return { positions: new Float32Array(positions), triangles: new Uint32Array(triangles) };
}
