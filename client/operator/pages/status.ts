import { html } from 'lit-html';
import type { Health } from '../../../server/web/operator-messages.ts';
import { api } from '../api.ts';
import { holdKiosk, listen } from '../connection.ts';
import { liveDepth } from '../depth-view.ts';
import { describePause } from '../describe-pause.ts';
import { formatBytes, formatSigned, formatTime, inWords } from '../format.ts';
import type { Page } from '../pages.ts';
import { badge, button, card, table } from '../widgets.ts';

const LOW_DISK_BYTES = 1e9;
const MOST_EVENTS = 20;
const USB_NAMES = { scale: 'Scale', scanner: 'Barcode scanner', button: 'Button or pedal' };

function deviceRows({ sensor, pause, verdict, usb, databaseFault, freeDiskBytes }: Health): unknown[][] {
  const isDown = pause === 'no-sensor';
  const steadiness =
    sensor.turnDeg === undefined
      ? 'In use'
      : `Since then: turned ${sensor.turnDeg.toFixed(2)}°, depth drift ${formatSigned(sensor.driftMm)} mm`;
  return [
    [
      'Depth sensor',
      isDown ? badge('poor', 'Down') : badge('good', sensor.isLive ? 'Live' : 'Replay'),
      sensor.isLive && !isDown ? `${sensor.name}, ${Math.round(sensor.framesPerSecond)} frames a second` : sensor.name,
    ],
    [
      'Calibration',
      verdict ? badge(verdict, inWords(verdict)) : badge('none', 'None'),
      verdict ? steadiness : 'The floor is found afresh for each scan',
    ],
    ...Object.entries(USB_NAMES).map(([kind, name]) => {
      const device = usb.devices.find((plugged) => plugged.kind === kind);
      if (!device) return [name, badge('none', 'None'), 'Optional'];
      return [
        name,
        device.fault ? badge('poor', 'Fault') : badge('good', 'Connected'),
        [device.name, device.fault].filter(Boolean).join('. '),
      ];
    }),
    ...(usb.fault ? [['USB', badge('fair', 'Unavailable'), usb.fault]] : []),
    [
      'Database',
      databaseFault ? badge('poor', 'Fault') : badge('good', 'Working'),
      databaseFault ?? 'Saved profiles and the catalogue',
    ],
    [
      'Disk',
      freeDiskBytes < LOW_DISK_BYTES ? badge('poor', 'Nearly full') : badge('good', 'Room left'),
      `${formatBytes(freeDiskBytes)} free`,
    ],
  ];
}

export const statusPage: Page = async ({ show, signal }) => {
  const view = liveDepth(signal);
  let holding: AbortController | undefined;
  const toggleHold = (): void => {
    holding?.abort();
    holding = holding ? undefined : new AbortController();
    if (holding) holdKiosk(AbortSignal.any([signal, holding.signal]));
  };
  const draw = (health: Health): void => {
    const { grade, title, advice } = describePause(health);
    show(html`
      <p class="banner ${grade}"><strong>${title}.</strong> ${advice}</p>
      <div class="columns">
        ${card(
          'Live depth',
          html`${view}
          <p class="note">People show only as blocks unless the kiosk is paused. There is never a colour picture.</p>
          <div class="actions">${button(holding ? 'Resume the kiosk' : 'Pause the kiosk', toggleHold)}</div>`,
        )}
        ${card('Devices', table(['Part', 'State', 'Detail'], deviceRows(health)))}
      </div>
      ${card(
        'Recent events',
        table(
          ['When', 'What'],
          health.notices.slice(0, MOST_EVENTS).map(({ atMs, text }) => [formatTime(atMs), text]),
          'Nothing has happened since the kiosk started.',
        ),
      )}`);
  };
  listen('health', draw, signal);
  draw(await api('GET', 'health'));
};
