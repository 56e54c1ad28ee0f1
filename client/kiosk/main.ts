import type { Settings } from '../../server/web/settings-messages.ts';
import { EXTENSIONS } from './extensions.ts';
import { drawPage } from './layout.ts';
import { connect, KioskPage } from './page.ts';

// A long touch would open the browser's menu, which leads out of the kiosk.
window.addEventListener('contextmenu', (event) => event.preventDefault());

const socket = connect();
// The settings come first on every connection, so the page is never drawn in another shop's colours.
socket.once('settings', (settings: Settings) => {
  // The stage reads its quality from the address, since antialiasing is fixed when its canvas is first used.
  if (settings.quality === 'low') history.replaceState(null, '', '?quality=low');
  socket.on('settings', ({ quality }: Settings) => quality !== settings.quality && location.replace(location.pathname));
  const page = new KioskPage(socket, settings);
  for (const extend of EXTENSIONS) extend(page);
  drawPage(page);
});
