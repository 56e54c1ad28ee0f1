// AssemblyScript. Each particle follows the nearest skin from frame to frame by walking over the mesh, so it needs no
// spatial index, and one that has been overrun by a limb still knows which way is out.
import { Cloth, Contact, contactOf, Skin } from './records.as';
import { addScaled, dot, floatAt, indexAt, packedAt, scaled } from './vector.as';

const CLEARANCE_M: f32 = 0.002;
const LEAST_CLEARANCE_M: f32 = 0.001;
const NEAR_M: f32 = 0.012;
/** A covered garment is drawn this much further in than the room that it has. */
const PRESSED_M: f32 = 0.004;
const LAYER_GAP_M: f32 = 0.003;
/** A garment lifts the one over it this far at most. Beyond that it is pressed down instead. */
const MOST_LIFT_M: f32 = 0.009;
const STRAYED_M: f32 = 0.015;
const FAR_M: f32 = 1000;
/** From further behind another part's skin than this, a particle is taken to be beyond it, not in it. */
const DEEPEST_M: f32 = 0.045;
const FRAMES_BETWEEN_SEARCHES: u32 = 4;
/** A bit for each shin with its foot and each forearm with its hand, as collider.ts numbers them. */
const THIN_PARTS: u32 = 0b110011000;
const NO_PART: u32 = 255;
const NONE_FOUND: i32 = 0x7ffff000;
const MIXED_PARTS: u32 = 254;
const BLOCK_BYTES: u32 = 112;
/** Sixteen samples that lie together: the two corners of a box round them, their part, and four blocks. */
const GROUP_BYTES: u32 = 496;
const GROUP_BLOCKS_AT: u32 = 48;
/** With no other part this near, a particle goes on watching the one that it last met. */
const OTHER_REACH_M: f32 = 0.18;
/** The other part is followed while it is within about 12 cm. */
const WATCHED_M2: f32 = 0.015;
/** All skin has a sample within this. */
const SAMPLE_REACH_M: f32 = 0.07;

function distanceSq(skin: Skin, vertex: u32, point: v128): f32 {
  const offset = f32x4.sub(point, packedAt(skin.positions, vertex));
  return dot(offset, offset);
}

/** Lays the samples out in blocks, four abreast: x, y, z, the normal's x, y, z, and the part. */
export function gatherSamples(skin: Skin): void {
  for (let sample: u32 = 0; sample < skin.sampleCount; sample++) {
    const vertex = indexAt(skin.samples, sample);
    const group = skin.sampleGroups + GROUP_BYTES * (sample >> 4);
    const point = packedAt(skin.positions, vertex);
    const part = indexAt(skin.parts, vertex);
    const isFirst = (sample & 15) === 0;
    v128.store(group, isFirst ? point : f32x4.pmin(point, v128.load(group)));
    v128.store(group, isFirst ? point : f32x4.pmax(point, v128.load(group, 16)), 16);
    store<u32>(group, isFirst || load<u32>(group, 32) === part ? part : MIXED_PARTS, 32);
    const lane = group + GROUP_BLOCKS_AT + BLOCK_BYTES * ((sample >> 2) & 3) + 4 * (sample & 3);
    for (let axis: u32 = 0; axis < 3; axis++) {
      store<f32>(lane + 16 * axis, floatAt(skin.positions, 3 * vertex + axis));
      store<f32>(lane + 16 * axis, floatAt(skin.normals, 3 * vertex + axis), 48);
    }
    store<u32>(lane, part, 96);
  }
}

function timesBlock(block: usize, x: v128, y: v128, z: v128): v128 {
  const xy = f32x4.add(f32x4.mul(v128.load(block, 48), x), f32x4.mul(v128.load(block, 64), y));
  return f32x4.add(xy, f32x4.mul(v128.load(block, 80), z));
}

