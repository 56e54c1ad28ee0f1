// Draws a scene on a worker's canvas, and leaves the graphics card time for the page.
import { type Material, type Mesh, PerspectiveCamera, Scene, type Texture, WebGLRenderer } from 'three';

export interface ScreenOptions {
  canvas: OffscreenCanvas;
  widthPx: number;
  heightPx: number;
  /** If it is not given, the speed of the graphics decides. */
  quality?: string;
  /** For those who ask for less motion: one picture, drawn again only when its size changes. */
  isStill: boolean;
  colours: { paper: string; accent: string };
}

export interface Show {
  /** Returns whether there is anything new to draw. */
  advance(elapsedS: number): boolean;
  /** Points the camera, for a canvas of this width over height. */
  frame(aspect: number): void;
  simplify?(): void;
}

const MOST_PIXELS = { high: 3_000_000, low: 450_000 };
/** Quality drops after so many frames running have taken this long. */
const SLOW = { frames: 12, frameMs: 55 };
/** After a frame that took longer than this, the card rests for longer than it worked. */
const REST = { afterMs: 80, share: 1.5 };
const LONGEST_GAP_S = 2;
const PICTURES_WITHIN_MS = 5000;

const sleep = (durationMs: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, durationMs));

function isSoftwareDrawn(): boolean {
  const context = new OffscreenCanvas(1, 1).getContext('webgl2', { failIfMajorPerformanceCaveat: true });
  const name = context?.getParameter(
    context.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER,
  );
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  return !context || /swiftshader|llvmpipe|basic render/i.test(name);
}

export class Screen {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(30, 1, 0.5, 80);
  isLowQuality: boolean;
  frameCount = 0;
  private readonly renderer: WebGLRenderer;
  private isResized = true;

  constructor(readonly options: ScreenOptions) {
    this.isLowQuality = options.quality ? options.quality === 'low' : isSoftwareDrawn();
    this.renderer = new WebGLRenderer({ canvas: options.canvas, antialias: !this.isLowQuality });
    this.renderer.shadowMap.enabled = !this.isLowQuality;
  }

  resize(widthPx: number, heightPx: number): void {
    if (widthPx === 0 || heightPx === 0 || (widthPx === this.options.widthPx && heightPx === this.options.heightPx))
      return;
    Object.assign(this.options, { widthPx, heightPx });
    this.isResized = true;
  }

  /** Resolves after the first frame, and goes on drawing for as long as the worker lives. */
  async play(show: Show): Promise<void> {
    // Hair is drawn from pictures, and nobody should be seen without it.
    for (let waitedMs = 0; waitedMs < PICTURES_WITHIN_MS && this.awaitsPictures(); waitedMs += 50) await sleep(50);
    show.advance(0);
    await this.draw(show);
    void this.loop(show);
  }

  private async loop(show: Show): Promise<void> {
    for (let lastMs = performance.now(), slowFrames = 0; ; ) {
      await new Promise(requestAnimationFrame);
      const startMs = performance.now();
      const hasChanged = !this.options.isStill && show.advance(Math.min(LONGEST_GAP_S, (startMs - lastMs) / 1000));
      lastMs = startMs;
      if (!hasChanged && !this.isResized) {
        await sleep(100);
        continue;
      }
      await this.draw(show);
      const tookMs = performance.now() - startMs;
      slowFrames = tookMs > SLOW.frameMs ? slowFrames + 1 : 0;
      if (slowFrames === SLOW.frames && !this.isLowQuality && !this.options.quality) {
        this.isLowQuality = this.isResized = true;
        show.simplify?.();
      }
      if (tookMs > REST.afterMs) await sleep(REST.share * tookMs);
    }
  }

  /** It waits until the card has finished, so that work never queues up there. */
  private async draw(show: Show): Promise<void> {
    if (this.isResized) {
      const { widthPx, heightPx } = this.options;
      const scale = Math.min(1, Math.sqrt(MOST_PIXELS[this.isLowQuality ? 'low' : 'high'] / (widthPx * heightPx)));
      this.renderer.setSize(Math.round(scale * widthPx), Math.round(scale * heightPx), false);
      this.camera.aspect = widthPx / heightPx;
      show.frame(this.camera.aspect);
      this.camera.updateProjectionMatrix();
      this.isResized = false;
    }
    this.renderer.render(this.scene, this.camera);
    this.frameCount++;
    const context = this.renderer.getContext() as WebGL2RenderingContext;
    const fence = context.fenceSync(context.SYNC_GPU_COMMANDS_COMPLETE, 0);
    context.flush();
    while (fence && context.clientWaitSync(fence, 0, 0) === context.TIMEOUT_EXPIRED) await sleep(2);
    context.deleteSync(fence);
  }

  private awaitsPictures(): boolean {
    return this.scene
      .getObjectsByProperty('isMesh', true)
      .some((mesh) => ((mesh as Mesh).material as Material & { map?: Texture }).map?.image === null);
  }
}
