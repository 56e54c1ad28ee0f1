import { html, render } from 'lit-html';
import type { Settings } from '../../server/web/settings-messages.ts';
import { connect } from './connection.ts';
import { heading } from './controls.ts';
import { EXTENSIONS } from './extensions.ts';
import { drawPage } from './layout.ts';
import { byId, KioskPage } from './page.ts';

// A long touch would open the browser's menu, which leads out of the kiosk.
window.addEventListener('contextmenu', (event) => event.preventDefault());

/** For staff, who would otherwise see a blank screen: the browser has no WebGL 2, or is on another computer. */
const showFailure = ({ message }: Error): unknown =>
  render(
    html`<section class="screen">${heading('Out of order', 'This screen cannot start', message)}</section>`,
    byId('sheet'),
  );

const socket = connect();
// The socket stays active while it is only waiting for the server, and not once it has been turned away.
socket.on('connect_error', (error) => socket.active || showFailure(error));
// The settings come first on every connection, so the page is never drawn in another shop's colours.
socket.once('settings', (settings: Settings) => {
  // The stage reads its quality from the address, since antialiasing is fixed when its canvas is first used.
  if (settings.quality === 'low') history.replaceState(null, '', '?quality=low');
  socket.on('settings', ({ quality }: Settings) => quality !== settings.quality && location.replace(location.pathname));
  try {
    const page = new KioskPage(socket, settings);
    for (const extend of EXTENSIONS) extend(page);
    drawPage(page);
  } catch (error) {
    showFailure(error as Error);
    throw error;
  }
});
