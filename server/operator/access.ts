// Who may use the console: signing in and out, and the guard on everything else.
import { randomBytes } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import express, { type Request, type RequestHandler, type Response, Router } from 'express';
import { z } from 'zod';
import { validate } from '../../models/validate.ts';
import type { AccessState } from '../web/operator-messages.ts';
import { matches, readSecret, type Secret, writeSecret } from './password.ts';

const COOKIE = 'fitkiosk-operator';
const COOKIE_PATTERN = new RegExp(`(?:^|;\\s*)${COOKIE}=(\\w+)`);
/** A console may have been left open on the shop floor, but the desk's must wait all day for shoppers' requests. */
const IDLE_MS = { usual: 15 * 60_000, atDesk: 12 * 3_600_000 };
const FREE_ATTEMPTS = 5;
const WAIT_RANGE_MS = [5000, 15 * 60_000] as const;

const typed = z.string().max(200);
const newPassword = typed.min(8, 'must have at least 8 characters');
const signInSchema = z.object({ password: typed, isAtDesk: z.boolean().default(false) });

interface Session {
  /** A session lasts only as long as the secret that opened it, known by its salt. */
  salt: string;
  usedMs: number;
  isAtDesk: boolean;
}

const isIdle = ({ usedMs, isAtDesk }: Session): boolean =>
  Date.now() - usedMs >= IDLE_MS[isAtDesk ? 'atDesk' : 'usual'];

export class Access {
  private readonly sessions = new Map<string, Session>();
  /** Counted for the whole kiosk, since a shopper and the operator may share one address. */
  private attempts = { salt: '', count: 0, lockedUntilMs: 0 };

  constructor(private readonly folder: string) {}

  isSignedIn(headers: IncomingHttpHeaders): boolean {
    const session = this.sessions.get(tokenOf(headers));
    return session !== undefined && !isIdle(session) && session.salt === readSecret(this.folder)?.salt;
  }

  readonly guard: RequestHandler = ({ headers }, response, next) => {
    const session = this.isSignedIn(headers) && this.sessions.get(tokenOf(headers));
    if (!session) return void response.status(401).json({ error: 'Sign in first.' });
    session.usedMs = Date.now();
    next();
  };

  routes(): Router {
    const router = Router().use(express.json({ limit: '4kb' }));
    router.get('/', ({ headers }, response) => {
      const hasPassword = readSecret(this.folder)?.kind === 'password';
      const state: AccessState = this.isSignedIn(headers) ? 'signed-in' : hasPassword ? 'signed-out' : 'needs-setup';
      response.json({ state });
    });
    router.post('/setup', async (request, response) => {
      const { code, password } = validate(z.object({ code: typed, password: newPassword }), request.body, 'That');
      if (await this.attempt('setup-code', code, response)) await this.setPassword(request, response, password);
    });
    router.post('/sign-in', async (request, response) => {
      const { password, isAtDesk } = validate(signInSchema, request.body, 'That');
      if (await this.attempt('password', password, response)) this.signIn(request, response, isAtDesk);
    });
    router.post('/password', this.guard, async (request, response) => {
      const { current, password } = validate(z.object({ current: typed, password: newPassword }), request.body, 'That');
      if (await this.attempt('password', current, response)) await this.setPassword(request, response, password);
    });
    router.post('/sign-out', ({ headers }, response) => {
      this.sessions.delete(tokenOf(headers));
      response.clearCookie(COOKIE).json({});
    });
    return router;
  }

  /** Answers for itself unless the text is right. */
  private async attempt(kind: Secret['kind'], text: string, response: Response): Promise<boolean> {
    const secret = readSecret(this.folder);
    if (secret && secret.salt !== this.attempts.salt) this.attempts = { salt: secret.salt, count: 0, lockedUntilMs: 0 };
    const { attempts } = this;
    const waitS = Math.ceil((attempts.lockedUntilMs - Date.now()) / 1000);
    if (waitS > 0) {
      response
        .status(429)
        .set('Retry-After', String(waitS))
        .json({ error: `Too many tries. Wait ${waitS} s.` });
      return false;
    }
    // Counted before the slow hash, so that tries sent together are limited too.
    if (++attempts.count >= FREE_ATTEMPTS)
      attempts.lockedUntilMs =
        Date.now() + Math.min(WAIT_RANGE_MS[0] * 2 ** (attempts.count - FREE_ATTEMPTS), WAIT_RANGE_MS[1]);
    if (secret?.kind === kind && (await matches(secret, text))) {
      Object.assign(attempts, { count: 0, lockedUntilMs: 0 });
      return true;
    }
    response
      .status(401)
      .json({ error: kind === 'password' ? 'That is not the password.' : 'That is not the setup code.' });
    return false;
  }

  private async setPassword(request: Request, response: Response, password: string): Promise<void> {
    await writeSecret(this.folder, 'password', password);
    this.signIn(request, response, this.sessions.get(tokenOf(request.headers))?.isAtDesk ?? false);
  }

  private signIn({ secure }: Request, response: Response, isAtDesk: boolean): void {
    for (const [token, session] of this.sessions) if (isIdle(session)) this.sessions.delete(token);
    const token = randomBytes(32).toString('hex');
    this.sessions.set(token, { salt: readSecret(this.folder)?.salt ?? '', usedMs: Date.now(), isAtDesk });
    response.cookie(COOKIE, token, { httpOnly: true, sameSite: 'strict', secure }).json({});
  }
}

const tokenOf = ({ cookie = '' }: IncomingHttpHeaders): string => cookie.match(COOKIE_PATTERN)?.[1] ?? '';