/** The nearest sample that faces roughly along `facing` and is not on `notPart`, or `otherwise` if none is in reach. */
function search(skin: Skin, point: v128, facing: v128, notPart: u32, reachM: f32, otherwise: u32): u32 {
  const x = f32x4.splat(f32x4.extract_lane(point, 0));
  const y = f32x4.splat(f32x4.extract_lane(point, 1));
  const z = f32x4.splat(f32x4.extract_lane(point, 2));
  const facingX = f32x4.splat(f32x4.extract_lane(facing, 0));
  const facingY = f32x4.splat(f32x4.extract_lane(facing, 1));
  const facingZ = f32x4.splat(f32x4.extract_lane(facing, 2));
  const barred = i32x4.splat(notPart);
  // Positive floats sort as integers, so the sample's number can ride in the lowest bits of its distance.
  const numberBits = i32x4.splat(0xfff);
  let least = i32x4.splat(NONE_FOUND);
  for (let first: u32 = 0, group = skin.sampleGroups; first < skin.sampleCount; first += 16, group += GROUP_BYTES) {
    if (load<u32>(group, 32) === notPart) continue;
    const outside = f32x4.sub(point, f32x4.pmin(f32x4.pmax(point, v128.load(group)), v128.load(group, 16)));
    if (dot(outside, outside) > reachM * reachM) continue;
    let numbers = i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3));
    for (let block = group + GROUP_BLOCKS_AT; block < group + GROUP_BYTES; block += BLOCK_BYTES) {
      const dx = f32x4.sub(v128.load(block), x);
      const dy = f32x4.sub(v128.load(block, 16), y);
      const dz = f32x4.sub(v128.load(block, 32), z);
      const squares = f32x4.add(f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy)), f32x4.mul(dz, dz));
      const isTurnedAway = f32x4.lt(timesBlock(block, facingX, facingY, facingZ), f32x4.splat(0));
      const isBarred = v128.or(isTurnedAway, i32x4.eq(v128.load(block, 96), barred));
      least = i32x4.min_u(least, v128.or(v128.or(v128.andnot(squares, numberBits), numbers), isBarred));
      numbers = i32x4.add(numbers, i32x4.splat(4));
    }
  }
  least = i32x4.min_u(least, v128.shuffle<i32>(least, least, 2, 3, 0, 1));
  const found = min(i32x4.extract_lane(least, 0), i32x4.extract_lane(least, 1));
  return found === NONE_FOUND ? otherwise : indexAt(skin.samples, found & 0xfff);
}

/** Walks from `start` to ever nearer vertices, keeping off `notPart`. */
function descend(skin: Skin, point: v128, start: u32, notPart: u32): u32 {
  let nearest = start;
  let leastSq = distanceSq(skin, start, point);
  let from: u32;
  do {
    from = nearest;
    for (let at = indexAt(skin.ringStarts, from), end = indexAt(skin.ringStarts, from + 1); at < end; at++) {
      const vertex = indexAt(skin.rings, at);
      const squared = distanceSq(skin, vertex, point);
      if (squared < leastSq && indexAt(skin.parts, vertex) !== notPart) {
        leastSq = squared;
        nearest = vertex;
      }
    }
  } while (nearest !== from);
  return nearest;
}

/** The skin's normal near `vertex`, with the point's gap in the fourth lane. A blend, so that cloth shows no facets. */
function surfaceAt(skin: Skin, point: v128, vertex: u32): v128 {
  const softnessSq: f32 = 6e-5 - distanceSq(skin, vertex, point);
  const end = indexAt(skin.ringStarts, vertex + 1);
  let normal = f32x4.splat(0);
  let gap: f32 = 0;
  let total: f32 = 0;
  for (let at = indexAt(skin.ringStarts, vertex); at <= end; at++) {
    const each = at < end ? indexAt(skin.rings, at) : vertex;
    const offset = f32x4.sub(point, packedAt(skin.positions, each));
    const nearness: f32 = 1e-4 / max<f32>(dot(offset, offset) + softnessSq, 6e-5);
    const weight = nearness * nearness;
    const eachNormal = packedAt(skin.normals, each);
    normal = addScaled(normal, eachNormal, weight);
    gap += weight * dot(eachNormal, offset);
    total += weight;
  }
  return f32x4.replace_lane(scaled(normal, 1 / sqrt<f32>(dot(normal, normal) + 1e-12)), 3, gap / total);
}

function moveOf(skin: Skin, vertex: u32): v128 {
  return f32x4.sub(packedAt(skin.positions, vertex), packedAt(skin.positionsBefore, vertex));
}

/** Gives each particle the nearest skin that faces as it does. `normals` are the cloth's, packed. */
export function findHomes(skin: Skin, cloth: Cloth, normals: usize): void {
  for (let particle: u32 = 0; particle < cloth.count; particle++) {
    const home = search(skin, v128.load(cloth.solved + 16 * particle), packedAt(normals, particle), NO_PART, FAR_M, 0);
    store<u32>(cloth.homes + 4 * particle, home);
  }
}

