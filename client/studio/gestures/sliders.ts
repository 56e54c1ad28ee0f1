// A slider for each joint of one arm. They show what the hand can do, which is not always what was asked.
import { html, nothing, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import { FINGERS } from '../../../models/body/skeleton.ts';
import { TIP_SHARE } from '../../../models/gestures/constraints.ts';
import { HAND_SHAPES } from '../../../models/gestures/hand-shapes.ts';
import { JOINT_NAMES, JOINT_RANGES_DEG, type JointName } from '../../../models/gestures/joints.ts';
import { inWords } from '../words.ts';
import { ARM_NAMES, type Draft } from './draft.ts';
import { type Edit, editChips } from './edit.ts';

const FINGER_PARTS = ['Base', 'Middle', 'Spread'] as const;

export function sliders(draft: Draft, edit: Edit): TemplateResult {
  const editChip = editChips(edit);
  const { arm } = draft;
  const other = arm === 'left' ? 'right' : 'left';
  const angles = draft.anglesOf(arm);
  const slider = (name: JointName): TemplateResult => {
    const slide = ({ target }: Event) =>
      edit(() => draft.pose(arm, { [name]: (target as HTMLInputElement).valueAsNumber }, name))();
    return html`<input type="range" aria-label=${inWords(name)} min=${JOINT_RANGES_DEG[name][0]} max=${JOINT_RANGES_DEG[name][1]}
      .value=${live(String(Math.round(angles[name])))} @input=${slide} @change=${() => draft.endRun()}><span>${Math.round(angles[name])}°</span>`;
  };
  const rows = (pattern: RegExp): TemplateResult =>
    html`<div class="joints">${JOINT_NAMES.filter((name) => pattern.test(name)).map((name) => html`<div><span>${inWords(name)}</span>${slider(name)}</div>`)}</div>`;
  return html`
    <div class="choices">
      <div class="chips" role="group" aria-label="Arm">
        ${ARM_NAMES.toReversed().map((name) => editChip(`${inWords(name)} arm`, () => Object.assign(draft, { arm: name }), { isOn: name === arm }))}
      </div>
      <div class="chips">
        ${editChip(`Copy to the ${other}`, () => draft.pose(other, angles))}
        ${draft.key?.[arm] ? editChip('Let it rest', () => draft.pose(arm)) : nothing}
      </div>
    </div>
    ${rows(/^(shoulder|elbow|wrist)/)}
    <div class="chips" role="group" aria-label="Hand shapes">
      ${Object.entries(HAND_SHAPES).map(([name, shape]) => editChip(inWords(name), () => draft.pose(arm, shape)))}
    </div>
    ${rows(/^thumb/)}
    <div class="fingers">
      <span></span>${FINGER_PARTS.map((part) => html`<small>${part}</small><span></span>`)}<small title="It follows the middle knuckle">Tip</small>
      ${FINGERS.map((finger) => html`<span>${inWords(finger)}</span>${FINGER_PARTS.map((part) => slider(`${finger}${part}`))}<span>${Math.round(TIP_SHARE * angles[`${finger}Middle`])}°</span>`)}
    </div>`;
}
