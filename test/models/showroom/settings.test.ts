import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../models/input-error.ts';
import { Floor } from '../../../models/showroom/floor.ts';
import { DEFAULT_NETWORKS } from '../../../models/showroom/networks.ts';
import { checkPhrases, checkShowroom, parseShowroom } from '../../../models/showroom/settings.ts';
import { World } from '../../../models/showroom/world.ts';
import { damaged } from '../../support/damaged-json.ts';
import { buildsOf, layouts, watch } from '../../support/showroom.ts';

const FORMAT = { format: 'fitkiosk-showroom', version: 1 };
const room = (...furniture) => ({ figures: 2, layout: { widthM: 6, depthM: 6, furniture } });

async function open(value) {
  const settings = parseShowroom(['turn'], 'The file', value);
  checkPhrases(settings, []);
  await checkShowroom(settings);
  return settings;
}

const unlessRefused = (work) =>
  work.catch((error) => (error instanceof InputError ? undefined : Promise.reject(error)));

test('a file of version 1 needs only what it changes, typed in any case', async () => {
  const settings = await open({
    ...FORMAT,
    ...room({ kind: ' Rail', xM: 0, zM: -4 }),
    phrases: { turn: 'Arms out, TURN ROUND' },
  });
  expect(settings).toMatchObject({
    clothes: [],
    layout: { furniture: [{ kind: 'rail' }] },
    phrases: { turn: ['arms out', 'turn round'] },
  });
  expect((await open({ ...FORMAT, figures: 30, networks: DEFAULT_NETWORKS })).networks).toEqual(DEFAULT_NETWORKS);
});

test.each([
  [
    room({ kind: 'rail', xM: 0, zM: -3, lengthM: 5.2 }, { kind: 'mirror', name: 'tall', xM: 0, zM: -5.9 }),
    'no way through to the front of the mirror “tall”',
  ],
  [
    room({ kind: 'rail', name: 'coats', xM: 0, zM: -3, lengthM: 6 }),
    /no way through to the floor at .*the rail “coats”/,
  ],
  [
    room({ kind: 'bench', xM: 2.7, zM: -3, headingDeg: 90 }),
    'no way through to the front of the bench at 2.7, -3 (piece 1)',
  ],
  [room({ kind: 'plant', name: 'fig', xM: 0.2, zM: -1 }), 'no way through to the window: the plant “fig”'],
  [room({ kind: 'rail', name: 'hats', xM: 0, zM: 3 }), 'the rail “hats” outside the room'],
  [room({ kind: 'sofa', xM: 0, zM: -3 }), /furniture.0.kind.*rail/],
  [room(...Array(101).fill(0)), /furniture.*100/],
  [{ ...room(), figures: 40 }, /room for \d+ figures, not 40/],
  [{ layout: { widthM: 600, depthM: 6, furniture: [] } }, /widthM.*20/],
  [{ phrases: { turn: ['twirl'] } }, 'The phrase for “turn” names the gesture “twirl”'],
  [{ phrases: { tunr: ['wave'] } }, 'tunr'],
  [{ networks: { concern: { chance: {}, options: ['concern'], utility: {} } } }, '“concern” is cyclic'],
  [{ version: 3 }, 'from a later fitkiosk'],
])('a bad file is refused by name: %#', async (changes, message) => {
  await expect(open({ ...FORMAT, ...changes })).rejects.toThrow(message);
});

test.each([
  [
    'layout',
    {
      figures: 1,
      layout: { widthM: 4, depthM: 4, furniture: [{ kind: 'bench', xM: 0, zM: -3.5, headingDeg: 5, lengthM: 1 }] },
    },
  ],
  ['networks', { figures: 1, layout: { widthM: 3, depthM: 3, furniture: [] }, networks: DEFAULT_NETWORKS }],
])('a file with a damaged %s is refused, or runs (seed 1)', async (_, sample) => {
  let ranCount = 0;
  const property = fc.asyncProperty(damaged({ ...FORMAT, ...sample }), async (value) => {
    const settings = await unlessRefused(open(value));
    if (!settings) return;
    const floor = await Floor.lay(settings.layout);
    const world = new World(floor, buildsOf(settings.figures), settings);
    expect(watch(world, 2).sceneryGapM).toBeGreaterThanOrEqual(0);
    world.dispose();
    floor.dispose();
    ranCount++;
  });
  await fc.assert(property, { seed: 1, numRuns: 250 });
  expect(ranCount).toBeGreaterThan(4);
});

test('any layout is refused, or keeps as many figures as it claims clear of everything (seed 2)', async () => {
  let ranCount = 0;
  const property = fc.asyncProperty(layouts, async (layout) => {
    const floor = await unlessRefused(Floor.lay(layout));
    if (!floor) return;
    const world = new World(floor, buildsOf(floor.capacity));
    const { figureGapM, sceneryGapM } = watch(world, 20);
    expect(Math.min(figureGapM, sceneryGapM)).toBeGreaterThanOrEqual(0);
    world.dispose();
    floor.dispose();
    ranCount++;
  });
  await fc.assert(property, { seed: 2, numRuns: 30 });
  expect(ranCount).toBeGreaterThan(5);
});
