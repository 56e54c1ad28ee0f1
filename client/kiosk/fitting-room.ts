// The avatar's stage: everything in three dimensions that a shopper sees of themselves.
import { Vector3 } from 'three';
import type { MeasurementKey } from '../../models/body/measurements.ts';
import type { ShownAvatar } from '../../models/body/packed-avatar.ts';
import { firstAppearance } from '../../models/looks/appearance.ts';
import type { Looks } from '../../models/looks/attachment.ts';
import { type MotionName, motionNamed } from '../../models/motion/library.ts';
import type { Motion } from '../../models/motion/motion.ts';
import type { TryOn } from '../stage/cloth/try-on.ts';
import { Wardrobe } from '../stage/cloth/wardrobe.ts';
import { dress, loadLooks } from '../stage/dress.ts';
import { Figure } from '../stage/figure.ts';
import { Stage } from '../stage/stage.ts';
import { drawTapes } from '../stage/tapes.ts';

type FigureListener = (figures: Figure[], avatar?: ShownAvatar) => void;

const PAIR_GAP_M = 1.1;

export class FittingRoom {
  readonly stage: Stage;
  /** One figure, or two that are being compared. */
  figures: Figure[] = [];
  private readonly looks = loadLooks();
  private readonly listeners: FigureListener[] = [];
  readonly tryOn: TryOn = new Wardrobe(this);
  private shown?: { avatar: ShownAvatar; looks?: Looks; motion?: Motion };

  constructor(canvas: HTMLCanvasElement) {
    this.stage = new Stage(canvas);
  }

  async show(avatar: ShownAvatar): Promise<void> {
    this.clear();
    const shown: FittingRoom['shown'] = { avatar };
    this.shown = shown;
    shown.looks = await this.looks;
    if (this.shown !== shown) return;
    const statureM = avatar.measurements.stature.valueMm / 1000;
    this.stage.frame(statureM);
    this.play('walk');
    this.compare(false);
    let timeS = 0;
    this.stage.play((_, elapsedS) => {
      timeS += elapsedS;
      const pose = (shown.motion as Motion).poseAt(timeS);
      for (const figure of this.figures) figure.follower ? figure.follower(pose, elapsedS) : figure.pose(pose);
      this.stage.follow(new Vector3().fromArray(this.figures[0].drawnPose.rootShiftM).setY(statureM / 2), 0, elapsedS);
    });
  }

  play(name: MotionName): void {
    if (this.shown) this.shown.motion = motionNamed(this.shown.avatar, name);
  }

  /** Shows a second figure of the same avatar beside the first, or takes it away. */
  compare(isOn: boolean): Figure[] {
    if (!this.shown?.looks) return [];
    const { avatar, looks } = this.shown;
    const count = isOn ? 2 : 1;
    if (count === this.figures.length) return this.figures;
    for (const spare of this.figures.slice(count)) spare.dispose();
    this.figures = Array.from({ length: count }, (_, index) => this.figures[index] ?? this.addFigure(avatar, looks));
    for (const [index, { group }] of this.figures.entries()) group.position.x = isOn ? (index - 0.5) * PAIR_GAP_M : 0;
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
    this.shown = undefined;
    for (const figure of gone) figure.dispose();
    this.stage.stop();
    if (gone.length > 0) for (const listener of this.listeners) listener([]);
  }

  private addFigure(avatar: ShownAvatar, looks: Looks): Figure {
    const figure = new Figure(avatar.body);
    dress(figure, avatar, looks, firstAppearance(avatar.maleShare));
    if (this.figures.length > 0) figure.pose(this.figures[0].drawnPose);
    this.stage.scene.add(figure.group);
    return figure;
  }
}
