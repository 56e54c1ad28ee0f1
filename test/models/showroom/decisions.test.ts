import { describe, expect, test } from 'vitest';
import { Hierarchy } from '../../../models/showroom/hierarchy.ts';
import { Network } from '../../../models/showroom/network.ts';
import { mindOf } from '../../../models/showroom/world.ts';

const FORECAST = { forecast: ['sunny', 'wet'] };
const umbrella = () => ({
  chance: {
    weather: { states: ['dry', 'rain'], table: [{ chances: [0.7, 0.3] }] },
    forecast: {
      states: ['sunny', 'wet'],
      table: [
        { when: { weather: 'dry' }, chances: [0.8, 0.2] },
        { when: { weather: 'rain' }, chances: [0.25, 0.75] },
      ],
    },
  },
  options: ['take', 'leave'],
  utility: {
    comfort: [
      { when: { choice: 'leave', weather: 'dry' }, value: 100 },
      { when: { choice: 'take' }, value: 70 },
    ],
    burden: [{ when: { choice: 'take' }, value: -10 }],
  },
});
const utilitiesOf = ({ options }) =>
  options.map(({ option, expectedUtility }) => [option, Number(expectedUtility.toFixed(6))]);

describe('a network', () => {
  test('with no evidence weighs by the prior', () => {
    // leave: 0.7 × 100. take: 70 − 10.
    expect(utilitiesOf(new Network('n', umbrella(), {}).decide({}))).toEqual([
      ['leave', 70],
      ['take', 60],
    ]);
  });

  test('reasons back from its evidence by Bayes’ rule', () => {
    const network = new Network('n', umbrella(), FORECAST);
    // P(dry | wet) = 0.14 / (0.14 + 0.225), and P(dry | sunny) = 0.56 / (0.56 + 0.075).
    expect(utilitiesOf(network.decide({ forecast: 'wet' }))).toEqual([
      ['take', 60],
      ['leave', 38.356164],
    ]);
    expect(utilitiesOf(network.decide({ forecast: 'sunny' }))).toEqual([
      ['leave', 88.188976],
      ['take', 60],
    ]);
    const { parts } = network.decide({ forecast: 'wet' }).options[0];
    expect([parts.comfort, parts.burden]).toEqual([expect.closeTo(70), expect.closeTo(-10)]);
  });

  test('lets a choice change the chances', () => {
    const crossing = {
      chance: {
        hit: {
          states: ['yes', 'no'],
          table: [{ when: { choice: 'dash' }, chances: [0.1, 0.9] }, { chances: [0.01, 0.99] }],
        },
      },
      options: ['dash', 'wait'],
      utility: { harm: [{ when: { hit: 'yes' }, value: -200 }], time: [{ when: { choice: 'dash' }, value: 15 }] },
    };
    expect(utilitiesOf(new Network('n', crossing, {}).decide({}))).toEqual([
      ['wait', -2],
      ['dash', -5],
    ]);
  });

  test.each([
    [
      (data) => Object.assign(data.chance.weather.table[0], { when: { forecast: 'wet' } }),
      '“n” is cyclic: weather depends on forecast depends on weather',
    ],
    [
      (data) => Object.assign(data.utility.burden[0], { when: { wind: 'high' } }),
      'no chance node “wind”, which “burden” depends on',
    ],
    [(data) => Object.assign(data.utility.burden[0], { when: { choice: 'buy' } }), 'no state “buy” of “choice”'],
    [
      (data) => Object.assign(data.chance.weather.table[0], { chances: [0.7, 0.7] }),
      'add up to 1 in each row of “weather”',
    ],
    [
      (data) => Object.assign(data.chance.forecast, { states: ['sunny', 'foggy'] }),
      'must give “forecast” the states sunny, wet',
    ],
    [
      (data) =>
        Object.assign(
          data.chance,
          Object.fromEntries([...'abcdefghijk'].map((name) => [name, { states: ['yes', 'no'] }])),
        ),
      'more than 1024 combinations',
    ],
    [
      (data) => {
        for (const name of 'abcdefghi') data.chance[name] = { states: ['yes', 'no'] };
        for (const name of 'ab') data.utility[name] = Array(64).fill({ when: { a: 'yes' }, value: 1 });
      },
      'is too large',
    ],
  ])('is refused by name: %#', (spoil, message) => {
    const data = umbrella();
    spoil(data);
    expect(() => new Network('n', data, FORECAST)).toThrow(message);
  });
});

