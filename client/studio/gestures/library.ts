// The shop's gestures as the studio sees them. The stored ones can be neither read nor changed without the password.
import {
  GESTURE_LIMITS,
  type Gesture,
  gestureFileOf,
  mergeGestures,
  parseGestureFile,
} from '../../../models/gestures/gesture.ts';
import { InputError } from '../../../models/input-error.ts';
import { askKiosk, isSignedIn } from '../controls.ts';

const PATH = 'showroom/gestures';

export class Library {
  isSignedIn = false;
  stored: Gesture[] = [];
  /** They are in this page alone, until the operator signs in. */
  unsaved: Gesture[] = [];

  get own(): Gesture[] {
    return mergeGestures(this.stored, this.unsaved);
  }

  /** Stores whatever is unsaved, if the operator is signed in. */
  async sync(): Promise<void> {
    this.isSignedIn = await isSignedIn();
    if (!this.isSignedIn) return;
    const sent = this.unsaved;
    const file = new Blob([JSON.stringify(gestureFileOf(sent))]);
    this.use(await (sent.length > 0 ? askKiosk('POST', PATH, file) : askKiosk('GET', PATH)));
    this.unsaved = this.unsaved.filter((gesture) => !sent.includes(gesture));
  }

  async add(gestures: Gesture[]): Promise<void> {
    if (mergeGestures(this.own, gestures).length > GESTURE_LIMITS.gestures)
      throw new InputError(`The library holds at most ${GESTURE_LIMITS.gestures} gestures, so nothing was added.`);
    this.unsaved = mergeGestures(this.unsaved, gestures);
    await this.sync();
  }

  async remove(name: string): Promise<void> {
    if (this.stored.some((gesture) => gesture.name === name))
      this.use(await askKiosk('DELETE', `${PATH}?${new URLSearchParams({ name })}`));
    this.unsaved = this.unsaved.filter((gesture) => gesture.name !== name);
  }

  async signIn(password: string): Promise<void> {
    await askKiosk('POST', '/api/access/sign-in', { password });
    await this.sync();
  }

  private use(file: unknown): void {
    this.stored = parseGestureFile(file, 'The stored gesture library');
  }
}
