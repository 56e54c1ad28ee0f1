import { Vector3 } from 'three';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fitOn } from '../../../models/garments/garment.ts';
import { bundledProducts } from '../../../models/garments/sizing/product.ts';
import { footOf, positionOf } from '../../../models/motion/posture.ts';
import { Actor, Manner } from '../../../models/showroom/actor.ts';
import { ACTS } from '../../../models/showroom/acts.ts';
import { castRole } from '../../../models/showroom/cast.ts';
import { Floor } from '../../../models/showroom/floor.ts';
import { DEFAULT_LAYOUT, distanceM, gapM, WELCOME } from '../../../models/showroom/layout.ts';
import { World } from '../../../models/showroom/world.ts';
import { loadBodyModel } from '../../../server/load-model.ts';
import { buildsOf, isBetween, solidOf, watch } from '../../support/showroom.ts';
import { wearerOf } from '../../support/wearers.ts';

const STEP_S = 1 / 30;
const SHOPPER = { xM: 0, zM: 2, heightM: 1.7 };

async function worldOf(builds, options = {}, layout = DEFAULT_LAYOUT) {
  const floor = await Floor.lay(layout);
  const world = new World(floor, builds, options);
  onTestFinished(() => {
    world.dispose();
    floor.dispose();
  });
  return world;
}

function runUntil(world, isDone, mostS, each = () => {}) {
  for (const endS = world.nowS + mostS; !isDone() && world.nowS < endS; each()) world.advance(STEP_S);
  return Boolean(isDone());
}

test('in ten minutes with 30 figures, none overlaps another or the scenery, or is stuck for 5 s (seed 1)', async () => {
  const seen = watch(await worldOf(buildsOf(30), { seed: 1 }), 600);
  expect(seen.figureGapM).toBeGreaterThanOrEqual(0);
  expect(seen.sceneryGapM).toBeGreaterThanOrEqual(0);
  expect(seen.stuckS).toBeLessThanOrEqual(5);
  // Nor is that because they stay put, or keep out of each other's way altogether.
  expect(seen.stillS).toBeLessThan(90);
  expect(seen.bumps).toBeGreaterThan(0);
  expect([...seen.acts.keys()].sort()).toEqual(Object.keys(ACTS).sort());
});

test('one seed gives one story, and another another', async () => {
  const stories = [];
  for (const seed of [4, 4, 5]) {
    const world = await worldOf(buildsOf(8), { seed });
    runUntil(world, () => false, 30);
    stories.push(world.agents.map(({ place }) => place));
  }
  expect(stories[0]).toEqual(stories[1]);
  expect(stories[0]).not.toEqual(stories[2]);
});

test('a figure does not react to a shopper who is hidden behind a rail', async () => {
  const layout = { widthM: 9, depthM: 7, furniture: [{ kind: 'rail', xM: -1.5, zM: -2, headingDeg: 180, lengthM: 6 }] };
  const world = await worldOf(buildsOf(6), { seed: 2 }, layout);
  const rail = solidOf(world.floor.pieces[0]);
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map(
    (bits) => new Vector3(bits & 1 ? 0.22 : -0.22, bits & 2 ? 1.7 : 0, bits & 4 ? 2.22 : 1.78),
  );
  const counts = { facingButHidden: 0, reactions: 0 };
  for (let step = 0; step < 300 / STEP_S; step++) {
    world.setShopper(world.nowS % 12 < 6 ? SHOPPER : undefined);
    const before = world.agents.map(({ eye, act }) => ({ eye, act }));
    world.advance(STEP_S);
    for (const [index, { eye, act }] of before.entries()) {
      const isHidden = corners.every((corner) => isBetween(rail, new Vector3(eye.xM, eye.yM, eye.zM), corner));
      if (world.shopper && isHidden && Math.cos(eye.headingRad) > 0.8) counts.facingButHidden++;
      const next = world.agents[index].act;
      if (!next || next === act) continue;
      if (isHidden) expect(next.percepts.shopper).toBe('none');
      if (['host', 'acknowledge'].includes(next.name)) counts.reactions += isHidden ? NaN : 1;
    }
  }
  expect(counts.facingButHidden).toBeGreaterThan(300);
  expect(counts.reactions).toBeGreaterThan(5);
});

test.each([1, 2, 3, 4, 5])(
  'one figure comes forward to a shopper, holds its arms out and turns once (seed %i)',
  async (seed) => {
    const world = await worldOf(buildsOf(8), { seed });
    runUntil(world, () => false, 20);
    world.setShopper(SHOPPER);
    expect(runUntil(world, () => world.host, 5)).toBe(true);
    expect(runUntil(world, () => world.host?.saying === 'turn', 40)).toBe(true);
    const { host } = world;
    const startRad = host.place.headingRad;
    expect(distanceM(host.place, WELCOME)).toBeLessThan(0.6);
    expect(Math.cos(startRad)).toBeGreaterThan(0.95);
    runUntil(
      world,
      () => host.saying !== 'turn',
      10,
      () => {
        expect(world.agents.filter(({ act }) => act?.name === 'host')).toEqual([host]);
        for (const { angles } of host.gesture.phrase.armsAt(world.nowS - host.gesture.startS))
          expect(angles.shoulderSpread).toBeGreaterThan(35);
      },
    );
    expect(Math.abs(host.place.headingRad - startRad - 2 * Math.PI)).toBeLessThan(0.25);
    world.setShopper();
    world.advance(STEP_S);
    expect(world.host).toBeUndefined();
  },
);

