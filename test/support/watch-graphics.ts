/**
 * Run it in a page before its scripts. It counts live WebGL objects and the draw calls of the busiest frame,
 * and draws only twice a second, since drawing in software would take the whole processor.
 */
export const WATCH_GRAPHICS = `
  window.graphics = { objects: 0, calls: 0, mostCalls: 0, frames: 0 };
  const { prototype } = WebGL2RenderingContext;
  const count = (method, key, step) => {
    const original = prototype[method];
    prototype[method] = function (...args) {
      if (args[0] !== null) graphics[key] += step;
      return original.apply(this, args);
    };
  };
  for (const kind of ['Buffer', 'Texture', 'Program', 'VertexArray', 'Framebuffer', 'Renderbuffer']) {
    count('create' + kind, 'objects', 1);
    count('delete' + kind, 'objects', -1);
  }
  for (const kind of ['Arrays', 'Elements', 'ArraysInstanced', 'ElementsInstanced']) count('draw' + kind, 'calls', 1);

  const waiting = new Map();
  let lastId = 0;
  window.requestAnimationFrame = (draw) => (waiting.set(++lastId, draw), lastId);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.drawFrame = () => {
    graphics.calls = 0;
    for (const [id, draw] of [...waiting]) if (waiting.delete(id)) draw(performance.now());
    graphics.mostCalls = Math.max(graphics.mostCalls, graphics.calls);
    graphics.frames++;
  };
  setInterval(drawFrame, 500);
`;
