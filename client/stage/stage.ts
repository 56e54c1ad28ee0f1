// A lit floor and a camera that orbits by touch, shared by every page.
import {
  CircleGeometry,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  ShadowMaterial,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const FIELD_OF_VIEW_DEG = 24;

function lights(): (DirectionalLight | HemisphereLight)[] {
  const key = new DirectionalLight(0xfff4e8, 2.1);
  key.position.set(1.8, 4, 3);
  key.castShadow = true;
  key.shadow.mapSize.set(1024, 1024);
  Object.assign(key.shadow, { radius: 4, normalBias: 0.025 });
  Object.assign(key.shadow.camera, { left: -1.3, right: 1.3, top: 2.1, bottom: -0.9, near: 1, far: 9 });
  const rim = new DirectionalLight(0xe6eeff, 1.2);
  rim.position.set(-3, 2, -2);
  return [key, rim, new HemisphereLight(0xffffff, 0xb9a795, 1.35)];
}

export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW_DEG, 1, 0.3, 60);
  readonly renderer: WebGLRenderer;
  readonly controls: OrbitControls;

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = NeutralToneMapping;
    this.controls = Object.assign(new OrbitControls(this.camera, canvas), {
      enablePan: false,
      minDistance: 1.5,
      maxDistance: 9,
      minPolarAngle: 0.7,
      maxPolarAngle: 1.65,
    });
    const floor = new Mesh(new CircleGeometry(3, 24).rotateX(-Math.PI / 2), new ShadowMaterial({ opacity: 0.16 }));
    floor.receiveShadow = true;
    this.scene.add(floor, ...lights());
    new ResizeObserver(() => this.fitCanvas()).observe(canvas);
  }

  /** Places the camera to show the whole of someone this tall. */
  frame(statureM: number): void {
    this.controls.target.set(0, 0.5 * statureM, 0);
    this.camera.position.setFromSphericalCoords(3 * statureM, 1.46, 0.4).add(this.controls.target);
    this.controls.update();
  }

  /** Draws every frame, after `advance`, until it is stopped. */
  play(advance: (nowS: number) => void): void {
    let frameCount = 0;
    this.renderer.setAnimationLoop((nowMs) => {
      advance(nowMs / 1000);
      this.renderer.render(this.scene, this.camera);
      if (++frameCount === 1) this.renderer.domElement.dataset.playing = '';
    });
  }

  stop(): void {
    this.renderer.setAnimationLoop(null);
    if ('playing' in this.renderer.domElement.dataset) this.renderer.clear();
    delete this.renderer.domElement.dataset.playing;
  }

  private fitCanvas(): void {
    const { clientWidth, clientHeight } = this.renderer.domElement;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
  }
}
