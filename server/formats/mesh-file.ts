// Any scanner's mesh: OBJ, PLY or GLB. A cloud of points has no triangles.
import { extname } from 'node:path';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { LARGEST_MESH_BYTES, readScene } from '../../models/formats/gltf-scene.ts';
import { parseObj, type TriangleMesh } from '../../models/formats/obj.ts';
import { InputError } from '../../models/input-error.ts';
import { readLimited } from './read-limited.ts';

const LONGEST_PLY_HEADER = 2 ** 16;

function parsePly(bytes: Uint8Array, what: string): TriangleMesh {
  const [header, rest] = new TextDecoder().decode(bytes.subarray(0, LONGEST_PLY_HEADER)).split('end_header');
  // The loader trusts the header's counts, even of elements that take no bytes.
  const stated = [...header.matchAll(/element\s+\S+\s+(\S+)/g)].reduce(
    (sum, [, count]) => sum + Math.abs(Number(count)),
    0,
  );
  try {
    if (!header.startsWith('ply') || rest === undefined) throw new Error('it has no header');
    if (!(stated < bytes.length / 3)) throw new Error('it is shorter than its header says');
    const geometry = new PLYLoader().parse(new Uint8Array(bytes).buffer);
    const positions = Float32Array.from(geometry.getAttribute('position').array);
    // A file with a texture for each face comes back as loose triangles.
    const isLoose = /element\s+face\s+[1-9]/.test(header);
    const corners = geometry.index?.array ?? Array.from({ length: isLoose ? positions.length / 3 : 0 }, (_, at) => at);
    const triangles = Uint32Array.from(corners);
    if (!positions.every(Number.isFinite) || triangles.some((corner) => 3 * corner >= positions.length))
      throw new Error('it has missing or broken vertices');
    return { positions, triangles };
  } catch (error) {
    throw new InputError(`${what} cannot be read as PLY: ${(error as Error).message}.`);
  }
}

async function parseGltf(bytes: Uint8Array, what: string): Promise<TriangleMesh> {
  const { meshes } = await readScene(bytes, what);
  let vertexCount = 0;
  const triangles = meshes.flatMap((mesh) => {
    const first = vertexCount;
    vertexCount += mesh.positions.length / 3;
    return mesh.triangles.map((corner) => first + corner);
  });
  return {
    positions: Float32Array.from(meshes.flatMap((mesh) => mesh.positions)),
    triangles: Uint32Array.from(triangles),
  };
}

export async function parseMesh(bytes: Uint8Array, name: string): Promise<TriangleMesh> {
  const extension = extname(name).toLowerCase();
  if (extension === '.obj') return parseObj(new TextDecoder().decode(bytes));
  if (extension === '.ply') return parsePly(bytes, name);
  if (extension === '.glb' || extension === '.gltf') return parseGltf(bytes, name);
  throw new InputError(`${name} must be an .obj, .ply or .glb file.`);
}

export const readMeshFile = async (path: string): Promise<TriangleMesh> =>
  parseMesh(await readLimited(path, LARGEST_MESH_BYTES), path);
