// From the scan mark, a hand held out moves a cursor, and holding it on a button presses that button.
import { Vector2 } from 'three';
import { pointAt } from '../../../models/math/mesh.ts';
import { KINECT_JOINTS, TRACKING, type TrackedSkeleton } from '../../../models/motion/kinect-skeleton.ts';
import { byId, type KioskPage } from '../page.ts';

/** The hand's easy reach about its shoulder covers the screen. */
const REACH_M = { width: 0.6, height: 0.5 };
const LEAST_FORWARD_M = 0.2;
const SMOOTHING_S = 0.12;
const HOLD_S = 1.3;
/** Frames that were missed do not count as holding. */
const LONGEST_STEP_S = 0.2;
/** A hand that points this share of the screen beyond its edge still holds the cursor there. */
const OVERSHOOT = 0.2;
/** After a press the hand must move this share of the screen, so that it never agrees to the next screen by itself. */
const REARM_DISTANCE = 0.05;

/** Where a hand points, from 0 to 1 across and down the screen. */
function aimOf({ jointsM, states }: TrackedSkeleton): Vector2 | undefined {
  for (const side of ['Right', 'Left'] as const) {
    const [hand, shoulder] = [KINECT_JOINTS.indexOf(`hand${side}`), KINECT_JOINTS.indexOf(`shoulder${side}`)];
    const { x, y, z } = pointAt(jointsM, hand).sub(pointAt(jointsM, shoulder));
    const aim = new Vector2(0.5 + x / REACH_M.width, 0.5 - y / REACH_M.height);
    const isHeldOut = states[hand] === TRACKING.tracked && -z > LEAST_FORWARD_M;
    const isNearScreen = [aim.x, aim.y].every((share) => share > -OVERSHOOT && share < 1 + OVERSHOOT);
    if (isHeldOut && isNearScreen) return aim.clampScalar(0.01, 0.99);
  }
  return undefined;
}

export function addHeldHand(page: KioskPage): void {
  const cursor = byId('hand');
  let hand: { at: Vector2; timeS: number; heldS: number; target?: HTMLElement | null; pressedAt?: Vector2 } | undefined;

  page.on('skeleton', (skeleton) => {
    const aim = skeleton && !page.isHandHeld && page.state.stage !== 'scanning' ? aimOf(skeleton) : undefined;
    cursor.hidden = !aim;
    if (!skeleton || !aim) {
      hand = undefined;
      return;
    }
    hand ??= { at: aim, timeS: skeleton.timeS, heldS: 0 };
    const elapsedS = Math.min(Math.abs(skeleton.timeS - hand.timeS), LONGEST_STEP_S);
    hand.timeS = skeleton.timeS;
    hand.at.lerp(aim, 1 - Math.exp(-elapsedS / SMOOTHING_S));
    if (hand.pressedAt && hand.at.distanceTo(hand.pressedAt) > REARM_DISTANCE) hand.pressedAt = undefined;

    const [x, y] = [hand.at.x * innerWidth, hand.at.y * innerHeight];
    const target = document.elementFromPoint(x, y)?.closest<HTMLElement>('button:enabled, [data-pressable]');
    if (target !== hand.target) target?.scrollIntoView({ block: 'nearest', behavior: 'smooth' });
    hand.heldS = target && target === hand.target && !hand.pressedAt ? hand.heldS + elapsedS : 0;
    hand.target = target;
    cursor.style.translate = `${x}px ${y}px`;
    cursor.style.setProperty('--held', String(hand.heldS / HOLD_S));
    if (hand.heldS < HOLD_S) return;
    hand.pressedAt = hand.at.clone();
    target?.click();
  });
}
