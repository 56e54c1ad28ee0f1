// A lit floor and a camera that orbits by touch and follows the figure, shared by every page.
import {
  DirectionalLight,
  Group,
  HemisphereLight,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { UP } from '../../models/math/axes.ts';
import { RADIANS_PER_DEGREE } from '../../models/math/scalar.ts';
import { makeFloor } from './scenery.ts';

const FIELD_OF_VIEW_DEG = 24;
/** How far round from the front the camera first stands. */
export const THREE_QUARTER_RAD = 0.4;
const FOLLOW_S = 0.3;
/** Low quality sets in when this many frames running are slower than `SLOW_FRAME_S`. */
const SLOW_FRAMES = 20;
const SLOW_FRAME_S = 1 / 22;
const LOW_QUALITY_PIXELS = 700_000;

function keyLight(): DirectionalLight {
  const key = new DirectionalLight(0xfff4e8, 2.2);
  key.position.set(1.8, 4, 3);
  key.castShadow = true;
  key.shadow.mapSize.set(2048, 2048);
  Object.assign(key.shadow, { radius: 5, normalBias: 0.025 });
  Object.assign(key.shadow.camera, { left: -1.8, right: 1.8, top: 2.3, bottom: -1.2, near: 1, far: 9 });
  return key;
}

export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW_DEG, 1, 0.3, 60);
  readonly renderer: WebGLRenderer;
  readonly controls: OrbitControls;
  /** How far the camera has come round after the figure. */
  headingRad = 0;
  private readonly askedQuality = new URLSearchParams(location.search).get('quality');
  private readonly key = keyLight();
  /** The lights and the floor's pool of light go where the figure goes. */
  private readonly lighting = new Group();
  private framedHeightM = 2;

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: this.askedQuality !== 'low', alpha: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = NeutralToneMapping;
    this.controls = Object.assign(new OrbitControls(this.camera, canvas), {
      enablePan: false,
      minDistance: 1.5,
      maxDistance: 12,
      minPolarAngle: 0.7,
      maxPolarAngle: 1.65,
    });
    const rim = new DirectionalLight(0xe6eeff, 1.4);
    rim.position.set(-3, 2, -2);
    rim.target = this.key.target;
    this.lighting.add(this.key, this.key.target, rim, makeFloor());
    this.scene.add(this.lighting, new HemisphereLight(0xffffff, 0xb9a795, 1.3));
    if (this.askedQuality === 'low') this.lowerQuality();
    new ResizeObserver(() => this.fitCanvas()).observe(canvas);
  }

  /** Places the camera to show the whole of someone this tall, standing at the origin. */
  frame(statureM: number): void {
    this.headingRad = 0;
    this.framedHeightM = 6 * statureM * Math.tan((RADIANS_PER_DEGREE * FIELD_OF_VIEW_DEG) / 2);
    this.lighting.position.set(0, 0, 0);
    this.lighting.rotation.y = 0;
    this.controls.target.set(0, 0.5 * statureM, 0);
    this.camera.position.setFromSphericalCoords(3 * statureM, 1.46, THREE_QUARTER_RAD).add(this.controls.target);
    this.controls.update();
  }

  /** Eases the camera after `targetM`, and round as `headingRad` changes, keeping the angle that the user chose. */
  follow(targetM: Vector3, headingRad: number, elapsedS: number): void {
    const share = 1 - Math.exp(-elapsedS / FOLLOW_S);
    const { target } = this.controls;
    const turnRad = 0.5 * share * (headingRad - this.headingRad);
    const offsetM = new Vector3().subVectors(this.camera.position, target).applyAxisAngle(UP, turnRad);
    this.headingRad += turnRad;
    this.camera.position.copy(target.lerp(targetM, share)).add(offsetM);
    this.lighting.position.set(targetM.x, 0, targetM.z);
    this.lighting.rotation.y = this.headingRad;
    this.controls.update();
  }

  /** Widens the view until it holds a scene of this size at the camera's target. */
  fitView(widthM: number, heightM: number, elapsedS: number): void {
    const neededM = Math.max(heightM, widthM / this.camera.aspect);
    const zoom = this.framedHeightM / neededM;
    this.camera.zoom += (zoom - this.camera.zoom) * (1 - Math.exp(-elapsedS / FOLLOW_S));
    this.camera.updateProjectionMatrix();
  }

  /** Draws every frame, after `advance`, until it is stopped. */
  play(advance: (nowS: number, elapsedS: number) => void): void {
    const { dataset } = this.renderer.domElement;
    let lastS: number | undefined;
    let slowFrames = 0;
    this.renderer.setAnimationLoop((nowMs) => {
      const elapsedS = nowMs / 1000 - (lastS ?? nowMs / 1000);
      lastS = nowMs / 1000;
      slowFrames = elapsedS > SLOW_FRAME_S ? slowFrames + 1 : 0;
      if (slowFrames === SLOW_FRAMES && this.askedQuality !== 'high') this.lowerQuality();
      advance(lastS, elapsedS);
      this.renderer.render(this.scene, this.camera);
      this.mark('drawCalls', this.renderer.info.render.calls);
      dataset.playing ??= '';
    });
  }

  stop(): void {
    this.renderer.setAnimationLoop(null);
    if ('playing' in this.renderer.domElement.dataset) this.renderer.clear();
    this.renderer.renderLists.dispose();
    for (const [name, count] of Object.entries(this.renderer.info.memory)) this.mark(name, count);
    this.mark('programs', this.renderer.info.programs?.length ?? 0);
    delete this.renderer.domElement.dataset.playing;
  }

  /** Figures on the canvas, for whoever inspects the page. */
  private mark(name: string, count: number): void {
    const { dataset } = this.renderer.domElement;
    if (dataset[name] !== String(count)) dataset[name] = String(count);
  }

  /** Fewer pixels and a coarser shadow. `?quality=low` or `high` in the address settles it; otherwise slow frames do. */
  private lowerQuality(): void {
    this.renderer.domElement.dataset.quality = 'low';
    this.key.shadow.mapSize.set(512, 512);
    this.key.shadow.radius = 2;
    this.key.shadow.map?.dispose();
    this.key.shadow.map = null;
    this.fitCanvas();
  }

  private fitCanvas(): void {
    const { clientWidth, clientHeight, dataset } = this.renderer.domElement;
    if (clientWidth === 0 || clientHeight === 0) return;
    const lowRatio = Math.min(1, Math.sqrt(LOW_QUALITY_PIXELS / (clientWidth * clientHeight)));
    this.renderer.setPixelRatio(dataset.quality === 'low' ? lowRatio : Math.min(devicePixelRatio, 2));
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
  }
}
