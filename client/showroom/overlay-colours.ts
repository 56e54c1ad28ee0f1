// Apart from the overlay, so that the studio can draw its key without loading it.
export const OVERLAY_COLOURS = { view: '#f2c230', seen: '#0f8a43', hidden: '#d1261b', path: '#1560d4' };
