// Takes an outfit through motions, and inspects it with geometry that shares nothing with the cloth's own collisions.
import { Ray, Vector3 } from 'three';
import { segmentsOf } from '../../models/body/body.ts';
import { SEGMENTS } from '../../models/body/skeleton.ts';
import { distanceBetween } from '../../models/garments/cloth/weave.ts';
import { visibleOf } from '../../models/garments/covering.ts';
import { draw } from '../../models/garments/drawn.ts';
import { Outfit } from '../../models/garments/outfit.ts';
import { pointAt, vertexNormals } from '../../models/math/mesh.ts';
import { mean } from '../../models/math/scalar.ts';
import { motionNamed } from '../../models/motion/library.ts';
import { Performer } from '../../models/motion/performer.ts';
import { Skinner } from '../../models/motion/skinning.ts';
import { loadTailor } from '../../server/garments/load-tailor.ts';
import { solidOf } from './solid.ts';
import { advisedGarment, BUILDS, wearerOf } from './wearers.ts';

const INSIDE_M = 0.002;
const CELL_M = 0.04;
const cellOf = (x, y, z) => x + 1024 * y + 1024 ** 2 * z;

/** Returns a function that says whether a short line crosses any of the meshes. */
function crossingFinder(meshes) {
  const cells = new Map();
  const forEachCell = (points, visit) => {
    const [low, high] = [Math.min, Math.max].map((end) =>
      ['x', 'y', 'z'].map((axis) => Math.floor(end(...points.map((point) => point[axis])) / CELL_M)),
    );
    for (let x = low[0]; x <= high[0]; x++)
      for (let y = low[1]; y <= high[1]; y++) for (let z = low[2]; z <= high[2]; z++) visit(cellOf(x, y, z));
  };
  for (const { positionsM, triangles } of meshes) {
    for (let at = 0; at < triangles.length; at += 3) {
      const corners = [0, 1, 2].map((corner) => pointAt(positionsM, triangles[at + corner]));
      forEachCell(corners, (cell) => cells.get(cell)?.push(corners) ?? cells.set(cell, [corners]));
    }
  }
  const hit = new Vector3();
  return (from, way, lengthM) => {
    const ray = new Ray(from, way);
    let isCrossed = false;
    forEachCell([from, ray.at(lengthM, new Vector3())], (cell) => {
      isCrossed ||= cells
        .get(cell)
        ?.some(([a, b, c]) => ray.intersectTriangle(a, b, c, false, hit)?.distanceTo(from) <= lengthM);
    });
    return isCrossed;
  };
}

const meanAt = (values, indices) => mean(Array.from(indices, (at) => values[at]));

