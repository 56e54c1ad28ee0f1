import { bundledProducts } from '../../models/garments/sizing/product.ts';
import { quantile } from '../../models/math/scalar.ts';
import { built, type Suite } from '../support/figures.ts';
import { tiledLayout } from '../support/showroom.ts';

const { Actor, Manner } = await built('models/showroom/actor.ts');
const { castRole } = await built('models/showroom/cast.ts');
const { Floor } = await built('models/showroom/floor.ts');
const { World } = await built('models/showroom/world.ts');
const { loadBodyModel } = await built('server/load-model.ts');

const FRAME_S = 1 / 60;
const [ROUNDS, FRAMES_A_ROUND] = [15, 60];

/** Each frame senses, decides, steers and collides, and then poses all 77 joints of every figure. It draws nothing. */
async function crowdOf(manners, count, layout) {
  const floor = await Floor.lay(layout);
  const mannerOf = (index) => manners[index % manners.length];
  const world = new World(
    floor,
    Array.from({ length: count }, (_, index) => mannerOf(index).build),
  );
  while (world.nowS < 20) world.advance(1 / 15);
  const actors = world.agents.map((agent) => new Actor(agent, mannerOf(agent.index), floor));
  world.setShopper({ xM: 0, zM: 2, heightM: 1.7 });
  return () => {
    world.advance(FRAME_S);
    for (const actor of actors) actor.advance(FRAME_S, world.nowS);
  };
}

/** The mean processor time of a frame of all these crowds. */
function frameMs(crowds) {
  const before = process.cpuUsage();
  for (let frame = 0; frame < FRAMES_A_ROUND; frame++) for (const advance of crowds) advance();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / FRAMES_A_ROUND;
}

export default (async (report) => {
  const manners = [0, 1, 2, 3, 4, 5, 6, 7].map(
    (index) => new Manner(castRole(loadBodyModel(), bundledProducts(), index).avatar, index),
  );
  // All have 25 figures to each copy of the bundled room.
  const fifty = () => crowdOf(manners, 50, tiledLayout(2, 1));
  const tenRooms = await Promise.all(Array.from({ length: 10 }, fifty));
  const jobs = [[await fifty()], [await crowdOf(manners, 500, tiledLayout(4, 5))], tenRooms];
  const rounds = Array.from({ length: 3 + ROUNDS }, () => jobs.map(frameMs)).slice(3);
  const [fiftyMs, fiveHundredMs, tenRoomsMs] = jobs.map((_, at) =>
    quantile(
      rounds.map((round) => round[at]),
      0.5,
    ),
  );
  report({ name: 'showroom: a frame of 50 figures thinking and moving', value: fiftyMs, unit: 'ms', atMost: 4 });
  report({ name: 'showroom: a frame of 500', value: fiveHundredMs, unit: 'ms' });
  report({ name: 'showroom: 500 over 50', value: fiveHundredMs / fiftyMs, unit: '×', atMost: 12 });
  // Exactly ten times the work, so whatever is over 10 comes from outgrowing the processor's cache and the young heap.
  report({ name: 'showroom: ten separate rooms of 50 over one', value: tenRoomsMs / fiftyMs, unit: '×' });
}) satisfies Suite;
