// How the figures make up their minds, unless the showroom's file says otherwise.
import type { Networks } from './hierarchy.ts';
import type { NetworkData } from './network.ts';
import { PERCEPTS, type Percepts } from './percepts.ts';

type When = Record<string, string | string[]>;

const observing = (...names: (keyof Percepts)[]): NetworkData['chance'] =>
  Object.fromEntries(names.map((name) => [name, { states: [...PERCEPTS[name]] }]));

/** A node that is `yes` or `no`, from the chance of `yes` in each case. */
const whether = (...cases: [When, number][]): NetworkData['chance'][string] => ({
  states: ['yes', 'no'],
  table: [...cases, [{}, 0] as const].map(([when, chance]) => ({
    when,
    chances: [chance, Number((1 - chance).toFixed(2))],
  })),
});

const worth = (choice: When[string], value: number, when: When = {}) => ({ when: { choice, ...when }, value });

const PASTIMES = ['browse', 'pose', 'rest'];

export const DEFAULT_NETWORKS: Networks = {
  concern: {
    chance: {
      ...observing('shopper', 'window', 'call', 'friend', 'way', 'energy', 'doing', 'whim'),
      wouldComeIn: whether(
        [{ shopper: 'waiting', window: 'near' }, 0.9],
        [{ shopper: 'waiting' }, 0.7],
        [{ shopper: 'hosted' }, 0.3],
      ),
      isForMe: whether([{ call: 'clear' }, 0.8], [{ call: ['faint', 'answered'] }, 0.5]),
      collision: whether(
        [{ way: 'blocked', choice: 'give way' }, 0.1],
        [{ choice: 'give way' }, 0],
        [{ way: 'blocked' }, 1],
        [{ way: 'bumped' }, 0.4],
        [{ way: 'oncoming' }, 0.25],
      ),
    },
    options: ['carry on', 'browse', 'pose', 'rest', 'greet', 'answer', 'give way', 'welcome'],
    utility: {
      persistence: [
        worth('carry on', -500, { doing: 'nothing' }),
        worth('carry on', 20, { doing: 'pastime' }),
        worth('carry on', 55, { doing: 'company' }),
        worth('carry on', 120, { doing: ['hosting', 'yielding'] }),
      ],
      pleasure: [
        worth('rest', 16, { energy: 'tired' }),
        worth('browse', 12, { whim: ['clothes', 'wander'] }),
        worth('pose', 12, { whim: ['mirror', 'show'] }),
        worth(PASTIMES, 5),
      ],
      friendship: [worth('greet', 50, { friend: 'waving' }), worth('greet', 30, { friend: ['near', 'far'] })],
      courtesy: [worth('answer', 80, { isForMe: 'yes' })],
      hospitality: [worth('welcome', 110, { wouldComeIn: 'yes' })],
      safety: [{ when: { collision: 'yes' }, value: -160 }],
    },
  },
  browse: {
    chance: observing('whim', 'rail'),
    options: ['look through a rail', 'stroll'],
    utility: { pleasure: [worth('look through a rail', 10, { rail: 'free', whim: 'clothes' }), worth('stroll', 4)] },
  },
  pose: {
    chance: observing('whim', 'mirror', 'step'),
    options: ['look in a mirror', 'model on the step', 'pose at the window'],
    utility: {
      pleasure: [
        worth('look in a mirror', 10, { mirror: 'free', whim: 'mirror' }),
        worth('model on the step', 8, { step: 'free' }),
        worth('pose at the window', 5),
      ],
    },
  },
  rest: {
    chance: observing('bench'),
    options: ['sit down', 'stand about'],
    utility: { comfort: [worth('sit down', 10, { bench: 'free' }), worth('stand about', 3)] },
  },
  greet: {
    chance: {
      ...observing('friend', 'energy'),
      wouldStay: whether([{ friend: 'near' }, 0.8], [{ friend: 'far' }, 0.25]),
    },
    options: ['wave', 'go and chat'],
    utility: {
      friendship: [worth('go and chat', 20, { wouldStay: 'yes' }), worth('wave', 8)],
      effort: [worth('go and chat', -10, { energy: 'tired' }), worth('go and chat', -2)],
    },
  },
  answer: {
    chance: observing('call'),
    options: ['look round', 'come over'],
    utility: { courtesy: [worth('come over', 10, { call: 'clear' }), worth('look round', 4)] },
  },
  'give way': {
    chance: observing('way'),
    options: ['step aside', 'steady oneself'],
    utility: { safety: [worth('steady oneself', 10, { way: 'bumped' }), worth('step aside', 6)] },
  },
  welcome: {
    chance: observing('shopper'),
    options: ['host', 'acknowledge'],
    utility: { hospitality: [worth('host', 10, { shopper: 'waiting' }), worth('acknowledge', 4)] },
  },
};
