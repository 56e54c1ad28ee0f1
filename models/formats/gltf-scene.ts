// The triangles of somebody else's glTF file, as its scene shows them.
import {
  Accessor,
  type Document,
  type JSONDocument,
  Logger,
  MathUtils,
  type Node,
  type Primitive,
  WebIO,
} from '@gltf-transform/core';
import { Matrix4, Vector3 } from 'three';
import { InputError } from '../input-error.ts';
import { isWhole, LARGEST_MESH_BYTES, MOST_TRIANGLES, type TriangleMesh } from './triangle-mesh.ts';

export interface Finish {
  name: string;
  colour: [number, number, number, number];
  alphaMode: 'OPAQUE' | 'MASK' | 'BLEND';
  texture?: { image: Uint8Array; mimeType: string };
}

/** Skinned by the pose that its nodes have, in the scene's space. */
export interface SceneMesh extends TriangleMesh {
  uvs?: Float32Array;
  /** The skin's joints, or else the mesh's own node. */
  movers: Node[];
  /** Which of `movers` move a vertex, and by how much. */
  influencesOf(vertex: number): [mover: number, weight: number][];
  finish: Finish;
}

export interface Scene {
  meshes: SceneMesh[];
  nodes: Node[];
  /** A VRM file says which node is which bone, whatever they are called. */
  boneNames: Map<Node, string>;
}

const MOST_NUMBERS = 48_000_000;
const MOST_NODES = 5000;
const MOST_PRIMITIVES = 2000;
const DEEPEST_NODE = 200;
const TRIANGLES_MODE = 4;
/** These change only the look, or else the kind of number, which the library reads unaided. */
const HARMLESS_EXTENSIONS = /^(KHR|EXT)_(materials|texture|lights)_|^KHR_mesh_quantization$|^VRM/;

/** The library trusts the counts and the hierarchy that a file states. */
function checkLimits({ accessors = [], nodes = [] }: JSONDocument['json']): void {
  const stated = accessors.reduce((sum, { count, type }) => sum + Math.abs(count) * Accessor.getElementSize(type), 0);
  if (!(stated <= MOST_NUMBERS) || nodes.length > MOST_NODES)
    throw new Error(`it has more than ${MOST_NUMBERS} numbers or ${MOST_NODES} nodes`);
  if (accessors.some(({ count, sparse }) => sparse && !(sparse.count <= count)))
    throw new Error('a sparse accessor replaces more values than it has');
  const parents = new Map<number, number>();
  for (const [node, { children = [] }] of nodes.entries())
    for (const child of children) parents.set(Number(child), node);
  for (const start of parents.keys()) {
    let depth = 0;
    for (let at: number | undefined = start; at !== undefined; at = parents.get(at))
      if (++depth > DEEPEST_NODE) throw new Error(`its nodes form a loop, or lie more than ${DEEPEST_NODE} deep`);
  }
}

/** `size` floats a vertex, whatever kind of number the file stores. */
function floatsOf(primitive: Primitive, name: string, size: number): Float32Array | undefined {
  const accessor = primitive.getAttribute(name);
  if (!accessor) return undefined;
  const floats = new Float32Array(accessor.getArray() ?? []);
  if (floats.length !== size * (primitive.getAttribute('POSITION')?.getCount() ?? 0))
    throw new Error(`a mesh's ${name} does not match its vertices`);
  const type = accessor.getComponentType();
  return accessor.getNormalized() ? floats.map((part) => MathUtils.decodeNormalizedInt(part, type)) : floats;
}

