// The studio's gesture editor.
import './editor.css';
import { html, nothing, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import { type Avatar, makeAvatar } from '../../../models/body/avatar.ts';
import { randomPerson } from '../../../models/body/random-person.ts';
import { BUNDLED_GESTURES } from '../../../models/gestures/bundled.ts';
import {
  GESTURE_LIMITS,
  type Gesture,
  gestureFileOf,
  gesturesNamed,
  mergeGestures,
  namesIn,
  parseGesture,
  parseGestureFile,
  plainName,
} from '../../../models/gestures/gesture.ts';
import { Phrase, TRANSITION_S } from '../../../models/gestures/phrase.ts';
import { InputError } from '../../../models/input-error.ts';
import type { Looks } from '../../../models/looks/attachment.ts';
import { loadLooks } from '../../stage/dress.ts';
import { chip, filePicker, readJson } from '../controls.ts';
import type { StagePanel } from '../lazy-panel.ts';
import type { Studio } from '../panel.ts';
import { saveFile } from '../save-file.ts';
import { blankGesture, Draft } from './draft.ts';
import { type Edit, editChips } from './edit.ts';
import { Library } from './library.ts';
import { Preview } from './preview.ts';
import { sliders } from './sliders.ts';
import { timeline } from './timeline.ts';

/** On a slow screen, playing slows down before it skips a movement. */
const LONGEST_FRAME_S = 0.2;

export function gestureEditor({ session, viewport: { stage }, refresh }: Studio): StagePanel {
  const [draft, library] = [new Draft(), new Library()];
  let looks: Looks | undefined;
  let preview: Preview | undefined;
  /** Someone drawn from the population, in place of the studio's body. */
  let stranger: Avatar | undefined;
  let playing: { phrase: Phrase; timeS: number; isDraft: boolean } | undefined;
  let [isOpen, isCloseUp, strangerCount, news] = [false, false, 0, ''];

  const edit: Edit = (change) => () => {
    [playing, news] = [undefined, ''];
    // The session tells its listeners, and one of them redraws.
    void session.attempt(async () => void (await change()));
  };

  const editChip = editChips(edit);

  function redraw(): void {
    if (!isOpen || !looks) return;
    const avatar = stranger ?? session.now.avatar;
    const isNew = preview?.avatar !== avatar;
    if (isNew) {
      preview?.dispose();
      preview = new Preview(stage, avatar, stranger || !session.now.mannequin ? looks : undefined, (arm, toM) => {
        if (!toM) return draft.endRun();
        draft.arm = arm;
        edit(() => draft.pose(arm, preview?.reach(arm, draft.anglesOf(arm), toM), 'drag'))();
      });
    }
    preview?.show(playing?.phrase.armsAt(playing.timeS) ?? draft.arms);
    if (isNew || isCloseUp) preview?.look(isCloseUp ? draft.arm : undefined);
    refresh();
  }
  session.onChange(redraw);

  function play(gestures: Gesture[], isDraft = false): void {
    const started = { phrase: new Phrase(gestures), timeS: 0, isDraft };
    playing = started;
    const frame = (lastMs: number): void =>
      void requestAnimationFrame((nowMs) => {
        if (playing !== started) return;
        started.timeS += Math.min(LONGEST_FRAME_S, (nowMs - lastMs) / 1000);
        if (started.timeS < started.phrase.durationS) frame(nowMs);
        else playing = undefined;
        redraw();
      });
    frame(performance.now());
  }

  async function keep(gestures: Gesture[]): Promise<void> {
    await library.add(gestures);
    const what = gestures.length === 1 ? `“${gestures[0].name}”` : `${gestures.length} gestures`;
    news = library.isSignedIn ? `Saved ${what} in the kiosk.` : `Kept ${what} in this page only. Sign in, or export.`;
  }

  const importFile = async (file: File): Promise<void> =>
    keep(parseGestureFile(await readJson(file, GESTURE_LIMITS.bytes), file.name));

  function save(): Promise<void> {
    if (!draft.gesture.name.trim()) throw new InputError('Give the gesture a name first.');
    return keep([parseGesture(draft.gesture)]);
  }

  const form = (content: unknown, use: (text: string) => unknown): TemplateResult => {
    const submit = (event: Event): void => {
      event.preventDefault();
      edit(() => use(((event.target as HTMLFormElement).elements[0] as HTMLInputElement).value))();
    };
    return html`<form class="inline" @submit=${submit}>${content}</form>`;
  };

  function libraryTools(): TemplateResult {
    const name = plainName(draft.gesture.name);
    const signIn = form(
      html`<input type="password" aria-label="The operator's password" placeholder="The operator's password, to use the kiosk's library" autocomplete="current-password" required><button class="chip">Sign in</button>`,
      (password) => library.signIn(password),
    );
    return html`
      <div class="chips" role="group" aria-label="Library">
        ${mergeGestures(BUNDLED_GESTURES, library.own).map((gesture) => editChip(gesture.name, () => draft.open(gesture), { isOn: gesture.name === name }))}
      </div>
      <div class="inline">
        <input aria-label="Name" placeholder="Name" maxlength="60" .value=${live(draft.gesture.name)} @input=${({ target }: Event) => edit(() => draft.rename((target as HTMLInputElement).value))()}>
        ${editChip('Save', save)}
        ${editChip('New', () => draft.open(blankGesture()))}
        ${editChip('Delete', () => library.remove(name), { isOff: !library.own.some((gesture) => gesture.name === name) })}
        ${filePicker('Import', '.json', (file) => edit(() => importFile(file))())}
        ${chip('Export', () => saveFile('gestures.json', JSON.stringify(gestureFileOf(library.own))), { isOff: library.own.length === 0 })}
      </div>
      ${library.isSignedIn ? nothing : signIn}
      <p class="note" role="status">${news}</p>`;
  }

  function viewTools(): TemplateResult {
    const showStranger = (): void => {
      stranger = makeAvatar(session.model, randomPerson(session.model.population, 1, strangerCount++));
    };
    const showOwn = (): void => {
      stranger = undefined;
    };
    const toggleCloseUp = (): void => {
      isCloseUp = !isCloseUp;
      preview?.look();
    };
    return html`<div class="choices">
      <div class="chips">
        ${playing ? editChip('Stop', () => {}) : editChip('Play', () => play([draft.gesture], true))}
        ${editChip('Step back', () => draft.undo(), { isOff: !draft.canUndo })}
      </div>
      <div class="chips" role="group" aria-label="Preview">
        ${editChip('The studio’s body', showOwn, { isOn: !stranger })}
        ${editChip('Someone else', showStranger, { isOn: stranger !== undefined })}
        ${editChip('Close-up', toggleCloseUp, { isOn: isCloseUp })}
      </div>
    </div>`;
  }

  return {
    open() {
      isOpen = true;
      edit(async () => {
        looks = await loadLooks();
        await library.sync();
      })();
    },
    close() {
      preview?.dispose();
      [isOpen, preview, playing] = [false, undefined, undefined];
    },
    render() {
      preview?.placeHandles(!playing);
      const playedS = playing?.isDraft ? playing.timeS - TRANSITION_S + draft.gesture.keys[0].timeS : undefined;
      const phrase = form(
        html`<input aria-label="Phrase" placeholder="A phrase, such as: wave, beckon, thumbs-up" required><button class="chip">Play the phrase</button>`,
        (text) => play(gesturesNamed(namesIn(text), library.own)),
      );
      return html`<div class="editor" data-playing=${playing?.timeS ?? nothing}>
        ${libraryTools()}<hr>${viewTools()}${timeline(draft, edit, playedS)}<hr>${sliders(draft, edit)}<hr>${phrase}
      </div>`;
    },
  };
}
