import { html, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import { GESTURE_LIMITS } from '../../../models/gestures/gesture.ts';
import type { Draft } from './draft.ts';
import { type Edit, editChips } from './edit.ts';

/** `playedS` is how far playing has got, which takes the marker's place meanwhile. */
export function timeline(draft: Draft, edit: Edit, playedS?: number): TemplateResult {
  const editChip = editChips(edit);
  const { keys } = draft.gesture;
  const lengthS = Math.min(GESTURE_LIMITS.durationS, Math.ceil(draft.endS + 1.01));
  const typed =
    (use: (timeS: number) => void) =>
    ({ target }: Event) =>
      edit(() => use((target as HTMLInputElement).valueAsNumber))();
  return html`<div class="timeline">
      <div class="keys">
        ${keys.map(({ timeS }) => html`<button type="button" aria-label="Key at ${timeS} s" aria-pressed=${timeS === draft.timeS} .style=${`left: ${(100 * timeS) / lengthS}%`} @click=${edit(() => draft.seek(timeS))}></button>`)}
      </div>
      <input type="range" aria-label="Time" .max=${String(lengthS)} step="0.05" .value=${live(String(playedS ?? draft.timeS))} @input=${typed((timeS) => draft.seek(timeS))}>
    </div>
    <div class="choices">
      <div class="chips">
        ${editChip('Add a key', () => draft.addKey())}
        ${editChip('Remove the key', () => draft.removeKey(), { isOff: !draft.key || keys.length === 1 })}
      </div>
      <label class="inline">${draft.key ? 'This key is at' : 'Between keys, at'}
        <input type="number" min="0" max=${GESTURE_LIMITS.durationS} step="any" ?disabled=${!draft.key} .value=${live(String(draft.timeS))} @change=${typed((timeS) => draft.moveKey(timeS))}> s
      </label>
    </div>`;
}
