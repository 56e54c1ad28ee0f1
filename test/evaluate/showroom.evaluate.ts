import fc from 'fast-check';
import { InputError } from '../../models/input-error.ts';
import { Floor } from '../../models/showroom/floor.ts';
import { DEFAULT_LAYOUT } from '../../models/showroom/layout.ts';
import { World } from '../../models/showroom/world.ts';
import type { Suite } from '../support/figures.ts';
import { buildsOf, layouts, watch } from '../support/showroom.ts';

function tenMinutes(floor, count, seed) {
  const world = new World(floor, buildsOf(count), { seed });
  const seen = watch(world, 600);
  world.dispose();
  return seen;
}

export default (async (report) => {
  const summarise = (name, runs) => {
    const least = (key) => 1000 * Math.min(...runs.map((run) => run[key]));
    report({ name: `${name}: least gap between figures`, value: least('figureGapM'), unit: 'mm', atLeast: 0 });
    report({ name: `${name}: least gap to the scenery`, value: least('sceneryGapM'), unit: 'mm', atLeast: 0 });
    report({
      name: `${name}: longest stuck`,
      value: Math.max(...runs.map(({ stuckS }) => stuckS)),
      unit: 's',
      atMost: 5,
    });
  };
  const bundled = await Floor.lay(DEFAULT_LAYOUT);
  summarise(
    '30 figures, 10 seeds',
    Array.from({ length: 10 }, (_, seed) => tenMinutes(bundled, 30, 101 + seed)),
  );

  const runs = [];
  for (const layout of fc.sample(layouts, { seed: 7, numRuns: 200 })) {
    if (runs.length === 10) break;
    const floor = await Floor.lay(layout).catch((error) =>
      error instanceof InputError ? undefined : Promise.reject(error),
    );
    if (floor) runs.push(tenMinutes(floor, floor.capacity, 1));
    floor?.dispose();
  }
  summarise('10 random rooms, each full', runs);
}) satisfies Suite;
