// The buttons under the avatar, the live mirror, and a tap that nudges it.
import { html, nothing } from 'lit-html';
import { Vector2 } from 'three';
import type { Act } from '../../../models/motion/director.ts';
import { actionChip, chip } from '../controls.ts';
import { say, t, type Words } from '../locale.ts';
import { byId, type KioskPage } from '../page.ts';
import './moves.css';

const MOVES: [Act, Words][] = [
  ['runway', { en: 'Walk', zh: '走秀' }],
  ['idle', { en: 'Stand', zh: '站立' }],
  ['squat', { en: 'Squat', zh: '下蹲' }],
  ['sit', { en: 'Sit', zh: '坐下' }],
  ['reach-up', { en: 'Reach up', zh: '举手' }],
  ['reach-forward', { en: 'Reach out', zh: '前伸' }],
  ['bend-over', { en: 'Bend', zh: '弯腰' }],
  ['twist', { en: 'Twist', zh: '转体' }],
];
const MIRROR_HINT: Words = {
  en: 'Stand on the mark, and your avatar will move as you do. Step off it to stop.',
  zh: '请站到标记处，形象会跟随您的动作。离开标记处即可结束。',
};
/** A touch that travels further is turning the view. */
const TAP_WITHIN_PX = 10;

function nudgeOnTap({ room }: KioskPage): void {
  const canvas = byId('stage');
  const down = new Vector2();
  canvas.addEventListener('pointerdown', ({ offsetX, offsetY }) => down.set(offsetX, offsetY));
  canvas.addEventListener('pointerup', ({ offsetX: x, offsetY: y }) => {
    if (down.distanceTo(new Vector2(x, y)) > TAP_WITHIN_PX) return;
    room.nudge(new Vector2((2 * x) / canvas.clientWidth - 1, 1 - (2 * y) / canvas.clientHeight));
  });
}

export function addMoves(page: KioskPage): void {
  const { room } = page;
  // Not every sensor tracks skeletons.
  let hasSkeletons = false;
  page.on('skeleton', (skeleton) => {
    if (!skeleton) return;
    room.director?.see(skeleton, skeleton.mount);
    if (hasSkeletons) return;
    hasSkeletons = true;
    page.update();
  });
  room.onAct = () => {
    const isMirror = room.director?.act === 'mirror';
    // A hand that is being mirrored must not press things.
    page.holdHand(isMirror);
    if (isMirror) page.notify(MIRROR_HINT);
    else if (page.notice === say(MIRROR_HINT)) page.notify();
    else page.update();
  };
  nudgeOnTap(page);

  page.addStageControls(() => {
    const act = room.director?.act;
    const toggleMirror = (): void => room.play(act === 'mirror' ? 'idle' : 'mirror');
    return html`<div class="moves" role="group" aria-label=${t('Moves', '动作')}>
      ${MOVES.map(([move, words]) => chip(say(words), move === act, () => room.play(move)))}
      ${actionChip(t('Nudge', '轻推'), () => room.nudge())}
      ${hasSkeletons && !page.state.isReplay ? chip(t('Mirror me', '跟我动'), act === 'mirror', toggleMirror) : nothing}
    </div>`;
  });
}
