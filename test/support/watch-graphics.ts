/**
 * Run it in a page before its scripts. It counts live WebGL objects and the draw calls of the busiest frame.
 * Frames come twice a second and no pixel is filled, since drawing in software would take the whole processor.
 */
export const WATCH_GRAPHICS = `
  window.graphics = { objects: 0, calls: 0, mostCalls: 0 };
  const { prototype } = WebGL2RenderingContext;
  const count = (method, step) => {
    const original = prototype[method];
    prototype[method] = function (...args) {
      if (args[0] !== null) graphics.objects += step;
      return original.apply(this, args);
    };
  };
  for (const kind of ['Buffer', 'Texture', 'Program', 'VertexArray', 'Framebuffer', 'Renderbuffer']) {
    count('create' + kind, 1);
    count('delete' + kind, -1);
  }
  for (const kind of ['Arrays', 'Elements', 'ArraysInstanced', 'ElementsInstanced'])
    prototype['draw' + kind] = () => void graphics.calls++;

  const waiting = new Map();
  let lastId = 0;
  window.requestAnimationFrame = (draw) => (waiting.set(++lastId, draw), lastId);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.drawFrame = () => {
    graphics.calls = 0;
    for (const [id, draw] of [...waiting]) if (waiting.delete(id)) draw(performance.now());
    graphics.mostCalls = Math.max(graphics.mostCalls, graphics.calls);
  };
  setInterval(drawFrame, 500);
`;