/** `plan` is pairs of a motion's name and, for a loop, its seconds. One result for each inspected frame. */
export function wearThrough(wearer, outfit, plan, { framesPerS = 30, inspectEveryS = 0.5 } = {}) {
  const { body, rig } = wearer;
  const skinner = new Skinner(body.jointsM, body.positionsM, rig);
  const { bare } = visibleOf(outfit, wearer).baseLayer;
  const bareSkinner = new Skinner(body.jointsM, bare.positionsM, rig);
  const segments = segmentsOf(rig);
  const clothNow = () =>
    crossingFinder(outfit.worn.map((worn) => ({ ...draw(worn, false), triangles: worn.pattern.surface.triangles })));
  const [crossesDrape, restNormals] = [clothNow(), vertexNormals(body.positionsM, rig.triangles)];
  // A hand or a foot that meets cloth from outside is not showing through it.
  const coveredSkin = [...new Set(bare.rig.triangles)].filter(
    (vertex) =>
      !/head|hand|thumb|index|middle|ring|pinky|foot|toes/.test(SEGMENTS[segments[vertex]]) &&
      crossesDrape(pointAt(body.positionsM, vertex), pointAt(restNormals, vertex), 0.05),
  );

  function inspect(pose) {
    const skinM = skinner.deform(pose);
    const [solid, normals] = [solidOf(skinM, rig.triangles), vertexNormals(skinM, rig.triangles)];
    const result = { particles: 0, inside: [], pinched: [], mostStretchM: 0, slideM: 0, furthestM: 0 };
    for (const { cloth, pattern, drapeHomes, drapeM, garment } of outfit.worn) {
      const particlesM = cloth.positionsM();
      result.particles += cloth.count;
      result.furthestM = Math.max(result.furthestM, ...cloth.gapsM);
      for (let particle = 0; particle < cloth.count; particle++) {
        const [x, y, z] = particlesM.subarray(3 * particle, 3 * particle + 3);
        if (!solid.isDeeperThan(x, y, z, INSIDE_M)) continue;
        const over = SEGMENTS[segments[outfit.collider.mesh.vertices[drapeHomes[particle]]]];
        result[solid.isPinched(x, y, z) ? 'pinched' : 'inside'].push(`${garment.style} over ${over}`);
      }
      for (let at = 0; at < pattern.threads.length; at += 2) {
        const [a, b] = pattern.threads.subarray(at, at + 2);
        result.mostStretchM = Math.max(
          result.mostStretchM,
          distanceBetween(particlesM, a, b) - distanceBetween(drapeM, a, b),
        );
      }
      const fromHomeM = (clothM, bodyM) =>
        Array.from(drapeHomes, (home, particle) =>
          pointAt(clothM, particle).distanceTo(pointAt(bodyM, outfit.collider.mesh.vertices[home])),
        );
      const slideM =
        meanAt(fromHomeM(particlesM, skinM), pattern.held) - meanAt(fromHomeM(drapeM, body.positionsM), pattern.held);
      result.slideM = Math.max(result.slideM, slideM);
    }
    const crosses = clothNow();
    const bareM = bareSkinner.deform(pose);
    const showing = coveredSkin.filter((vertex) => {
      const [point, out] = [pointAt(bareM, vertex), pointAt(normals, vertex)];
      return (
        crosses(point, out.clone().negate(), 0.015) &&
        !crosses(point, out, 0.02) &&
        !solid.isPinched(...pointAt(skinM, vertex))
      );
    });
    return { ...result, showing: showing.map((vertex) => SEGMENTS[segments[vertex]]) };
  }

  const performer = new Performer(wearer, motionNamed(wearer, 'idle'));
  outfit.advance(performer.advance(0), 0);
  return plan.flatMap(([name, seconds]) => {
    const motion = motionNamed(wearer, name);
    const results = [];
    performer.play(motion);
    for (let frame = 1; frame <= (seconds ?? motion.durationS) * framesPerS; frame++) {
      const pose = performer.advance(1 / framesPerS);
      outfit.advance(pose, 1 / framesPerS);
      if (frame % Math.round(inspectEveryS * framesPerS) === 0) results.push({ motion: name, ...inspect(pose) });
    }
    return results;
  });
}

const OUTFITS = [
  ['male', ['jeans', 't-shirt']],
  ['male', ['trousers', 'shirt', 'jacket']],
  ['female', ['skirt', 'blouse']],
  ['female', ['slim-jeans', 'jumper']],
  ['female', ['dress']],
];

/** Reports on every garment, on each build, in the advised size and one either side. */
export function reportWear(report, plan, inspectEveryS) {
  const tailor = loadTailor();
  const byBuild = BUILDS.map((build) => {
    const wearers = { male: wearerOf(build, 'male'), female: wearerOf(build, 'female') };
    return OUTFITS.flatMap(([sex, styles]) =>
      [-1, 0, 1].flatMap((step) => {
        const outfit = new Outfit(
          tailor,
          wearers[sex],
          styles.flatMap((style) => advisedGarment(wearers[sex], style, step) ?? []),
        );
        return outfit.worn.length > 0 ? wearThrough(wearers[sex], outfit, plan, { inspectEveryS }) : [];
      }),
    );
  });
  const percent = (frames, ...kinds) =>
    (100 * frames.flatMap((frame) => kinds.flatMap((kind) => frame[kind])).length) /
    frames.reduce((sum, frame) => sum + frame.particles, 0);
  BUILDS.forEach((build, at) => {
    const frames = byBuild[at];
    const share = { unit: '%', atMost: 0.1 };
    report({
      name: `${build}: cloth over 2 mm inside the body`,
      value: percent(frames, 'inside', 'pinched'),
      ...share,
    });
    report({ name: '  apart from where the body passes through itself', value: percent(frames, 'inside'), ...share });
    report({
      name: '  skin vertices through the cloth, mean of a frame',
      value: mean(frames.map(({ showing }) => showing.length)),
      atMost: 0,
    });
  });
  const mostMm = (key) => 1000 * Math.max(...byBuild.flat().map((frame) => frame[key]));
  report({ name: 'most that a waistband or neckline slid', value: mostMm('slideM'), unit: 'mm', atMost: 20 });
  report({ name: 'most that any one thread lengthened', value: mostMm('mostStretchM'), unit: 'mm' });
  report({ name: 'furthest that any cloth got from the skin', value: mostMm('furthestM'), unit: 'mm', atMost: 500 });
}
