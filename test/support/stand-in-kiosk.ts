// A whole kiosk in this process, on a live sensor whose frames the caller supplies.
import { EventEmitter, on } from 'node:events';
import { RoomKeeper } from '../../server/sensors/room-keeper.ts';
import { simulate } from '../../server/sensors/simulator/simulator.ts';
import { openKiosk } from '../../server/web/kiosk.ts';

const ROOM = { fps: 10, mount: { heightM: 1.1, pitchDownDeg: 5, rollDeg: 0 }, wallM: 3.8, distanceM: 2.3, turnS: 4 };

/** The frames of a simulated person who walks in, turns once and leaves, always in the same room. */
export async function filmOf(seed: number, statureMm: number, isWanted = (_timeS: number) => true) {
  const person = { known: { stature: { valueMm: statureMm, plusMinusMm: 0, source: 'entered' } } };
  const source = simulate({ ...ROOM, seed, person });
  const frames = [];
  for await (const frame of source.frames(isWanted)) frames.push(frame);
  return { frames, setup: { ...source.setup, mount: ROOM.mount, answers: undefined } };
}

export async function openStandInKiosk(setup, data: string) {
  const sensor = new EventEmitter();
  const station = Object.assign(new EventEmitter(), {
    isLive: true,
    setup,
    keeper: new RoomKeeper(),
    async *frames() {
      for await (const [frame] of on(sensor, 'frame', { close: ['close'] })) yield frame;
    },
    close: async () => void sensor.emit('close'),
  });
  const kiosk = await openKiosk(station, { data, host: '127.0.0.1', port: 0 });
  let timeS = 0;
  /** Each frame is sent once the last has been looked at, so that none is dropped however slow the machine. */
  async function show(frames) {
    for (const frame of frames) {
      timeS += 1 / ROOM.fps;
      await new Promise((resolve) => {
        const done = () => {
          kiosk.visit.off('glance', done).off('wipe', done).off('fault', done);
          setImmediate(resolve);
        };
        kiosk.visit.on('glance', done).on('wipe', done).on('fault', done);
        sensor.emit('frame', { ...frame, timeS });
      });
    }
  }
  const emptyRoom = (count: number) => Array(count).fill({ depthMm: setup.emptyRoomMm, skeletons: [] });
  return { ...kiosk, show, emptyRoom };
}
