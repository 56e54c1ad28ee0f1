// A brand's own rigged glTF, made into a template that the tape and the three steps work on.
import { Vector3 } from 'three';
import { packSkin } from '../body/body.ts';
import type { BodyModel } from '../body/body-model.ts';
import type { AnyBodyModel } from '../body/first-body.ts';
import { MEASUREMENT_KEYS } from '../body/measurements.ts';
import { layTape } from '../body/tape.ts';
import { prepareTemplate } from '../body/template.ts';
import { type Finish, readScene, type SceneMesh } from '../formats/gltf-scene.ts';
import { InputError } from '../input-error.ts';
import { meshVolume, pointAt } from '../math/mesh.ts';
import { type Draft, linksBetweenParts, shortenEdges, weld } from './one-skin.ts';
import { matchRig, standardBodyOf, uprightingOf } from './skeleton.ts';

/** One of the file's meshes, kept so that its seams and its look can be exported again. */
export interface Part {
  /** For each of its vertices, the skin's. */
  vertices: Uint32Array;
  triangles: Uint32Array;
  uvs?: Float32Array;
  finish: Finish;
}

export interface Mannequin extends AnyBodyModel {
  parts: Part[];
}

const MOST_VERTICES = 200_000;

function turnOutward(drafts: Draft[]): void {
  const volumeM3 = drafts.reduce(
    (sum, draft) => sum + meshVolume(Float32Array.from(draft.positionsM), Uint32Array.from(draft.triangles)),
    0,
  );
  if (volumeM3 < 0) for (const { triangles } of drafts) triangles.reverse();
}

/** `own` lends its population, and the proportions of the joints that the rig lacks. `what` names the file for the user. */
export async function readMannequin(own: BodyModel, bytes: Uint8Array, what = 'The template'): Promise<Mannequin> {
  const scene = await readScene(bytes, what);
  const matched = matchRig(scene.nodes, what);
  // Whatever the skeleton does not move, such as a stand, is no part of the body.
  const isMoved = ({ influences }: SceneMesh): boolean =>
    influences.some(([[node]]) => matched.jointOf(node) !== undefined);
  const meshes = scene.meshes.filter((mesh) => mesh.triangles.length > 0 && isMoved(mesh));
  if (meshes.length === 0) throw new InputError(`${what} has no mesh that its skeleton moves.`);
  const checkSize = (vertexCount: number): void => {
    if (vertexCount > MOST_VERTICES) throw new InputError(`${what} has more than ${MOST_VERTICES} vertices.`);
  };
  checkSize(meshes.reduce((sum, { influences }) => sum + influences.length, 0));

  const uprighting = uprightingOf(
    matched,
    meshes.flatMap((mesh) => mesh.positions),
  );
  if (!(uprighting.determinant() > 0)) throw new InputError(`${what} has bones that do not form a standing figure.`);
  const drafts = meshes.map(
    ({ positions, triangles, uvs, influences }): Draft => ({
      positionsM: influences.flatMap((_, vertex) => pointAt(positions, vertex).applyMatrix4(uprighting).toArray()),
      triangles,
      uvs,
      influences: influences.map((slots) => slots.map(([node, weight]) => [matched.jointOf(node) ?? 0, weight])),
    }),
  );
  turnOutward(drafts);
  for (const draft of drafts) shortenEdges(draft, checkSize);
  const { whole, vertices } = weld(drafts);
  const rig = {
    triangles: Uint32Array.from(whole.triangles),
    ...packSkin(whole.influences.length, (v) => whole.influences[v]),
  };
  const placesM = new Map(
    [...matched.places].map(([joint, place]) => [joint, new Vector3().copy(place).applyMatrix4(uprighting)]),
  );
  const body = standardBodyOf(Float32Array.from(whole.positionsM), rig, placesM, own.template.body);

  const linked = Uint32Array.from([...rig.triangles, ...linksBetweenParts(body.positionsM, rig.triangles)]);
  const template = { ...prepareTemplate(body, { ...rig, triangles: linked }), rig };
  const readings = layTape(body, template.sites);
  const lost = MEASUREMENT_KEYS.filter((key) => !(readings[key].lengthM > 0));
  if (lost.length > 0 || !template.response.every(Number.isFinite)) {
    throw new InputError(
      `${what} cannot be measured${lost.length ? ` for ${lost.join(', ')}` : ''}. It must be a whole figure of human proportions, in an A- or T-pose.`,
    );
  }
  const parts = drafts.map(({ triangles, uvs }, index) => ({
    vertices: vertices[index],
    triangles: Uint32Array.from(triangles),
    uvs: uvs && Float32Array.from(uvs),
    finish: meshes[index].finish,
  }));
  return { template, population: own.population, parts };
}
