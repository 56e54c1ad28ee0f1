// The avatar's stage: everything in three dimensions that a shopper sees of themselves.
import { Raycaster, type Vector2, Vector3 } from 'three';
import type { MeasurementKey } from '../../models/body/measurements.ts';
import type { ShownAvatar } from '../../models/body/packed-avatar.ts';
import { firstAppearance } from '../../models/looks/appearance.ts';
import type { Looks } from '../../models/looks/attachment.ts';
import { LEFT, UP } from '../../models/math/axes.ts';
import { type Act, Director } from '../../models/motion/director.ts';
import type { LivePose } from '../../models/motion/flesh.ts';
import type { TryOn } from '../stage/cloth/try-on.ts';
import { Wardrobe } from '../stage/cloth/wardrobe.ts';
import { dress, loadLooks } from '../stage/dress.ts';
import { Figure } from '../stage/figure.ts';
import { PropStand } from '../stage/scenery.ts';
import { Stage, THREE_QUARTER_RAD } from '../stage/stage.ts';
import { drawTapes } from '../stage/tapes.ts';

type FigureListener = (figures: Figure[], avatar?: ShownAvatar) => void;

const PAIR_GAP_M = 1.1;
/** In statures: the height of the scene that the camera shows, and how far up it looks. */
const VIEWS = { usual: { height: 1.44, eye: 0.45 }, tall: { height: 1.72, eye: 0.56 } };
const NUDGE_M_PER_S = 0.6;
/** In statures: a tap this near the trunk touches it. */
const TOUCH_WITHIN = 0.16;
/** Motion waits for a figure whose clothes have kept it this long, so that it never jumps ahead. */
const LONGEST_LAG_S = 0.2;

const floorSpotOf = ({ drawnPose }: Figure): Vector3 => new Vector3().fromArray(drawnPose.rootShiftM).setY(0);

export class FittingRoom {
  readonly stage: Stage;
  /** One figure, or two that are being compared. */
  figures: Figure[] = [];
  /** Set while an avatar is on the stage. */
  director?: Director;
  /** Called when the avatar begins something else. */
  onAct?: () => void;
  private readonly stands = [new PropStand(), new PropStand()];
  private readonly looks = loadLooks();
  private readonly listeners: FigureListener[] = [];
  readonly tryOn: TryOn = new Wardrobe(this);
  private shown?: { avatar: ShownAvatar; looks?: Looks; statureM: number };

  constructor(canvas: HTMLCanvasElement) {
    this.stage = new Stage(canvas);
    this.stage.scene.add(...this.stands);
  }

  async show(avatar: ShownAvatar): Promise<void> {
    this.clear();
    const shown: FittingRoom['shown'] = { avatar, statureM: avatar.measurements.stature.valueMm / 1000 };
    this.shown = shown;
    shown.looks = await this.looks;
    if (this.shown !== shown) return;
    const director = new Director(avatar, () => this.onAct?.());
    this.director = director;
    this.stage.frame(shown.statureM);
    this.compare(false);
    this.onAct?.();
    let lag: { drawnPose?: LivePose; forS: number } = { forS: 0 };
    this.stage.play((_, elapsedS) => {
      const { drawnPose } = this.figures[0];
      lag = { drawnPose, forS: drawnPose === lag.drawnPose ? lag.forS + elapsedS : 0 };
      const stepS = lag.forS > LONGEST_LAG_S ? 0 : Math.min(elapsedS, LONGEST_LAG_S);
      const pose = director.advance(stepS);
      for (const figure of this.figures) figure.follower ? figure.follower(pose, stepS) : figure.pose(pose);
      this.film(director, shown.statureM, elapsedS);
    });
  }

  play(act: Act): void {
    this.director?.play(act);
  }

  /** Pushes the avatar from the side; or, if `tap` (from -1 to 1 across the canvas) touches it, away from the finger. */
  nudge(tap?: Vector2): void {
    if (!this.shown || !this.director) return;
    const { statureM } = this.shown;
    const push = LEFT.clone().applyAxisAngle(UP, this.stage.headingRad);
    if (tap) {
      const caster = new Raycaster();
      caster.setFromCamera(tap, this.stage.camera);
      const [onRayM, onTrunkM] = [new Vector3(), new Vector3()];
      const isTouched = this.figures.some((figure) => {
        const footM = floorSpotOf(figure).add(figure.group.position);
        const squared = caster.ray.distanceSqToSegment(footM, footM.clone().setY(0.85 * statureM), onRayM, onTrunkM);
        return squared < (TOUCH_WITHIN * statureM) ** 2;
      });
      if (!isTouched) return;
      push.subVectors(onTrunkM, onRayM).addScaledVector(caster.ray.direction, TOUCH_WITHIN).setY(0);
    }
    this.director.nudge(push.setLength(NUDGE_M_PER_S));
  }

  /** Shows a second figure of the same avatar beside the first, or takes it away. */
  compare(isOn: boolean): Figure[] {
    if (!this.shown?.looks) return [];
    const { avatar, looks } = this.shown;
    const count = isOn ? 2 : 1;
    if (count === this.figures.length) return this.figures;
    for (const spare of this.figures.slice(count)) spare.dispose();
    this.figures = Array.from({ length: count }, (_, index) => this.figures[index] ?? this.addFigure(avatar, looks));
    for (const listener of this.listeners) listener(this.figures, avatar);
    return this.figures;
  }

  /** Tells `listener` whenever figures come or go. */
  onFigures(listener: FigureListener): void {
    this.listeners.push(listener);
  }

  showTapes(keys: MeasurementKey[]): void {
    if (this.shown && this.figures.length > 0) drawTapes(this.figures[0], this.shown.avatar, keys);
  }

  clear(): void {
    const gone = this.figures;
    this.figures = [];
    this.shown = this.director = undefined;
    for (const stand of this.stands) stand.show();
    for (const figure of gone) figure.dispose();
    this.stage.stop();
    if (gone.length > 0) for (const listener of this.listeners) listener([]);
  }

  /** Follows the figures with the camera, and keeps them side by side in its view, each with its prop. */
  private film({ act, scene, frontRad }: Director, statureM: number, elapsedS: number): void {
    const { stage, figures } = this;
    const { height, eye } = VIEWS[act === 'reach-up' || act === 'mirror' ? 'tall' : 'usual'];
    // A mirror is seen square on.
    const headingRad = act === 'mirror' ? frontRad - THREE_QUARTER_RAD : frontRad;
    stage.follow(floorSpotOf(figures[0]).setY(eye * statureM), headingRad, elapsedS);
    stage.fitView(0.7 * statureM + (figures.length - 1) * PAIR_GAP_M, height * statureM, elapsedS);
    this.stands.forEach((stand, index) => {
      const group = figures.at(index)?.group;
      stand.show(group && scene.prop);
      if (!group) return;
      // Equally far from the camera, or one size would look the larger.
      group.position.set((index - (figures.length - 1) / 2) * PAIR_GAP_M, 0, 0);
      group.position.applyAxisAngle(UP, stage.headingRad + THREE_QUARTER_RAD);
      stand.position.set(scene.origin.xM, 0, scene.origin.zM).add(group.position);
      stand.rotation.y = scene.origin.headingRad;
    });
  }

  private addFigure(avatar: ShownAvatar, looks: Looks): Figure {
    const figure = new Figure(avatar.body);
    dress(figure, avatar, looks, firstAppearance(avatar.maleShare));
    if (this.figures.length > 0) figure.pose(this.figures[0].drawnPose);
    this.stage.scene.add(figure.group);
    return figure;
  }
}
