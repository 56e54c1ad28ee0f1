// The showroom's worker. It makes the figures, runs their world and draws it, so none of that can hold up the page.
import { expose } from 'comlink';
import { type Gesture, gesturesNamed } from '../../models/gestures/gesture.ts';
import { Floor } from '../../models/showroom/floor.ts';
import type { ShowroomPlan } from '../../server/web/showroom-messages.ts';
import { loadLooks } from '../stage/dress.ts';
import { type Member, makeMember } from './members.ts';
import { RoomShow } from './room-show.ts';
import { Screen, type ScreenOptions } from './screen.ts';
import { SignerShow } from './signer-show.ts';

let screen: Screen | undefined;
let room: RoomShow | undefined;
let signer: SignerShow | undefined;

const work = {
  started: (): void => {},
  makeMember,

  /** Resolves when the first frame is drawn. */
  async showRoom(options: ScreenOptions, plan: ShowroomPlan, members: Member[], reports: MessagePort): Promise<void> {
    screen = new Screen(options);
    room = new RoomShow(screen, plan, await Floor.lay(plan.layout), members, await loadLooks(), (report) =>
      reports.postMessage(report),
    );
    await screen.play(room);
  },

  async showSigner(options: ScreenOptions, member: Member): Promise<void> {
    screen = new Screen(options);
    signer = new SignerShow(screen, member, await loadLooks());
    await screen.play(signer);
  },

  /** With no names, the signer rests and nothing is drawn. */
  sign: (names: string[], gestures: Gesture[]): void => signer?.sign(gesturesNamed(names, gestures)),
  resize: (widthPx: number, heightPx: number): void => screen?.resize(widthPx, heightPx),
  /** `x` and `y` run from -1 to 1 across the canvas, upward and to the right. */
  tap: (x: number, y: number): void => room?.tap(x, y),
  setShopper: (shopper: Parameters<RoomShow['world']['setShopper']>[0]): void => room?.world.setShopper(shopper),
  inspect: (index: number): void => room?.inspect(index),
};

export type ShowroomWork = typeof work;
expose(work);
