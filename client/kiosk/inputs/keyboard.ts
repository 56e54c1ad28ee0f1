// Scanners and pedals that pose as keyboards, and the signs of life that keep a visit open.
import type { KioskPage } from '../page.ts';

/** A scanner types faster than any hand, and ends with Enter or Tab. */
const LONGEST_GAP_MS = 80;
const SHORTEST_BARCODE = 6;
const PEDAL_KEYS = ['Enter', ' ', 'PageDown'];
const TOUCH_EVERY_MS = 500;

export function addKeyboard(page: KioskPage): void {
  let burst: { text: string; lastMs: number; restore(): void } | undefined;
  page.on('wipe', () => {
    burst = undefined;
  });

  /** A barcode's characters land in whichever field has the focus, and must be taken out again. */
  const undoFor = (field: EventTarget | null): (() => void) => {
    if (!(field instanceof HTMLInputElement)) return () => {};
    const { value } = field;
    return () => Object.assign(field, { value }).dispatchEvent(new Event('input', { bubbles: true }));
  };

  window.addEventListener('keydown', (event) => {
    const { key, target, timeStamp } = event;
    if (burst && timeStamp - burst.lastMs > LONGEST_GAP_MS) burst = undefined;
    const isInField = target instanceof HTMLInputElement;
    if (burst && burst.text.length >= SHORTEST_BARCODE && (key === 'Enter' || key === 'Tab')) {
      event.preventDefault();
      burst.restore();
      void page.request({ kind: 'barcode', text: burst.text });
      burst = undefined;
    } else if (key?.length === 1 && !event.repeat && (burst || key !== ' ')) {
      // A space within a barcode must not press the button that has the focus.
      if (key === ' ' && !isInField) event.preventDefault();
      burst = { text: (burst?.text ?? '') + key, lastMs: timeStamp, restore: burst?.restore ?? undoFor(target) };
    } else if (
      PEDAL_KEYS.includes(key) &&
      !event.repeat &&
      !(target as Element).closest('button, input, select, .panel')
    ) {
      void page.request({ kind: 'button' });
    }
  });

  let touchedMs = -Infinity;
  for (const kind of ['pointerdown', 'keydown', 'wheel', 'click']) {
    const noteTouch = ({ timeStamp }: Event): void => {
      // During the warning, only its own buttons answer: it must not vanish from under a finger.
      if (timeStamp - touchedMs < TOUCH_EVERY_MS || page.absence || page.state.leavingInS !== undefined) return;
      touchedMs = timeStamp;
      void page.request({ kind: 'touch' });
    };
    window.addEventListener(kind, noteTouch, { capture: true, passive: true });
  }
}
