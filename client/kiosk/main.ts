import { io, type Socket } from 'socket.io-client';
import type { MeasurementKey } from '../../models/body/measurements.ts';
import { unpackAvatar } from '../../models/body/packed-avatar.ts';
import type { PageEvents, ServerEvents } from '../../server/web/messages.ts';
import { FittingRoom } from './fitting-room.ts';
import { listMeasurements } from './measurement-list.ts';
import { drawSilhouette, drawTurnRing } from './scan-screen.ts';
import { PROMPT_WORDS, WARNING_WORDS } from './words.ts';

const FIRST_TAPES: MeasurementKey[] = [
  'chestGirth',
  'waistGirth',
  'hipGirth',
  'thighGirth',
  'calfGirth',
  'upperArmGirth',
];

const find = <Found extends Element = HTMLElement>(id: string): Found => document.querySelector(`#${id}`) as Found;
const socket: Socket<ServerEvents, PageEvents> = io({ transports: ['websocket'] });
const room = new FittingRoom(find<HTMLCanvasElement>('stage'));

socket.on('silhouette', (silhouette) => drawSilhouette(find<HTMLCanvasElement>('silhouette'), silhouette));

socket.on('state', (state) => {
  document.body.dataset.stage = state.stage;
  if (state.stage === 'shown') {
    find('warnings').textContent = state.warnings.map((warning) => WARNING_WORDS[warning]).join(' ');
    return;
  }
  room.clear();
  find('measurements').replaceChildren();
  find('prompt').textContent = PROMPT_WORDS['prompt' in state ? state.prompt : state.stage];
  if (state.stage === 'scanning') drawTurnRing(find<SVGElement>('ring'), state.sectors);
});

socket.on('avatar', async (packed) => {
  const avatar = unpackAvatar(packed);
  const tapes = new Set(FIRST_TAPES);
  listMeasurements(find('measurements'), avatar.measurements, tapes, () => room.showTapes([...tapes]));
  await room.show(avatar);
  room.showTapes([...tapes]);
});

socket.on('disconnect', () => {
  document.body.dataset.stage = 'offline';
  find('prompt').textContent = PROMPT_WORDS.offline;
});

for (const button of document.querySelectorAll('[data-again]')) {
  button.addEventListener('click', () => socket.emit('request', { kind: 'scan-again' }, () => {}));
}
