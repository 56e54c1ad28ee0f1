// The studio's stage: the body and its overlays, drawn only when something has changed.
import { type Camera, Group, Vector2, type Vector3 } from 'three';
import type { Avatar } from '../../models/body/avatar.ts';
import type { MeasurementKey } from '../../models/body/measurements.ts';
import type { Template } from '../../models/body/template.ts';
import type { Attachment } from '../../models/looks/attachment.ts';
import { Stage } from '../stage/stage.ts';
import { bonesOf, Rods, rodsOf } from './rods.ts';
import { Skin } from './skin.ts';

export const VIEWS = { Front: 0, Side: Math.PI / 2, Back: Math.PI };
/** The frame is the same for everyone, so that a change of stature shows. */
const FRAME_M = { width: 1.8, height: 2.45, middle: 1.03 };
/** The distance at which the stage gives true sizes, once it has framed a figure of this stature. */
export const FRAMED_FROM_M = 6;
const FRAMED_STATURE_M = 2;

/** Where a point shows on `element`, which covers the stage, from its top left. */
export function pixelOf(pointM: Vector3, camera: Camera, element: HTMLElement): Vector2 {
  const { x, y } = pointM.clone().project(camera);
  return new Vector2(((1 + x) * element.clientWidth) / 2, ((1 - y) * element.clientHeight) / 2);
}

export class Viewport {
  readonly stage: Stage;
  readonly overlays = { Points: true, Tapes: false, Skeleton: false, Segments: false };
  /** The body and its overlays. */
  readonly figure = new Group();
  private skin?: Skin;
  private readonly rods = {
    girths: new Rods(0xe0662f, 0.003, false),
    lengths: new Rods(0xe0662f, 0.0015, true),
    pointed: new Rods(0xf0a028, 0.004, true),
    bones: new Rods(0x19a7c9, 0.004, true),
  };

  constructor(canvas: HTMLCanvasElement) {
    this.stage = new Stage(canvas);
    this.stage.scene.add(this.figure.add(...Object.values(this.rods).map(({ mesh }) => mesh)));
    this.lookFrom(VIEWS.Front);
  }

  lookFrom(headingRad: number): void {
    const { camera, controls } = this.stage;
    this.stage.frame(FRAMED_STATURE_M);
    controls.target.setY(FRAME_M.middle);
    camera.position.setFromSphericalCoords(FRAMED_FROM_M, Math.PI / 2, headingRad).add(controls.target);
    controls.update();
  }

  show({ body, readings }: Avatar, template: Template, eyes?: Attachment, pointed?: MeasurementKey): void {
    if (this.skin?.template !== template) {
      this.skin?.dispose();
      this.skin = new Skin(template, eyes);
      this.figure.add(this.skin.group);
    }
    const { overlays, rods } = this;
    const taped = overlays.Tapes ? Object.values(readings) : [];
    this.skin.show(body, overlays.Segments);
    rods.girths.show(taped.filter(({ sections }) => sections).flatMap(rodsOf));
    rods.lengths.show(taped.filter(({ spans }) => spans).flatMap(rodsOf));
    rods.pointed.show(pointed ? rodsOf(readings[pointed]) : []);
    rods.bones.show(overlays.Skeleton ? bonesOf(body) : []);
    this.stage.fitView(FRAME_M.width, FRAME_M.height, Infinity);
  }

  draw(): void {
    const { renderer, scene, camera } = this.stage;
    renderer.render(scene, camera);
  }
}