function meshOf(node: Node, primitive: Primitive, worldOf: (node: Node) => Matrix4): SceneMesh {
  const positions = floatsOf(primitive, 'POSITION', 3) ?? new Float32Array();
  const count = positions.length / 3;
  const skin = primitive.getAttribute('JOINTS_0') ? node.getSkin() : null;
  const movers = skin?.listJoints() ?? [node];
  const matrices = movers.map((mover, index) => {
    const unbind = skin?.getInverseBindMatrices()?.getElement(index, [] as number[]);
    return unbind ? new Matrix4().fromArray(unbind).premultiply(worldOf(mover)) : worldOf(mover);
  });
  const sets = (skin ? [0, 1] : []).map((set) =>
    ['JOINTS', 'WEIGHTS'].map((name) => floatsOf(primitive, `${name}_${set}`, 4)),
  );
  const influencesOf: SceneMesh['influencesOf'] = (vertex) => {
    const influences: [number, number][] = [];
    for (const [joints, weights] of sets)
      for (let at = 4 * vertex; joints && weights && at < 4 * vertex + 4; at++)
        if (weights[at] > 0 && joints[at] < movers.length) influences.push([joints[at], weights[at]]);
    return influences.length > 0 ? influences : [[0, 1]];
  };

  const [point, sum] = [new Vector3(), new Vector3()];
  for (let vertex = 0; vertex < count; vertex++) {
    let total = 0;
    sum.setScalar(0);
    for (const [mover, weight] of influencesOf(vertex)) {
      sum.addScaledVector(point.fromArray(positions, 3 * vertex).applyMatrix4(matrices[mover]), weight);
      total += weight;
    }
    sum.divideScalar(total).toArray(positions, 3 * vertex);
  }
  const corners = primitive.getIndices()?.getArray() ?? new Uint32Array(count).map((_, vertex) => vertex);
  const triangles = new Uint32Array(corners.subarray(0, corners.length - (corners.length % 3)));
  if (!isWhole({ positions, triangles })) throw new Error('a mesh has missing or broken vertices');
  const uvs = floatsOf(primitive, 'TEXCOORD_0', 2);
  return { positions, triangles, uvs, movers, influencesOf, finish: finishOf(node, primitive) };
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

function meshesIn(document: Document, mostTriangles: number): SceneMesh[] {
  const root = document.getRoot();
  const drawn: [Node, Primitive][] = [];
  const worlds = new Map(root.listNodes().map((node) => [node, new Matrix4().fromArray(node.getWorldMatrix())]));
  let size = 0;
  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      if (primitive.getMode() !== TRIANGLES_MODE) continue;
      // A small file can draw one mesh many times over.
      size += Math.max(primitive.getAttribute('POSITION')?.getCount() ?? 0, primitive.getIndices()?.getCount() ?? 0);
      if (drawn.push([node, primitive]) > MOST_PRIMITIVES || size > 3 * mostTriangles)
        throw new Error(`it draws more than ${mostTriangles} triangles or ${MOST_PRIMITIVES} meshes`);
    }
  });
  return drawn.map(([node, primitive]) => meshOf(node, primitive, (mover) => worlds.get(mover) as Matrix4));
}

type Vrm<Bones> = { humanoid?: { humanBones?: Bones } } | undefined;

/** VRM 0.x lists its bones, and 1.0 keys them by name. */
function vrmBonesOf({ extensions = {} }: JSONDocument['json'], nodes: Node[]): Scene['boneNames'] {
  const listed = (extensions.VRM as Vrm<{ bone: string; node: number }[]>)?.humanoid?.humanBones ?? [];
  const keyed = (extensions.VRMC_vrm as Vrm<Record<string, { node: number }>>)?.humanoid?.humanBones ?? {};
  return new Map([
    // The thumb's bones were renamed in 1.0.
    ...listed.map(({ bone, node }): [Node, string] => [
      nodes[node],
      bone.replace('ThumbProximal', 'ThumbMetacarpal').replace('ThumbIntermediate', 'ThumbProximal'),
    ]),
    ...Object.entries(keyed).map(([bone, { node }]): [Node, string] => [nodes[node], bone]),
  ]);
}

/** `bytes` are a GLB or VRM file, or a .gltf with its buffers embedded. `what` names it for the user. */
export async function readScene(bytes: Uint8Array, what: string, mostTriangles = MOST_TRIANGLES): Promise<Scene> {
  if (bytes.length > LARGEST_MESH_BYTES)
    throw new InputError(`${what} is larger than ${LARGEST_MESH_BYTES / 2 ** 20} MB.`);
  try {
    const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
    const isBinary = new TextDecoder().decode(bytes.subarray(0, 4)) === 'glTF';
    const { json, resources }: JSONDocument = isBinary
      ? await io.binaryToJSON(new Uint8Array(bytes))
      : { json: JSON.parse(new TextDecoder().decode(bytes)), resources: {} };
    if (json.buffers?.some(({ uri }) => uri && !uri.startsWith('data:') && !resources[uri]))
      throw new Error('its data is in other files. Export it as one .glb');
    const needed = json.extensionsRequired?.filter((name) => !HARMLESS_EXTENSIONS.test(name)) ?? [];
    if (needed.length > 0) throw new Error(`it needs ${needed.join(' and ')}. Export it without compression`);
    checkLimits(json);
    const document = await io.readJSON({ json: { ...json, extensionsRequired: [], animations: [] }, resources });
    const nodes = document.getRoot().listNodes();
    return { meshes: meshesIn(document, mostTriangles), nodes, boneNames: vrmBonesOf(json, nodes) };
  } catch (error) {
    const cause = error instanceof TypeError ? 'it is damaged' : (error as Error).message.slice(0, 200);
    throw new InputError(`${what} cannot be read as glTF: ${cause.replace(/\.$/, '')}.`, { cause: error });
  }
}
