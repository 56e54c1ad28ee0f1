import { render } from 'lit-html';
import type { Settings } from '../../server/web/settings-messages.ts';
import { heading } from './controls.ts';
import { EXTENSIONS } from './extensions.ts';
import { drawPage } from './layout.ts';
import { byId, connect, KioskPage } from './page.ts';

// A long touch would open the browser's menu, which leads out of the kiosk.
window.addEventListener('contextmenu', (event) => event.preventDefault());

const socket = connect();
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
    // For staff, who would otherwise see a blank screen where the browser has no WebGL 2.
    render(heading('Out of order', 'This screen cannot start', (error as Error).message), byId('sheet'));
    throw error;
  }
});
