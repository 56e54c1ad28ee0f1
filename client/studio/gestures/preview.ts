// The body that shows a gesture, and the handles on its wrists.
import { html, render } from 'lit-html';
import { MeshStandardMaterial, Plane, Raycaster, Vector2, Vector3 } from 'three';
import type { Avatar } from '../../../models/body/avatar.ts';
import { jointAt } from '../../../models/body/body.ts';
import { SIDES } from '../../../models/body/skeleton.ts';
import { type Arms, Gesturer } from '../../../models/gestures/gesturer.ts';
import type { AnglesDeg } from '../../../models/gestures/joints.ts';
import { firstAppearance, SKIN_TONES } from '../../../models/looks/appearance.ts';
import type { Looks } from '../../../models/looks/attachment.ts';
import { type Physique, physiqueOf } from '../../../models/motion/physique.ts';
import { positionOf, standingPose } from '../../../models/motion/posture.ts';
import { dress } from '../../stage/dress.ts';
import { Figure } from '../../stage/figure.ts';
import type { Stage } from '../../stage/stage.ts';
import { FRAMED_FROM_M, pixelOf } from '../viewport.ts';
import { ARM_NAMES, type ArmName } from './draft.ts';

const NUDGE_M = 0.02;
const NUDGES: Record<string, [x: number, y: number, z: number]> = {
  ArrowRight: [1, 0, 0],
  ArrowLeft: [-1, 0, 0],
  ArrowUp: [0, 1, 0],
  ArrowDown: [0, -1, 0],
  PageUp: [0, 0, -1],
  PageDown: [0, 0, 1],
};

export class Preview {
  private readonly figure: Figure;
  private readonly physique: Physique;
  private readonly gesturer: Gesturer;
  private readonly handles = Object.assign(document.createElement('div'), { className: 'handles wrists' });

  /** Without `looks` it is a bare mannequin, since eyes and hair fit only our own mesh. */
  constructor(
    private readonly stage: Stage,
    readonly avatar: Avatar,
    looks: Looks | undefined,
    private readonly onDrag: (arm: ArmName, toM?: Vector3) => void,
  ) {
    this.physique = physiqueOf(avatar);
    this.gesturer = new Gesturer(this.physique);
    this.figure = new Figure(avatar.body);
    if (looks) dress(this.figure, avatar, looks, firstAppearance(avatar.maleShare));
    else
      this.figure.setPart(
        'skin',
        { ...avatar.body, rig: avatar.rig },
        new MeshStandardMaterial({ color: SKIN_TONES[0] }),
      );
    stage.scene.add(this.figure.group);
    stage.renderer.domElement.after(this.handles);
  }

  show(arms: Arms): void {
    this.figure.pose(this.gesturer.apply(standingPose(this.physique), arms));
  }

  /** Frames the upper body, or one hand. */
  look(at?: ArmName): void {
    const { camera, controls } = this.stage;
    const shoulderM = jointAt(this.avatar.body, 'l_shoulder').y;
    const offsetM = new Vector3().subVectors(camera.position, controls.target).setLength(FRAMED_FROM_M);
    controls.target.copy(at ? this.jointM(at, 'middle1') : new Vector3(0, 0.92 * shoulderM, 0));
    camera.position.copy(controls.target).add(offsetM);
    controls.update();
    this.stage.fitView(at ? 0.4 : 1.45, at ? 0.4 : 1.5, Infinity);
  }

  /** The angles, near `from`, that bring a wrist to a point in the world. */
  reach(arm: ArmName, from: AnglesDeg, toM: Vector3): AnglesDeg {
    const side = SIDES[ARM_NAMES.indexOf(arm)];
    const goalM = toM
      .clone()
      .sub(this.jointM(arm, 'shoulder'))
      .add(jointAt(this.avatar.body, `${side}_shoulder`));
    return this.gesturer.reach(side, from, goalM);
  }

  placeHandles(areShown: boolean): void {
    const { camera, renderer } = this.stage;
    const canvas = renderer.domElement;
    const handle = (arm: ArmName) => {
      const wristM = this.jointM(arm, 'wrist');
      const { x, y } = pixelOf(wristM, camera, canvas);
      const drag = ({ currentTarget, pointerId, clientX, clientY }: PointerEvent): void => {
        if (!(currentTarget as Element).hasPointerCapture(pointerId)) return;
        const { left, top, width, height } = canvas.getBoundingClientRect();
        const caster = new Raycaster();
        caster.setFromCamera(
          new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height),
          camera,
        );
        const plane = new Plane().setFromNormalAndCoplanarPoint(camera.getWorldDirection(new Vector3()), wristM);
        this.onDrag(arm, caster.ray.intersectPlane(plane, new Vector3()) ?? wristM);
      };
      const nudge = (event: KeyboardEvent): void => {
        if (!NUDGES[event.key]) return;
        event.preventDefault();
        this.onDrag(
          arm,
          new Vector3(...NUDGES[event.key])
            .applyQuaternion(camera.quaternion)
            .setLength(NUDGE_M)
            .add(this.jointM(arm, 'wrist')),
        );
      };
      return html`<button type="button" aria-label="Move the ${arm} wrist" data-label="Drag, or use the arrow keys"
        .style=${`translate: ${x}px ${y}px`}
        @pointerdown=${({ currentTarget, pointerId }: PointerEvent) => (currentTarget as Element).setPointerCapture(pointerId)}
        @pointermove=${drag} @keydown=${nudge} @pointerup=${() => this.onDrag(arm)}></button>`;
    };
    render(areShown ? ARM_NAMES.map(handle) : [], this.handles);
  }

  dispose(): void {
    this.figure.dispose();
    this.handles.remove();
  }

  private jointM(arm: ArmName, name: string): Vector3 {
    return positionOf(this.avatar.body, this.figure.drawnPose, `${SIDES[ARM_NAMES.indexOf(arm)]}_${name}`);
  }
}
