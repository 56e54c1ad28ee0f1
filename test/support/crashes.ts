// Kills a real server at random moments while a shopper saves over and over, and counts what went wrong.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'libsql';
import { seededRandom } from '../../models/math/random.ts';
import { findProfile } from '../../server/store/profiles.ts';
import { openStore } from '../../server/store/store.ts';
import { spawnServer } from './cli.ts';
import { connectScreen } from './screen.ts';

const SAVES_PER_VISIT = 20;

/** Each save carries a rising number as its size, so that `acknowledged` can hold the least that a code must show. */
async function shop(screen, acknowledged: Map<string, number>, onSave: () => void) {
  for (;;) {
    await screen.type();
    for (let count = 1; count <= SAVES_PER_VISIT; count++) {
      await screen.do({ kind: 'shortlist', shortlist: [{ name: 'Shirt', size: String(count) }] }, { kind: 'save' });
      acknowledged.set(screen.state.saved.code, count);
      onSave();
    }
    await screen.do({ kind: 'finish' });
  }
}

function isSound(path: string) {
  const database = new Database(path);
  const [{ integrity_check }] = database.prepare('PRAGMA integrity_check').all();
  database.close();
  return integrity_check === 'ok';
}

export async function crashRepeatedly(data: string, killCount: number, seed: number) {
  const random = seededRandom(seed);
  const acknowledged = new Map<string, number>();
  const tally = { saves: 0, lost: 0, corrupt: 0, shownAgain: 0, restartsMs: [] as number[] };
  for (let kill = 0; kill <= killCount; kill++) {
    const startMs = performance.now();
    const server = await spawnServer('--interactive', '--data', data);
    const screen = connectScreen(server.url, { auth: { screenId: 'the same page' } });
    try {
      const { stage, cardText, saved } = await screen.until(() => true);
      tally.restartsMs.push(performance.now() - startMs);
      await screen.do({ kind: 'touch' });
      if (stage !== 'invitation' || cardText || saved || screen.all('avatar').length > 0) tally.shownAgain++;
      if (!['kiosk.db', 'shared.db'].every((name) => isSound(join(data, name)))) tally.corrupt++;
      if (kill === killCount) break;
      // Most kills are timed from the first save, since that is when the files are being written.
      const isEarly = kill % 4 === 3;
      await new Promise((resolve, reject) => {
        if (isEarly) resolve(undefined);
        shop(screen, acknowledged, () => resolve(tally.saves++)).catch(reject);
      });
      await sleep(random.between(0, 400));
    } finally {
      await server.kill();
      screen.socket.close();
    }
  }
  const store = await openStore(data);
  for (const [code, count] of acknowledged) {
    if (!(Number((await findProfile(store, code))?.profile.shortlist[0].size) >= count)) tally.lost++;
  }
  await store.close();
  return tally;
}
