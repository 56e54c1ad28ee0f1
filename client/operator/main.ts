import { html, nothing, render } from 'lit-html';
import type { AccessState, Health } from '../../server/web/operator-messages.ts';
import { afresh } from '../design/afresh.ts';
import { api, session } from './api.ts';
import { errandsBanner } from './catalogue/errands.ts';
import { socket } from './connection.ts';
import { describePause } from './describe-pause.ts';
import { PAGES } from './pages.ts';
import { signInScreen } from './sign-in.ts';
import { badge, button, say } from './widgets.ts';

const root = document.querySelector('#console') as HTMLElement;
let leaving = new AbortController();
let health: Health | undefined;
let redraw = (): void => {};

async function signOut(): Promise<void> {
  await api('POST', '/api/access/sign-out');
  await enter();
}

function shell(current: (typeof PAGES)[number], content: unknown) {
  const { grade, title } =
    socket.connected && health ? describePause(health) : { grade: 'none' as const, title: 'Connecting' };
  // What the page shows is as it was, and would otherwise say that all is well.
  const isCutOff = !socket.connected && health !== undefined;
  return html`<div class="shell">
    <header>
      <p class="brand">fitkiosk <span class="eyebrow">Operator</span></p>
      <nav aria-label="Pages">${PAGES.map(({ id, title }) => html`<a href="#${id}" aria-current=${id === current.id ? 'page' : nothing}>${title}</a>`)}</nav>
      <div class="account">${badge(grade, title)} ${button('Sign out', signOut, 'quiet')}</div>
    </header>
    <main>
      ${isCutOff ? html`<p class="banner poor" role="alert"><strong>The kiosk does not answer.</strong> Check that it is running. This page is out of date until it is back.</p>` : nothing}
      ${errandsBanner}<h1>${current.title}</h1>
      <div class="stack" ?inert=${isCutOff}>${afresh(current.id, content)}</div>
    </main>
  </div>`;
}

/** Shows the page that the address names, or else asks for the password. */
async function enter(): Promise<void> {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const { state } = await api<{ state: AccessState }>('GET', '/api/access');
  if (signal.aborted) return;
  if (state !== 'signed-in') {
    [redraw, health] = [() => {}, undefined];
    socket.disconnect();
    render(signInScreen(state === 'needs-setup', enter), root);
    return;
  }
  socket.connect();
  const current = PAGES.find(({ id }) => location.hash === `#${id}`) ?? PAGES[0];
  const show = (content: unknown): void => {
    if (signal.aborted) return;
    redraw = () => render(shell(current, content), root);
    redraw();
  };
  show(nothing);
  const page = await current.load();
  if (!signal.aborted) await page({ show, signal });
}

const reenter = (): void => void enter().catch((error: Error) => say(error.message, 'fault'));
socket.on('health', (latest) => {
  health = latest;
  redraw();
});
// The socket stays active while it is only waiting for the server, and not once it has been turned away.
socket.on('connect_error', () => socket.active || reenter());
socket.on('disconnect', (reason) => (reason === 'io server disconnect' ? reenter() : redraw()));
session.addEventListener('signed-out', reenter);
addEventListener('hashchange', reenter);
reenter();
