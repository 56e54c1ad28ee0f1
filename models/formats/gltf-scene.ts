// The triangles of somebody else's glTF file, as its scene shows them.
import { type Document, type JSONDocument, Logger, type Node, type Primitive, WebIO } from '@gltf-transform/core';
import { Matrix4, Vector3 } from 'three';
import { InputError } from '../input-error.ts';

export interface Finish {
  name: string;
  colour: [number, number, number, number];
  alphaMode: 'OPAQUE' | 'MASK' | 'BLEND';
  texture?: { image: Uint8Array; mimeType: string };
}

export interface SceneMesh {
  /** In the scene's space, skinned by the pose that its nodes have. */
  positions: number[];
  triangles: number[];
  uvs?: number[];
  /** For each vertex, the nodes that move it. */
  influences: [Node, number][][];
  finish: Finish;
}

export const LARGEST_MESH_BYTES = 256 * 2 ** 20;
const MOST_ELEMENTS = 12_000_000;
const MOST_NODES = 5000;
const TRIANGLES_MODE = 4;

/** The library trusts the counts and the hierarchy that a file states. */
function checkLimits({ json: { accessors = [], nodes = [], extensionsRequired = [] } }: JSONDocument): void {
  if (extensionsRequired.length > 0)
    throw new Error(`it needs ${extensionsRequired.join(' and ')}. Export it without compression`);
  if (!(accessors.reduce((sum, { count }) => sum + Math.abs(count), 0) <= MOST_ELEMENTS) || nodes.length > MOST_NODES)
    throw new Error(`it has more than ${MOST_ELEMENTS} elements or ${MOST_NODES} nodes`);
  const parents = new Map<number, number>();
  for (const [node, { children = [] }] of nodes.entries())
    for (const child of children) parents.set(Number(child), node);
  for (const start of parents.keys()) {
    let depth = 0;
    for (let at: number | undefined = start; at !== undefined; at = parents.get(at))
      if (++depth > nodes.length) throw new Error('its nodes form a loop');
  }
}

function meshOf(node: Node, primitive: Primitive): SceneMesh {
  const [points, uvs] = ['POSITION', 'TEXCOORD_0'].map((name) => primitive.getAttribute(name));
  const count = points?.getCount() ?? 0;
  const skin = primitive.getAttribute('JOINTS_0') ? node.getSkin() : null;
  const movers = skin?.listJoints() ?? [node];
  const matrices = movers.map((mover, index) => {
    const unbind = skin?.getInverseBindMatrices()?.getElement(index, [] as number[]);
    return new Matrix4()
      .fromArray(mover.getWorldMatrix())
      .multiply(unbind ? new Matrix4().fromArray(unbind) : new Matrix4());
  });
  const sets = [0, 1].map((set) => ['JOINTS', 'WEIGHTS'].map((name) => primitive.getAttribute(`${name}_${set}`)));
  const slotsOf = (vertex: number): [number, number][] =>
    sets
      .flatMap(([joints, weights]) => {
        const shares = weights?.getElement(vertex, [] as number[]) ?? [];
        return (joints?.getElement(vertex, [] as number[]) ?? []).map((joint, slot): [number, number] => [
          joint,
          shares[slot],
        ]);
      })
      .filter(([joint, share]) => share > 0 && joint < movers.length);

  const mesh: SceneMesh = {
    positions: [],
    triangles: Array.from(primitive.getIndices()?.getArray() ?? Array.from({ length: count }, (_, vertex) => vertex)),
    uvs: uvs ? [] : undefined,
    influences: [],
    finish: finishOf(node, primitive),
  };
  mesh.triangles.length -= mesh.triangles.length % 3;
  for (let vertex = 0; vertex < count; vertex++) {
    const weighted = skin ? slotsOf(vertex) : [];
    const slots = weighted.length > 0 ? weighted : [[0, 1]];
    const [point, sum] = [new Vector3().fromArray(points?.getElement(vertex, []) ?? []), new Vector3()];
    for (const [mover, share] of slots) sum.addScaledVector(point.clone().applyMatrix4(matrices[mover]), share);
    mesh.positions.push(...sum.divideScalar(slots.reduce((total, [, share]) => total + share, 0)));
    mesh.influences.push(slots.map(([mover, share]) => [movers[mover], share]));
    mesh.uvs?.push(...(uvs?.getElement(vertex, [] as number[]) ?? []));
  }
  if (!mesh.positions.every(Number.isFinite) || !mesh.triangles.every((corner) => corner >= 0 && corner < count))
    throw new Error('a mesh has missing or broken vertices');
  return mesh;
}

function finishOf(node: Node, primitive: Primitive): Finish {
  const material = primitive.getMaterial();
  const texture = primitive.getAttribute('TEXCOORD_0') && material?.getBaseColorTexture();
  const image = texture?.getImage();
  return {
    name: material?.getName() || node.getName(),
    colour: material?.getBaseColorFactor() ?? [0.8, 0.8, 0.8, 1],
    alphaMode: material?.getAlphaMode() ?? 'OPAQUE',
    texture: texture && image ? { image, mimeType: texture.getMimeType() } : undefined,
  };
}

function meshesIn(document: Document): SceneMesh[] {
  const root = document.getRoot();
  const drawn: [Node, Primitive][] = [];
  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => {
    for (const primitive of node.getMesh()?.listPrimitives() ?? [])
      if (primitive.getMode() === TRIANGLES_MODE) drawn.push([node, primitive]);
  });
  const sizeOf = (primitive: Primitive): number =>
    (primitive.getAttribute('POSITION')?.getCount() ?? 0) + (primitive.getIndices()?.getCount() ?? 0);
  if (drawn.reduce((sum, [, primitive]) => sum + sizeOf(primitive), 0) > MOST_ELEMENTS)
    throw new Error(`it draws more than ${MOST_ELEMENTS} elements`);
  return drawn.map(([node, primitive]) => meshOf(node, primitive));
}

/** `bytes` are a GLB or VRM file, or a .gltf with its buffers embedded. `what` names it for the user. */
export async function readScene(bytes: Uint8Array, what: string): Promise<{ meshes: SceneMesh[]; nodes: Node[] }> {
  if (bytes.length > LARGEST_MESH_BYTES)
    throw new InputError(`${what} is larger than ${LARGEST_MESH_BYTES / 2 ** 20} MB.`);
  try {
    const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
    const isBinary = new TextDecoder().decode(bytes.subarray(0, 4)) === 'glTF';
    const file: JSONDocument = isBinary
      ? await io.binaryToJSON(new Uint8Array(bytes))
      : { json: JSON.parse(new TextDecoder().decode(bytes)), resources: {} };
    if (file.json.buffers?.some(({ uri }) => uri && !uri.startsWith('data:') && !file.resources[uri]))
      throw new Error('its data is in other files. Export it as one .glb');
    checkLimits(file);
    const document = await io.readJSON(file);
    return { meshes: meshesIn(document), nodes: document.getRoot().listNodes() };
  } catch (error) {
    throw new InputError(`${what} cannot be read as glTF: ${(error as Error).message.slice(0, 200)}.`);
  }
}
