import { adjacencyOf } from '../math/mesh.ts';
import type { Body, Rig } from './body.ts';
import { type Customizable, measureResponse } from './customize.ts';
import { type Flesh, findFlesh } from './flesh.ts';
import { findSurfaceFields } from './surface-fields.ts';
import { layTape } from './tape.ts';
import { findTapeSites, type TapeSites } from './tape-sites.ts';

/** A rigged mesh, made ready to be measured and customized. */
export interface Template extends Customizable {
  body: Body;
  response: Float64Array;
  flesh: Flesh;
}

/** `body` must be in the standard pose, and its mesh one connected skin. */
export function prepareTemplate(body: Body, rig: Rig, knownSites?: TapeSites): Template {
  const adjacency = adjacencyOf(rig.triangles, body.positionsM.length / 3);
  const sites = knownSites ?? findTapeSites(body, rig, adjacency);
  const readings = layTape(body, sites);
  const mesh = { rig, sites, fields: findSurfaceFields(body, rig, adjacency, readings) };
  const flesh = findFlesh(body, rig, mesh.fields);
  return { ...mesh, body, flesh, response: measureResponse(mesh, { body, readings }) };
}
