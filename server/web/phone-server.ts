// The second listener, for use behind HTTPS. It has the phone page and what one code unlocks, and nothing else.
import { createServer } from 'node:http';
import type { Request, RequestHandler, Response } from 'express';
import { assetPath, packagePath } from '../paths.ts';
import { parseCode } from '../store/profile-code.ts';
import { deleteProfile, findProfile } from '../store/profiles.ts';
import { AvatarMaker } from '../visit/avatar-maker.ts';
import { recallOf } from '../visit/shopper.ts';
import type { Closer, Kiosk } from './kiosk.ts';
import { answerFaults, createApp, listen } from './listener.ts';
import { pageFiles } from './page-files.ts';
import type { PhoneProfile } from './profile-messages.ts';

type Found = NonNullable<Awaited<ReturnType<typeof findProfile>>>;

export async function servePhones({ options, store, settings, visit }: Kiosk): Promise<Closer | undefined> {
  if (!options.publicUrl) return undefined;
  // Its own thread, so that no number of phones can keep the kiosk's shopper waiting.
  const avatarMaker = new AvatarMaker();
  const unlocked =
    (answer: (found: Found, response: Response) => Promise<unknown> | unknown): RequestHandler =>
    async (request: Request, response) => {
      const code = parseCode(request.headers.authorization?.replace(/^Bearer /i, '') ?? '');
      const found = code && (await findProfile(store, code));
      if (!found) response.status(404).json({ error: 'Nothing is saved under that code.' });
      else if (request.method === 'GET' && avatarMaker.isOverloaded)
        response.status(429).set('Retry-After', '5').json({ error: 'Too many requests. Try again in a moment.' });
      else await answer(found, response);
    };
  const avatarOf = async ({ profile }: Found): Promise<Uint8Array> =>
    (await avatarMaker.shape(recallOf(profile))).packed;

  const app = createApp();
  app.get('/', (_request, response) => response.sendFile('phone.html', { root: packagePath('dist', 'pages') }));
  app.use('/app', pageFiles(packagePath('dist', 'pages', 'app')));
  app.use('/assets', pageFiles(assetPath()));
  app.get('/api/shop', (_request, response) => response.json(settings.current));
  app.get(
    '/api/profile',
    unlocked(({ profile: { measurements, shortlist }, expiresAtMs }, response) =>
      response.json({ measurements, shortlist, expiresAtMs } satisfies PhoneProfile),
    ),
  );
  app.get(
    '/api/avatar',
    unlocked(async (found, response) => response.type('application/cbor').send(await avatarOf(found))),
  );
  app.get(
    '/api/avatar.glb',
    unlocked(async (found, response) =>
      response.type('model/gltf-binary').send(await avatarMaker.toGlb(await avatarOf(found))),
    ),
  );
  app.delete(
    '/api/profile',
    unlocked(async ({ code }, response) => {
      await deleteProfile(store, code);
      visit.emit('usage', 'deleted');
      if (visit.shopper.state.saved?.code === code) visit.change({ saved: undefined });
      response.status(204).end();
    }),
  );
  app.use(answerFaults((error) => visit.emit('fault', error)));

  const http = createServer(app);
  const close = (): Promise<void> => {
    http.close().closeAllConnections();
    return avatarMaker.close();
  };
  const port = await listen(http, options.publicHost, options.publicPort, '--public-port').catch(async (error) => {
    await close();
    throw error;
  });
  console.error(`The phone page is on port ${port}. Point ${options.publicUrl} at it.`);
  return close;
}
