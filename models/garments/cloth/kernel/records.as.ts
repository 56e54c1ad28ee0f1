// AssemblyScript. `Skin` and `Cloth` are filled from TypeScript, field by field in this order; most fields are addresses.

@unmanaged
export class Skin {
  positions: usize;
  positionsBefore: usize;
  normals: usize;
  ringStarts: usize;
  rings: usize;
  parts: usize;
  /** For each vertex, the least and the most gap that other garments leave to the one being stepped. */
  under: usize;
  over: usize;
  /** Vertices spread thinly over the body, a multiple of sixteen, from which searches start. */
  samples: usize;
  sampleCount: u32;
  /** Room for eight floats a sample. */
  sampleGroups: usize;
}

@unmanaged
export class Cloth {
  count: u32;
  /** Four floats a particle: where the last substep left it, and where it is heading. */
  solved: usize;
  heading: usize;
  /** Packed: where to draw it. */
  shown: usize;
  contacts: usize;
  /** The skin vertex that each particle lies over, and how far above the skin it is. */
  homes: usize;
  gaps: usize;
  /** 1 for a particle that other garments reach down to, and so can press. */
  isUnder: usize;
  /** Each particle stays within its leash of its target, which moves with the skeleton. */
  targets: usize;
  targetsBefore: usize;
  leashes: usize;
  threads: usize;
  threadsEnd: usize;
  bias: usize;
  biasEnd: usize;
  bends: usize;
  bendsEnd: usize;
}

/** What one particle may touch during one frame. Planes are given as they lie at the frame's end. */
@unmanaged
export class Contact {
  normal: v128;
  otherNormal: v128;
  skinMove: v128;
  target: v128;
  targetMove: v128;
  skinLevel: f32;
  floor: f32;
  floorRise: f32;
  ceiling: f32;
  otherFloor: f32;
  otherRise: f32;
  leash: f32;
  /** The nearest vertex of another part of the body that faces the particle's own. */
  other: u32;
}

const CONTACT_BYTES: u32 = 112;

export function contactOf(cloth: Cloth, particle: u32): Contact {
  return changetype<Contact>(cloth.contacts + CONTACT_BYTES * particle);
}
