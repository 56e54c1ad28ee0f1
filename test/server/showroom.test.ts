import { expect, test } from 'vitest';
import { runningServer } from '../support/cli.ts';
import { consoleOf, PASSWORD, signedInKiosk } from '../support/operator.ts';

const HELLO = { name: 'hello', keys: [{ timeS: 0, right: { elbowBend: 120 } }] };
const fileOf = (...gestures) => ({ format: 'fitkiosk-gestures', version: 1, gestures });

test('the showroom and the gestures are kept, behind the password, and a refusal changes nothing', async () => {
  const { server, data, operator } = await signedInKiosk();
  const stranger = consoleOf(server.url);
  for (const call of ['GET ', 'PUT ', 'GET plan', 'GET gestures', 'POST gestures', 'DELETE gestures?name=hello']) {
    const [method, path] = call.split(' ');
    expect((await stranger.request(method, `showroom/${path}`)).status).toBe(401);
  }

  // As Notepad saves it.
  await operator.ask('POST', 'showroom/gestures', Buffer.from(`\ufeff${JSON.stringify(fileOf(HELLO))}`, 'utf16le'));
  await Promise.all(
    ['a', 'b', 'c'].map((name) => operator.ask('POST', 'showroom/gestures', fileOf({ ...HELLO, name }))),
  );
  const defaults = await operator.ask('GET', 'showroom');
  const saved = await operator.ask('PUT', 'showroom', {
    ...defaults,
    figures: 3,
    clothes: ['Jeans', 'shirt'],
    phrases: { consent: 'Hello, wave' },
  });

  const refusals = [
    ['PUT', '', { ...saved, clothes: ['kilt'] }, '“kilt”, which is not in the catalogue'],
    ['PUT', '', { ...saved, phrases: { turn: 'twirl' } }, '“twirl”'],
    ['PUT', '', { ...saved, figures: 60 }, 'not 60'],
    ['PUT', '', Buffer.from('{"figures": 3,'), 'not JSON'],
    ['PUT', '', Buffer.alloc(0), /not JSON|another kind/],
    ['PUT', '', Buffer.alloc(2 ** 20 + 1, ' '), 'too large'],
    ['POST', 'gestures', Buffer.alloc(4 * 2 ** 20 + 1, ' '), 'too large'],
    ['POST', 'gestures', fileOf({ ...HELLO, name: 'd' }, { name: 'e', keys: [] }), '“e”'],
    [
      'POST',
      'gestures',
      fileOf(...Array.from({ length: 499 }, (_, at) => ({ ...HELLO, name: `n${at}` }))),
      'at most 500',
    ],
    ['DELETE', 'gestures?name=hello', undefined, 'part of the phrase for consent'],
    ['DELETE', 'gestures?name=wave', undefined, 'no gesture of its own called “wave”'],
  ];
  for (const [method, path, body, message] of refusals)
    await expect(operator.ask(method, `showroom/${path}`, body)).rejects.toThrow(message);
  await operator.ask('DELETE', 'showroom/gestures?name=B');

  await server.kill();
  const again = consoleOf((await runningServer('--data', data)).url);
  await again.ask('POST', '/api/access/sign-in', { password: PASSWORD });
  const { figures, stock, phrases, gestures } = await again.ask('GET', 'showroom/plan');
  expect([figures, stock.map(({ style }) => style), phrases]).toEqual([
    3,
    ['shirt', 'jeans'],
    { consent: ['hello', 'wave'] },
  ]);
  expect(gestures.toSorted((a, b) => a.name.localeCompare(b.name))).toEqual(
    ['a', 'c', 'hello'].map((name) => ({ ...HELLO, name })),
  );
});