function touchOtherPart(skin: Skin, contact: Contact, point: v128, gap: f32, part: u32): void {
  contact.otherFloor = -FAR_M;
  if (indexAt(skin.parts, contact.other) === part || distanceSq(skin, contact.other, point) > WATCHED_M2) return;
  contact.other = descend(skin, point, contact.other, part);
  if (distanceSq(skin, contact.other, point) > DEEPEST_M * DEEPEST_M) return;
  const surface = surfaceAt(skin, point, contact.other);
  const normal = f32x4.replace_lane(surface, 3, 0);
  const otherGap = f32x4.extract_lane(surface, 3);
  const opposition = -dot(normal, contact.normal);
  if (opposition < -0.5) return;
  contact.otherNormal = normal;
  contact.otherFloor = dot(normal, point) - otherGap + CLEARANCE_M;
  contact.otherRise = dot(normal, moveOf(skin, contact.other));
  // Pinched between two parts there is no way out, so the particle gives up its clearance, and then stays put.
  const shortfall = CLEARANCE_M - otherGap + opposition * (contact.floor - contact.skinLevel - gap);
  if (opposition < 0.8 || shortfall <= 0) return;
  const yielded = min<f32>(0.5 * shortfall, contact.floor - contact.skinLevel + 0.001);
  contact.floor -= yielded;
  contact.otherFloor -= shortfall - yielded;
}

function touchHome(skin: Skin, cloth: Cloth, particle: u32, point: v128): void {
  const contact = contactOf(cloth, particle);
  const home = descend(skin, point, indexAt(cloth.homes, particle), NO_PART);
  let surface = surfaceAt(skin, point, home);
  // Off the end of a foot or a finger, the skin's plane says nothing of where a particle may be.
  const distance = sqrt<f32>(distanceSq(skin, home, point));
  const isThin = (THIN_PARTS >> indexAt(skin.parts, home)) & 1;
  if (isThin && distance > DEEPEST_M && f32x4.extract_lane(surface, 3) < 0.5 * distance) {
    surface = f32x4.replace_lane(scaled(f32x4.sub(point, packedAt(skin.positions, home)), 1 / distance), 3, distance);
  }
  store<u32>(cloth.homes + 4 * particle, home);
  store<f32>(cloth.gaps + 4 * particle, f32x4.extract_lane(surface, 3));
  contact.normal = f32x4.replace_lane(surface, 3, 0);
  contact.skinLevel = dot(contact.normal, point) - f32x4.extract_lane(surface, 3);
}

/** The most gap that the garments over a particle leave it. */
function roomOf(skin: Skin, cloth: Cloth, particle: u32): f32 {
  return indexAt(cloth.isUnder, particle) ? floatAt(skin.over, indexAt(cloth.homes, particle)) : FAR_M;
}

/** Where the skin folds, the walk can stop short of the nearest vertex, so it is also tried from afar. */
function leaveFold(skin: Skin, cloth: Cloth, particle: u32, point: v128): void {
  const home = indexAt(cloth.homes, particle);
  const leastSq = distanceSq(skin, home, point);
  if (leastSq < STRAYED_M * STRAYED_M) return;
  const normal = contactOf(cloth, particle).normal;
  const start = search(skin, point, normal, NO_PART, sqrt(leastSq) + SAMPLE_REACH_M, home);
  const found = descend(skin, point, start, NO_PART);
  if (indexAt(skin.parts, found) !== indexAt(skin.parts, home) || dot(packedAt(skin.normals, found), normal) < 0)
    return;
  if (distanceSq(skin, found, point) < leastSq) store<u32>(cloth.homes + 4 * particle, found);
}

/** Moves each particle that is nearer to the skin than `clearances` allows straight out to that distance. */
export function liftOut(skin: Skin, cloth: Cloth, clearances: usize): void {
  for (let particle: u32 = 0; particle < cloth.count; particle++) {
    const point = v128.load(cloth.solved + 16 * particle);
    touchHome(skin, cloth, particle, point);
    const depth = max<f32>(0, floatAt(clearances, particle) - floatAt(cloth.gaps, particle));
    v128.store(cloth.solved + 16 * particle, addScaled(point, contactOf(cloth, particle).normal, depth));
  }
}

