import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { InputError } from '../input-error.ts';
import { isWhole, MOST_TRIANGLES, type TriangleMesh } from './triangle-mesh.ts';

const LONGEST_PLY_HEADER = 2 ** 16;
const PLY_HEADER_LINE = /^(ply$|$|(format|comment|obj_info|element|property)(\s|$))/;

const CUT_SHORT = 'it is shorter than its header says';
const [LINE_FEED, CARRIAGE_RETURN, SPACE] = [10, 13, 32];

function countFilledLines(bytes: Uint8Array): number {
  let [count, isFilled] = [0, false];
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] === LINE_FEED || bytes[at] === CARRIAGE_RETURN) isFilled = false;
    if (isFilled || bytes[at] <= SPACE) continue;
    isFilled = true;
    count++;
  }
  return count;
}

/** `what` names the file for the user. */
export function parsePly(bytes: Uint8Array, what: string): TriangleMesh {
  const [header, rest] = new TextDecoder().decode(bytes.subarray(0, LONGEST_PLY_HEADER)).split('end_header');
  // The loader trusts the header's counts, even of elements that take no bytes.
  const stated = [...header.matchAll(/^\s*element\s+\S+\s+(\S+)/gm)].reduce(
    (sum, [, count]) => sum + Math.abs(Number(count)),
    0,
  );
  try {
    if (!header.startsWith('ply') || rest === undefined) throw new Error('it has no header');
    // The loader would print such a line to standard output, and carry on without it.
    const odd = header.split(/[\r\n]+/).find((line) => !PLY_HEADER_LINE.test(line.trim()));
    if (odd !== undefined) throw new Error(`its header has the unknown line ${JSON.stringify(odd.slice(0, 60))}`);
    if (!(stated < bytes.length / 3)) throw new Error(CUT_SHORT);
    if (stated > 2 * MOST_TRIANGLES) throw new Error(`it has more than ${2 * MOST_TRIANGLES} vertices and faces`);
    // As text each element has a line, and the loader would carry on without those that are missing.
    const headerLines = countFilledLines(new TextEncoder().encode(header)) + 1;
    if (/^\s*format\s+ascii/m.test(header) && countFilledLines(bytes) - headerLines < stated)
      throw new Error(CUT_SHORT);
    const geometry = new PLYLoader().parse(new Uint8Array(bytes).buffer);
    const positions = new Float32Array(geometry.getAttribute('position').array);
    // A file with a texture for each face comes back as loose triangles.
    const isLoose = /element\s+face\s+[1-9]/.test(header);
    const corners = geometry.index?.array ?? Array.from({ length: isLoose ? positions.length / 3 : 0 }, (_, at) => at);
    const triangles = new Uint32Array(corners);
    if (!isWhole({ positions, triangles })) throw new Error('it has missing or broken vertices');
    return { positions, triangles };
  } catch (error) {
    const cause = error instanceof RangeError ? CUT_SHORT : (error as Error).message;
    throw new InputError(`${what} cannot be read as PLY: ${cause}.`);
  }
}
