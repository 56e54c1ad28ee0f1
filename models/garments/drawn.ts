// A worn garment as it is drawn.
import { INFLUENCES, type Skin } from '../body/body.ts';
import { type Adjacency, gather, vertexNormals } from '../math/mesh.ts';
import { clamp } from '../math/scalar.ts';
import { fitColoursOf, tightnessOf } from './fit-map.ts';
import type { Worn } from './outfit.ts';
import { blendOnto, placeEmbedded } from './pattern/embed.ts';

/** For each vertex of the pattern's surface. Colours are linear RGB, and multiply the cloth's own. */
export interface Drawn {
  positionsM: Float32Array;
  colours: Float32Array;
  /** From 0 to 1. Tight cloth is drawn with the lines that strain pulls across it. */
  tightness: Float32Array;
}

/** How fast a fold darkens with its depth. Shadow maps are too coarse to show it. */
const SHADE_PER_M = 50;
const DARKEST_FOLD = 0.6;

function foldShades(particlesM: Float32Array, normals: Float32Array, { starts, neighbours }: Adjacency): Float32Array {
  const shades = new Float32Array(particlesM.length);
  for (let particle = 0, at = 0; at < particlesM.length; particle++, at += 3) {
    let x = 0;
    let y = 0;
    let z = 0;
    for (let link = starts[particle]; link < starts[particle + 1]; link++) {
      const other = 3 * neighbours[link];
      x += particlesM[other] - particlesM[at];
      y += particlesM[other + 1] - particlesM[at + 1];
      z += particlesM[other + 2] - particlesM[at + 2];
    }
    const depthM = normals[at] * x + normals[at + 1] * y + normals[at + 2] * z;
    const shade = clamp(0.95 - (SHADE_PER_M * depthM) / (starts[particle + 1] - starts[particle]), DARKEST_FOLD, 1);
    for (let channel = at; channel < at + 3; channel++) shades[channel] = shade;
  }
  return shades;
}

/** Particles are the cloth's inner face, along which its girths are measured. Its outer face is this much further out. */
export const THICKNESS_M = 0.002;

export function draw(worn: Worn, hasFitMap: boolean, thicknessM = THICKNESS_M): Drawn {
  const { surface, triangles } = worn.pattern;
  const particlesM = worn.cloth.shownM.slice();
  const normals = vertexNormals(particlesM, triangles);
  const tightness = tightnessOf(worn);
  const colours = blendOnto(
    surface,
    hasFitMap ? fitColoursOf(worn, tightness) : foldShades(particlesM, normals, worn.adjacency),
    3,
  );
  const { shades } = surface;
  for (let vertex = 0; vertex < shades.length; vertex++) {
    for (let at = 3 * vertex; at < 3 * vertex + 3; at++) colours[at] = clamp(colours[at], 0, 1) * shades[vertex];
  }
  for (let at = 0; at < particlesM.length; at++) particlesM[at] += thicknessM * normals[at];
  return {
    positionsM: placeEmbedded(surface, particlesM, normals),
    colours,
    tightness: blendOnto(surface, tightness, 1),
  };
}

/** Weights that move the surface passably without simulation. */
export function skinOfSurface({ pattern, rig }: Worn): Skin {
  const nearest = Uint32Array.from(pattern.surface.particles.filter((_, at) => at % 3 === 0));
  return {
    skinJoints: gather(rig.skinJoints, INFLUENCES, nearest),
    skinWeights: gather(rig.skinWeights, INFLUENCES, nearest),
  };
}