/** Finds the planes that bound each particle in the coming frame. Frame 0 searches afresh for all of them. */
export function findContacts(skin: Skin, cloth: Cloth, frame: u32): void {
  for (let particle: u32 = 0; particle < cloth.count; particle++) {
    const contact = contactOf(cloth, particle);
    const start = v128.load(cloth.solved + 16 * particle);
    const point = f32x4.add(start, moveOf(skin, indexAt(cloth.homes, particle)));
    const isSearching = frame === 0 || (frame + particle) % FRAMES_BETWEEN_SEARCHES === 0;
    if (isSearching && frame > 0) leaveFold(skin, cloth, particle, point);
    touchHome(skin, cloth, particle, point);
    const home = indexAt(cloth.homes, particle);
    const part = indexAt(skin.parts, home);
    const clearance = max(CLEARANCE_M, floatAt(skin.under, home));
    contact.floor = contact.skinLevel + clearance;
    contact.ceiling = contact.skinLevel + max(clearance, roomOf(skin, cloth, particle));
    contact.skinMove = moveOf(skin, home);
    if (frame === 0) contact.other = home;
    const reachM = frame === 0 ? FAR_M : OTHER_REACH_M;
    if (isSearching) contact.other = search(skin, point, f32x4.neg(contact.normal), part, reachM, contact.other);
    touchOtherPart(skin, contact, point, floatAt(cloth.gaps, particle), part);
    // A particle that starts behind a plane is eased out over the whole frame, or it would fly off.
    contact.floorRise = max(dot(contact.normal, contact.skinMove), contact.floor - dot(contact.normal, start));
    contact.otherRise = max(contact.otherRise, contact.otherFloor - dot(contact.otherNormal, start));
    contact.target = packedAt(cloth.targets, particle);
    contact.targetMove = f32x4.sub(contact.target, packedAt(cloth.targetsBefore, particle));
    contact.leash = floatAt(cloth.leashes, particle);
  }
}

/** Marks on the skin round each home the least gap left to outer garments, or else the most left to inner ones. */
export function markLayer(skin: Skin, cloth: Cloth, isUnder: bool): void {
  const marks = isUnder ? skin.under : skin.over;
  for (let particle: u32 = 0; particle < cloth.count; particle++) {
    const home = indexAt(cloth.homes, particle);
    const own = floatAt(cloth.gaps, particle);
    const gap = isUnder ? min(own, MOST_LIFT_M) + LAYER_GAP_M : own - LAYER_GAP_M;
    const end = indexAt(skin.ringStarts, home + 1);
    for (let at = indexAt(skin.ringStarts, home); at <= end; at++) {
      const mark = marks + 4 * (at < end ? indexAt(skin.rings, at) : home);
      if (isUnder ? gap > load<f32>(mark) : gap < load<f32>(mark)) store<f32>(mark, gap);
    }
  }
}

/**
 * The planes are right only where they were found, so each particle near the skin meets it once more where the frame
 * has left it. Also notes how far each must be pressed in to be drawn under the garments over it.
 */
export function settle(skin: Skin, cloth: Cloth): void {
  for (let particle: u32 = 0; particle < cloth.count; particle++) {
    const contact = contactOf(cloth, particle);
    const solved = v128.load(cloth.solved + 16 * particle);
    let gap = dot(contact.normal, solved) - contact.skinLevel;
    let point = solved;
    if (gap < NEAR_M || dot(contact.otherNormal, point) - contact.otherFloor < NEAR_M) {
      touchHome(skin, cloth, particle, point);
      gap = floatAt(cloth.gaps, particle);
      contact.floor = contact.skinLevel + LEAST_CLEARANCE_M;
      touchOtherPart(skin, contact, point, gap, indexAt(skin.parts, indexAt(cloth.homes, particle)));
      point = addScaled(point, contact.otherNormal, max<f32>(0, contact.otherFloor - dot(contact.otherNormal, point)));
      point = addScaled(point, contact.normal, max<f32>(0, contact.floor - dot(contact.normal, point)));
      gap = dot(contact.normal, point) - contact.skinLevel;
      v128.store(cloth.solved + 16 * particle, point);
      v128.store(
        cloth.heading + 16 * particle,
        f32x4.add(v128.load(cloth.heading + 16 * particle), f32x4.sub(point, solved)),
      );
    }
    store<f32>(cloth.gaps + 4 * particle, gap);
    const room = max<f32>(roomOf(skin, cloth, particle), 0) - PRESSED_M;
    v128.store(cloth.shown + 12 * particle, addScaled(point, contact.normal, min<f32>(0, room - gap)));
  }
}
