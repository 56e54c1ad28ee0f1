import { InputError } from '../input-error.ts';
import { MOST_TRIANGLES, type TriangleMesh } from './triangle-mesh.ts';

const MOST_CORNERS = 10_000;
/** A vertex or a face, without its comment. A backslash carries it on to the next line. */
const STATEMENT = /^[ \t]*([vf])[ \t]([^#\r\n\\]*(?:\\\r?\n[^#\r\n\\]*){0,10000})/gm;
const THREE_WORDS = /^[\s\\]*([^\s\\]+)[\s\\]+([^\s\\]+)[\s\\]+([^\s\\]+)/;
const [SPACE, ZERO, BACKSLASH] = [' ', '0', '\\'].map((character) => character.charCodeAt(0));

const isGap = (code: number): boolean => code <= SPACE || code === BACKSLASH;
const isDigit = (code: number): boolean => code >= ZERO && code < ZERO + 10;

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

/** Adds a face's triangles, or returns what is wrong with it. Of "7/3/5", only the first number names a vertex. */
function addFace(triangles: number[], text: string, vertexCount: number): string | undefined {
  let [first, previous, cornerCount] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    if (isGap(text.charCodeAt(at))) continue;
    const isFromEnd = text[at] === '-';
    let number = 0;
    for (at += Number(isFromEnd); isDigit(text.charCodeAt(at)); at++) number = 10 * number + text.charCodeAt(at) - ZERO;
    while (at < text.length && !isGap(text.charCodeAt(at))) at++;
    const corner = isFromEnd ? vertexCount - number : number - 1;
    if (!(corner >= 0 && corner < vertexCount)) return 'a face uses a vertex that is not there';
    if (++cornerCount > MOST_CORNERS) return `a face has more than ${MOST_CORNERS} corners`;
    if (cornerCount === 1) first = corner;
    if (cornerCount > 2) triangles.push(first, previous, corner);
    previous = corner;
  }
  return undefined;
}

function addVertex(positions: number[], text: string): string | undefined {
  const [, x, y, z] = THREE_WORDS.exec(text) ?? [];
  const [first, second, third] = [Number(x), Number(y), Number(z)];
  if (!Number.isFinite(Math.fround(Math.abs(first) + Math.abs(second) + Math.abs(third))))
    return 'a vertex needs three numbers, with decimal points';
  positions.push(first, second, third);
  return undefined;
}

/** Keeps the file's shared vertices, which three's loader splits apart. `what` names the file for the user. */
export function parseObj(text: string, what = 'The mesh', mostTriangles = MOST_TRIANGLES): TriangleMesh {
  const positions: number[] = [];
  const triangles: number[] = [];
  for (const { 1: kind, 2: rest, index } of text.matchAll(STATEMENT)) {
    const fault = kind === 'v' ? addVertex(positions, rest) : addFace(triangles, rest, positions.length / 3);
    if (fault) {
      let line = 1;
      for (let before = 0; before < index; before++) if (text[before] === '\n') line++;
      throw new InputError(`${what}, line ${line}: ${fault}.`);
    }
    if (Math.max(triangles.length, positions.length) > 3 * mostTriangles)
      throw new InputError(`${what} has more than ${mostTriangles} triangles or vertices.`);
  }
  return { positions: new Float32Array(positions), triangles: new Uint32Array(triangles) };
}