describe('a hierarchy', () => {
  const choosing = (...options) => ({
    chance: {},
    options,
    utility: { liking: [{ when: { choice: options.at(-1) }, value: 1 }] },
  });

  test('hands the decision down until it reaches an act', () => {
    const mind = new Hierarchy({ concern: umbrella(), take: choosing('furl', 'open') }, FORECAST, [
      'leave',
      'furl',
      'open',
    ]);
    expect(mind.decide({ forecast: 'sunny' })).toMatchObject({ act: 'leave', verdicts: [{ network: 'concern' }] });
    expect(mind.decide({ forecast: 'wet' })).toMatchObject({
      act: 'open',
      verdicts: [{ network: 'concern' }, { network: 'take' }],
    });
  });

  test('is refused by name if it is cyclic, has no top or offers what nobody can do', () => {
    expect(() => new Hierarchy({ concern: choosing('a'), a: choosing('b'), b: choosing('a') }, {}, [])).toThrow(
      '“a” is cyclic: a leads to b leads to a',
    );
    expect(() => new Hierarchy({ a: choosing('b') }, {}, ['b'])).toThrow('no network called “concern”');
    expect(() => new Hierarchy({ concern: choosing('fly') }, {}, ['walk'])).toThrow('offers “fly”');
  });
});

describe('the bundled networks', () => {
  const mind = mindOf();
  const AT_A_LOOSE_END = {
    ...{
      shopper: 'none',
      window: 'far',
      call: 'none',
      friend: 'none',
      way: 'clear',
      energy: 'fresh',
      doing: 'nothing',
    },
    ...{ whim: 'clothes', rail: 'free', mirror: 'free', bench: 'free', step: 'free' },
  };

  test.each([
    [{}, 'look through a rail'],
    [{ rail: 'taken' }, 'stroll'],
    [{ whim: 'mirror' }, 'look in a mirror'],
    [{ whim: 'show' }, 'model on the step'],
    [{ whim: 'show', step: 'taken' }, 'pose at the window'],
    [{ energy: 'tired' }, 'sit down'],
    [{ energy: 'tired', bench: 'taken' }, 'stand about'],
    [{ doing: 'pastime', energy: 'tired' }, 'carry on'],
    [{ doing: 'pastime', friend: 'near' }, 'go and chat'],
    [{ doing: 'pastime', friend: 'waving' }, 'wave'],
    [{ doing: 'pastime', call: 'faint' }, 'look round'],
    [{ doing: 'company', call: 'faint' }, 'carry on'],
    [{ doing: 'company', call: 'clear' }, 'come over'],
    [{ doing: 'pastime', way: 'oncoming' }, 'step aside'],
    [{ doing: 'pastime', way: 'bumped' }, 'steady oneself'],
    [{ doing: 'company', shopper: 'waiting', friend: 'waving', call: 'clear' }, 'host'],
    [{ doing: 'pastime', shopper: 'hosted' }, 'acknowledge'],
    [{ doing: 'hosting', shopper: 'hosted', call: 'clear', way: 'bumped' }, 'carry on'],
    [{ doing: 'hosting', way: 'blocked' }, 'step aside'],
  ])('%j: %s', (percepts, act) => {
    expect(mind.decide({ ...AT_A_LOOSE_END, ...percepts }).act).toBe(act);
  });
});
