// What is pushed to signed-in consoles: health, and the live depth view.
import type { Setup } from '../sensors/frame-source.ts';
import type { Access } from './access.ts';
import type { OperatorContext } from './context.ts';
import { depthPainter } from './depth-picture.ts';

const PICTURE_EVERY_MS = 120;
const HEALTH_EVERY_MS = 1000;

/** Returns a function that stops it. */
export function serveConsoles({ consoles, station, health }: OperatorContext, access: Access): () => void {
  let painter: { setup: Setup; paint: ReturnType<typeof depthPainter> } | undefined;
  let shownMs = -Infinity;

  const anyoneWatches = (): boolean => {
    for (const socket of consoles.sockets.values()) if (!access.isSignedIn(socket.request.headers)) socket.disconnect();
    return consoles.sockets.size > 0;
  };
  const show = (depthMm: Uint16Array): void => {
    if (performance.now() - shownMs < PICTURE_EVERY_MS || !anyoneWatches()) return;
    shownMs = performance.now();
    const { setup } = station;
    if (painter?.setup !== setup) painter = { setup, paint: depthPainter(setup) };
    // A shopper's shape is for the kiosk's own screen alone, so people show only while staff have paused it.
    consoles.volatile.emit('picture', painter.paint(depthMm, !station.isHeld));
  };
  station.on('frame', ({ depthMm }) => show(depthMm));

  consoles.use(({ request }, next) =>
    next(access.isSignedIn(request.headers) ? undefined : Object.assign(new Error('401'), { data: { status: 401 } })),
  );
  consoles.on('connection', (socket) => {
    let release: (() => void) | undefined;
    socket.on('hold', (isHeld) => {
      const releaseEarlier = release;
      release = isHeld === true && access.isSignedIn(socket.request.headers) ? station.hold() : undefined;
      releaseEarlier?.();
      socket.emit('health', health.current);
    });
    socket.on('disconnect', () => release?.());
    socket.emit('health', health.current);
  });

  const timer = setInterval(() => {
    // A recording sends frames only while it plays.
    if (!station.isLive && station.setup.emptyRoomMm && performance.now() - shownMs > HEALTH_EVERY_MS)
      show(station.setup.emptyRoomMm);
    if (anyoneWatches()) consoles.emit('health', health.current);
  }, HEALTH_EVERY_MS);
  return () => clearInterval(timer);
}
