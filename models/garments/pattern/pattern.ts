import type { Weave } from '../cloth/weave.ts';
import type { Girth } from '../sizing/chart.ts';
import type { Embedded } from './embed.ts';
import type { Marking } from './markings.ts';

/** Where a girth of the chart lies on the cloth. */
export interface Region {
  at: Girth;
  /** Particle pairs that run round the body there. */
  threads: Uint32Array;
  /** How many closed rings they make: 2 for sleeves and legs, and 0 on a mesh that has no such rings. */
  rings: number;
}

/** What is drawn: the cloth split at its seams, with collars and bands. */
export interface Surface extends Embedded {
  triangles: Uint32Array;
  /** Where each vertex lies on the flat cloth, in metres across and down; on a retailer's mesh, its own coordinates. */
  uvs: Float32Array;
  /** 1, or less where a fold or an edge keeps the light out. */
  shades: Float32Array;
}

/** One size of one garment. Nothing in it depends on who wears it. */
export interface Pattern extends Weave {
  /** The particles of the waistband or the neckline. */
  held: number[];
  regions: Region[];
  surface: Surface;
  markings: Marking[];
}

export const waistOf = ({ regions }: Pattern): Uint32Array =>
  regions.find(({ at }) => at === 'waist')?.threads ?? new Uint32Array();
