const FITS_PER_SECOND = 10;

/**
 * Picks the first frame of each tenth of a second. It goes by the frames' own times,
 * so that a replay picks the frames that the live visit did.
 */
export function cadence(): (timeS: number) => boolean {
  let lastTick = -Infinity;
  return (timeS) => {
    const tick = Math.floor(timeS * FITS_PER_SECOND + 1e-3);
    const isNew = tick !== lastTick;
    lastTick = tick;
    return isNew;
  };
}
