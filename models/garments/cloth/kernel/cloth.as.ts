// AssemblyScript. Position-based cloth in many small steps of one pass each (Macklin and others, 2019).
import { Cloth, Contact, contactOf } from './records.as';
import { addScaled, dot, lengthsSq, scaled } from './vector.as';

export { findContacts, findHomes, gatherSamples, liftOut, markLayer, settle } from './contacts.as';

const FLOOR_M: f32 = 0.003;
/** In one substep, against the skeleton: about 3 m/s. */
const LONGEST_MOVE_M: f32 = 0.003;

/** Cloth does not collide with itself, so a crease that is about to close resists far more than a gentle fold. */
const CREASE_STIFFNESS: f32 = 0.4;

function pull(a: usize, b: usize, atA: v128, atB: v128, shift: v128): void {
  v128.store(a, f32x4.add(atA, shift));
  v128.store(b, f32x4.sub(atB, shift));
}

/** A batch is four edges that share no particle: eight byte offsets, then four rest lengths. */
function keepLengths(points: usize, batches: usize, end: usize, stiffness: f32, squeeze: f32): void {
  for (let batch = batches; batch < end; batch += 48) {
    const a0 = points + load<u32>(batch, 0);
    const b0 = points + load<u32>(batch, 4);
    const a1 = points + load<u32>(batch, 8);
    const b1 = points + load<u32>(batch, 12);
    const a2 = points + load<u32>(batch, 16);
    const b2 = points + load<u32>(batch, 20);
    const a3 = points + load<u32>(batch, 24);
    const b3 = points + load<u32>(batch, 28);
    const p0 = v128.load(a0);
    const q0 = v128.load(b0);
    const p1 = v128.load(a1);
    const q1 = v128.load(b1);
    const p2 = v128.load(a2);
    const q2 = v128.load(b2);
    const p3 = v128.load(a3);
    const q3 = v128.load(b3);
    const d0 = f32x4.sub(q0, p0);
    const d1 = f32x4.sub(q1, p1);
    const d2 = f32x4.sub(q2, p2);
    const d3 = f32x4.sub(q3, p3);
    const lengths = f32x4.sqrt(f32x4.add(lengthsSq(d0, d1, d2, d3), f32x4.splat(1e-12)));
    const strains = f32x4.sub(f32x4.splat(1), f32x4.div(v128.load(batch, 32), lengths));
    const shares = f32x4.pmax(scaled(strains, 0.5 * stiffness), scaled(strains, 0.5 * squeeze));
    pull(a0, b0, p0, q0, f32x4.mul(d0, v128.shuffle<f32>(shares, shares, 0, 0, 0, 0)));
    pull(a1, b1, p1, q1, f32x4.mul(d1, v128.shuffle<f32>(shares, shares, 1, 1, 1, 1)));
    pull(a2, b2, p2, q2, f32x4.mul(d2, v128.shuffle<f32>(shares, shares, 2, 2, 2, 2)));
    pull(a3, b3, p3, q3, f32x4.mul(d3, v128.shuffle<f32>(shares, shares, 3, 3, 3, 3)));
  }
}

/** A bend is three particles along a thread, as byte offsets; how far along the middle one lies; a
 * stiffness; and one over the square of the offset at which it is folded double. */
function straighten(points: usize, bends: usize, end: usize, strength: f32): void {
  for (let bend = bends; bend < end; bend += 24) {
    const first = points + load<u32>(bend, 0);
    const middle = points + load<u32>(bend, 4);
    const last = points + load<u32>(bend, 8);
    const along = v128.load32_splat(bend, 12);
    const chord = f32x4.add(v128.load(first), f32x4.mul(f32x4.sub(v128.load(last), v128.load(first)), along));
    const offset = f32x4.sub(chord, v128.load(middle));
    const folded = min<f32>(1, dot(offset, offset) * load<f32>(bend, 20));
    const shift = scaled(offset, strength * (load<f32>(bend, 16) + CREASE_STIFFNESS * folded * folded));
    const lastShift = f32x4.mul(shift, along);
    v128.store(middle, f32x4.add(v128.load(middle), shift));
    v128.store(first, f32x4.sub(v128.load(first), f32x4.sub(shift, lastShift)));
    v128.store(last, f32x4.sub(v128.load(last), lastShift));
  }
}

function withinLeash(point: v128, contact: Contact, remaining: f32): v128 {
  const target = addScaled(contact.target, contact.targetMove, -remaining);
  const offset = f32x4.sub(point, target);
  const squared = dot(offset, offset);
  return squared > contact.leash * contact.leash ? addScaled(target, offset, contact.leash / sqrt(squared)) : point;
}

/** Bounds each particle, keeps where it ends, and sends it on its way. `remaining` and `share` are of the frame. */
function collide(cloth: Cloth, remaining: f32, share: f32, fallM: f32, drag: f32, friction: f32): void {
  const fall = f32x4(0, -fallM, 0, 0);
  const ground = f32x4(-Infinity, FLOOR_M, -Infinity, 0);
  const longest = f32x4.splat(LONGEST_MOVE_M);
  const solved = cloth.solved;
  const heading = cloth.heading;
  for (let particle: u32 = 0, count = cloth.count; particle < count; particle++) {
    const contact = contactOf(cloth, particle);
    const before = v128.load(solved + 16 * particle);
    let point = withinLeash(v128.load(heading + 16 * particle), contact, remaining);
    const otherDepth = contact.otherFloor - remaining * contact.otherRise - dot(contact.otherNormal, point);
    if (otherDepth > 0) point = addScaled(point, contact.otherNormal, otherDepth);
    const level = dot(contact.normal, point) + remaining * contact.floorRise;
    if (level < contact.floor) {
      const depth = contact.floor - level;
      const moved = addScaled(f32x4.sub(point, before), contact.skinMove, -share);
      const slip = addScaled(moved, contact.normal, -dot(contact.normal, moved));
      const grip = (friction * depth) / sqrt<f32>(dot(slip, slip) + 1e-18);
      point = addScaled(addScaled(point, contact.normal, depth), slip, grip < 1 ? -grip : -1);
    } else if (level > contact.ceiling) {
      point = addScaled(point, contact.normal, (contact.ceiling - level) * share);
    }
    point = f32x4.pmax(point, ground);
    v128.store(solved + 16 * particle, point);
    // The air is taken to move with the wearer, so that drag calms the cloth and blows no wind.
    const carried = scaled(contact.targetMove, share);
    const own = f32x4.pmax(f32x4.neg(longest), f32x4.pmin(f32x4.sub(f32x4.sub(point, before), carried), longest));
    v128.store(heading + 16 * particle, addScaled(f32x4.add(f32x4.add(point, carried), fall), own, 1 - drag));
  }
}

/** One frame. `fallM` and `drag` are for one substep. Shear and bending are weak, so they take turns. */
export function step(
  cloth: Cloth,
  substeps: u32,
  fallM: f32,
  drag: f32,
  friction: f32,
  stretch: f32,
  shear: f32,
  squeeze: f32,
  bending: f32,
): void {
  const share: f32 = 1 / (substeps as f32);
  for (let substep: u32 = 1; substep <= substeps; substep++) {
    if (substep & 1) keepLengths(cloth.heading, cloth.bias, cloth.biasEnd, shear, min(shear, squeeze));
    else straighten(cloth.heading, cloth.bends, cloth.bendsEnd, bending);
    keepLengths(cloth.heading, cloth.threads, cloth.threadsEnd, stretch, min(stretch, squeeze));
    collide(cloth, 1 - (substep as f32) * share, share, fallM, drag, friction);
  }
}
