import { chip } from '../controls.ts';

/** Makes a change into an event's handler, which stops any playing, shows a refusal, and redraws. */
export type Edit = (change: () => unknown) => () => void;

/** Like `chip`, for buttons whose act is such a change. */
export const editChips =
  (edit: Edit): typeof chip =>
  (text, change, state) =>
    chip(text, edit(change), state);
