// Shows the showroom behind the kiosk's invitation, and at no other time.
import './showroom.css';
import type { Saying } from '../../models/showroom/agent.ts';
import type { ShowroomPlan } from '../../server/web/showroom-messages.ts';
import { say, type Words } from '../kiosk/locale.ts';
import { byId, type KioskPage } from '../kiosk/page.ts';
import { PROMPT_WORDS } from '../kiosk/words.ts';
import { Projector } from './projector.ts';
import { showPhrases } from './prompt-phrases.ts';
import type { Report } from './room-show.ts';

/** The first page is drawn and answers before anything of the showroom is fetched. */
const FIRST_PAGE_MS = 2500;
/** The sensor may miss someone for a moment. */
const SHOPPER_GONE_MS = 1500;
const SAYINGS: Record<Saying, Words> = {
  hello: { en: 'Hello! Let me show you how', zh: '您好！我来为您演示' },
  'arms-out': PROMPT_WORDS['arms-out'],
  turn: PROMPT_WORDS.turn,
  'your-turn': { en: 'That’s all. Now it’s your turn', zh: '就这么简单，轮到您了' },
};

function openShowroom(page: KioskPage, plan: ShowroomPlan): Projector {
  const scene = byId('scene');
  const projector = new Projector(scene);
  const [frame, caption] = [document.createElement('div'), document.createElement('p')];
  const report = ({ frameCount, acts, saying }: Report): void => {
    Object.assign(frame.dataset, { frames: frameCount, acts, saying: saying ?? '' });
    caption.textContent = saying ? say(SAYINGS[saying]) : '';
  };
  frame.id = 'showroom';
  frame.append(projector.canvas, caption);
  projector
    .showRoom(plan, matchMedia('(prefers-reduced-motion: reduce)').matches, report)
    .then(() => page.backdrop.replaceChildren(frame))
    // The invitation has its own emblem, and does well enough without.
    .catch((error: Error) => {
      projector.close();
      console.warn(`The showroom could not open. ${error.message}`);
    });
  return projector;
}

export function addShowroom(page: KioskPage): void {
  let plan: ShowroomPlan | undefined;
  let projector: Projector | undefined;
  let [shown, planCount] = ['', 0];
  let [isStale, isReady] = [true, false];
  const usePhrases = showPhrases(page);

  function update(): void {
    const isIdle = !page.absence && page.state.stage === 'invitation';
    const isMeasuring = page.state.stage === 'scanning' || page.state.stage === 'fitting';
    if (isReady && isStale && !page.absence && (isIdle || (!plan && !isMeasuring))) void refresh();
    const wanted = isIdle && plan?.figures ? `${planCount} ${page.settings.paper} ${page.settings.accent}` : '';
    if (wanted === shown) return;
    projector?.close();
    page.backdrop.replaceChildren();
    [shown, projector] = [wanted, wanted && plan ? openShowroom(page, plan) : undefined];
  }

  async function refresh(): Promise<void> {
    isStale = false;
    const fresh = await page.ask<ShowroomPlan>('showroom:plan').catch(() => plan);
    if (!fresh || JSON.stringify(fresh) === JSON.stringify(plan)) return;
    [plan, planCount] = [fresh, planCount + 1];
    usePhrases(fresh);
    update();
  }

  for (const event of ['connect', 'showroom:changed', 'shop:changed']) {
    page.socket.on(event, () => {
      isStale = true;
      update();
    });
  }
  setTimeout(() => {
    isReady = true;
    update();
  }, FIRST_PAGE_MS);
  page.on('update', update);

  let goneTimer: number | undefined;
  page.on('glance', ({ person }) => {
    if (!person || !projector) return;
    // The shopper faces the screen, so their left, which is the room's +X, is the screen's left.
    projector.work.setShopper({ xM: -person.xM, zM: -person.zM, heightM: person.topM });
    clearTimeout(goneTimer);
    goneTimer = window.setTimeout(() => projector?.work.setShopper(undefined), SHOPPER_GONE_MS);
  });
  new ResizeObserver(([{ contentRect }]) => {
    for (const side of ['width', 'height'] as const)
      page.backdrop.style.setProperty(`--scene-${side}`, `${contentRect[side]}px`);
  }).observe(byId('scene'));
}