test('a tap brings someone who hears it well, and is lost on someone far away', async () => {
  const world = await worldOf(buildsOf(1), {}, { widthM: 20, depthM: 20, furniture: [] });
  const [agent] = world.agents;
  const away = (byM) => ({ xM: agent.place.xM, zM: agent.place.zM + (agent.place.zM > -10 ? -byM : byM) });
  world.tap({ ...away(9.4), xM: agent.place.xM + (agent.place.xM > 0 ? -8 : 8) });
  expect(runUntil(world, () => ['come over', 'look round'].includes(agent.act?.name), 2)).toBe(false);
  const point = away(3);
  world.tap(point);
  expect(runUntil(world, () => distanceM(agent.place, point) < 0.5, 8)).toBe(true);
  expect(agent.act.name).toBe('come over');
});

test('a path goes round a rail by the shorter end, and is nearly taut', async () => {
  const { floor } = await worldOf(
    [],
    {},
    { widthM: 10, depthM: 8, furniture: [{ kind: 'rail', xM: -1, zM: -4, lengthM: 4 }] },
  );
  const path = floor.path({ xM: 0, zM: -1 }, { xM: 0, zM: -7 });
  const lengthM = path.slice(1).reduce((sum, point, at) => sum + distanceM(point, path[at]), 0);
  expect(path.every(({ xM }) => xM >= 0)).toBe(true);
  // By way of (1.3, -3.72) and (1.3, -4.28) it is 6.59 m.
  expect(lengthM).toBeGreaterThan(6.55);
  expect(lengthM).toBeLessThan(6.9);
});

describe('a body', () => {
  const manner = new Manner(wearerOf('average', 'female'), 1);
  const { body } = manner.physique;
  const only = (act) => ({
    concern: {
      chance: { doing: { states: ['nothing', 'pastime', 'company', 'hosting', 'yielding'] } },
      options: ['carry on', act],
      utility: { wish: [{ when: { choice: act, doing: 'nothing' }, value: 1 }] },
    },
  });
  async function acting(act) {
    const world = await worldOf([manner.build], { networks: only(act) });
    const [agent] = world.agents;
    const actor = new Actor(agent, manner, world.floor);
    const poses = [];
    return {
      world,
      agent,
      poses,
      until: (isDone, mostS) => runUntil(world, isDone, mostS, () => poses.push(actor.advance(STEP_S, world.nowS))),
    };
  }

  test('is thrown off balance by a push, and recovers', async () => {
    const { world, agent, poses, until } = await acting('stand about');
    until(() => false, 1);
    const leanM = (pose) => positionOf(body, pose, 'skullbase').z - positionOf(body, pose, 'HumanoidRoot').z;
    const [restingM, startM] = [leanM(poses.at(-1)), agent.place.zM];
    world.tap({ xM: 100, zM: 0 }, agent);
    until(() => false, 4);
    expect(Math.min(...poses.map(leanM))).toBeLessThan(restingM - 0.03);
    expect(Math.abs(leanM(poses.at(-1)) - restingM)).toBeLessThan(0.025);
    expect(agent.place.zM).toBeLessThan(startM - 0.02);
  });

  test('sits on the bench, and stands on the step', async () => {
    const sitting = await acting('sit down');
    expect(sitting.until(() => sitting.agent.seat?.down === 1, 40)).toBe(true);
    const hipM = positionOf(body, sitting.poses.at(-1), 'l_hip');
    expect(gapM(sitting.agent.spot.piece, { xM: hipM.x, zM: hipM.z })).toBe(0);
    expect(Math.abs(hipM.y - 0.44 - 0.1)).toBeLessThan(0.05);

    const modelling = await acting('model on the step');
    expect(modelling.until(() => modelling.agent.gesture, 40)).toBe(true);
    const [before, after] = [modelling.poses[0], modelling.poses.at(-1)].map((pose) =>
      Math.min(...['l', 'r'].map((side) => footOf(body, pose, side).ankleM.y)),
    );
    expect(after - before).toBeCloseTo(0.14, 2);
  });
});

describe('the cast', () => {
  test('is varied, and each wears a whole outfit in sizes that it can get into', () => {
    const roles = [0, 1, 2, 3, 4, 5].map((index) => castRole(loadBodyModel(), bundledProducts(), index));
    const staturesMm = roles.map(({ avatar }) => avatar.measurements.stature.valueMm);
    expect(Math.max(...staturesMm) - Math.min(...staturesMm)).toBeGreaterThan(100);
    expect(new Set(roles.map(({ appearance }) => appearance.skinTone)).size).toBe(6);
    expect(new Set(roles.flatMap(({ garments }) => garments.map(({ size }) => size))).size).toBeGreaterThan(2);
    for (const { avatar, garments } of roles) {
      expect(garments.length > 1 || garments[0].style === 'dress').toBe(true);
      for (const garment of garments) expect(fitOn(avatar, garment).obstacle).toBeUndefined();
    }
  });

  test('wears only what the operator chose', () => {
    const dresses = bundledProducts().filter(({ id }) => id === 'dress');
    const { avatar, garments } = castRole(loadBodyModel(), dresses, 1);
    expect([avatar.maleShare < 0.5, garments.map(({ style }) => style)]).toEqual([true, ['dress']]);
  });
});
