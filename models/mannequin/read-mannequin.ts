// A brand's own rigged glTF, made into a template that the tape and the three steps work on.
import { Box3, type Matrix4, Vector3 } from 'three';
import type { BodyModel } from '../body/body-model.ts';
import type { AnyBodyModel } from '../body/first-body.ts';
import { MEASUREMENT_KEYS } from '../body/measurements.ts';
import { layTape } from '../body/tape.ts';
import { prepareTemplate } from '../body/template.ts';
import { type Finish, readScene } from '../formats/gltf-scene.ts';
import { mergeMeshes } from '../formats/triangle-mesh.ts';
import { InputError } from '../input-error.ts';
import { meshVolume, transformPoints } from '../math/mesh.ts';
import { type Draft, linksBetweenParts, weld, withShortEdges } from './one-skin.ts';
import { checkSkinned, matchRig, standardBodyOf, uprightingOf, WORKING_STATURE_M } from './skeleton.ts';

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

const MOST_VERTICES = 1_500_000;

/** Nobody reaches further from their middle than they are tall. */
function isCompact(positions: Float32Array, uprighting: Matrix4): boolean {
  const { min, max } = new Box3().setFromArray(positions).applyMatrix4(uprighting);
  return Math.max(-min.x, -min.z, max.x, max.z) < WORKING_STATURE_M;
}

/** `own` lends its population, and the proportions of the joints that the rig lacks. `what` names the file for the user. */
export async function readMannequin(own: BodyModel, bytes: Uint8Array, what = 'The template'): Promise<Mannequin> {
  const scene = await readScene(bytes, what);
  const matched = matchRig(scene, what);
  // Whatever the skeleton does not move, such as a stand, is no part of the body.
  const meshes = scene.meshes.filter(
    ({ triangles, movers }) => triangles.length > 0 && movers.some((node) => matched.jointOf(node) !== undefined),
  );
  if (meshes.length === 0) throw new InputError(`${what} has no mesh that its skeleton moves.`);
  const merged = mergeMeshes(meshes);
  let vertexCount = 0;
  const countVertices = (added: number): void => {
    vertexCount += added;
    if (vertexCount > MOST_VERTICES) throw new InputError(`${what} has more than ${MOST_VERTICES} vertices.`);
  };
  countVertices(merged.positions.length / 3);

  const uprighting = uprightingOf(matched, merged.positions);
  if (!(uprighting.determinant() > 0) || !isCompact(merged.positions, uprighting))
    throw new InputError(`${what} has bones and skin that do not form a standing figure.`);
  const isInsideOut = meshVolume(merged.positions, merged.triangles) < 0;
  const drafts = meshes.map(({ positions, triangles, uvs, movers, influencesOf }): Draft => {
    const joints = movers.map((node) => matched.jointOf(node) ?? 0);
    const draft: Draft = {
      positionsM: Array.from(transformPoints(positions, uprighting)),
      triangles: isInsideOut ? triangles.reverse() : triangles,
      uvs: uvs && Array.from(uvs),
      influencesOf: (vertex) => influencesOf(vertex).map(([mover, weight]) => [joints[mover], weight]),
    };
    return withShortEdges(draft, () => countVertices(1));
  });
  const { positionsM, rig, vertices } = weld(drafts);
  checkSkinned(rig, what);
  const placesM = new Map(
    [...matched.places].map(([joint, place]) => [joint, new Vector3().copy(place).applyMatrix4(uprighting)]),
  );
  const body = standardBodyOf(positionsM, rig, placesM, own.template.body);

  const links = linksBetweenParts(body.positionsM, rig.triangles);
  const linked = new Uint32Array(rig.triangles.length + links.length);
  linked.set(rig.triangles);
  linked.set(links, rig.triangles.length);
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
    triangles,
    uvs: uvs && Float32Array.from(uvs),
    finish: meshes[index].finish,
  }));
  return { template, population: own.population, parts };
}
