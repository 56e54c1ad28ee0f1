// The avatar's stage: everything in three dimensions that a shopper sees of themselves.
import { jointAt } from '../../models/body/body.ts';
import type { MeasurementKey } from '../../models/body/measurements.ts';
import type { ShownAvatar } from '../../models/body/packed-avatar.ts';
import { steppingPose } from '../../models/motion/stepping.ts';
import { dress, loadLooks } from '../stage/dress.ts';
import { Figure } from '../stage/figure.ts';
import { Stage } from '../stage/stage.ts';
import { drawTapes } from '../stage/tapes.ts';

export class FittingRoom {
  private readonly stage: Stage;
  private readonly looks = loadLooks();
  private shown?: { avatar: ShownAvatar; figure?: Figure };

  constructor(canvas: HTMLCanvasElement) {
    this.stage = new Stage(canvas);
  }

  async show(avatar: ShownAvatar): Promise<void> {
    this.clear();
    const shown: FittingRoom['shown'] = { avatar };
    this.shown = shown;
    const looks = await this.looks;
    if (this.shown !== shown) return;
    const figure = new Figure(avatar.body);
    shown.figure = figure;
    dress(figure, avatar, looks, avatar.maleShare > 0.5 ? 'short' : 'ponytail');
    this.stage.scene.add(figure.group);
    this.stage.frame(avatar.measurements.stature.valueMm / 1000);

    const legM = jointAt(avatar.body, 'l_hip').y;
    const speedMPerS = 0.9 * legM;
    const clearanceM = avatar.measurements.hipBreadth.valueMm / 2000 + 0.08 - jointAt(avatar.body, 'l_shoulder').x;
    const style = { cycleS: 1.15, armSpreadRad: Math.max(0.16, Math.atan2(clearanceM, 0.5 * legM)), stance: 0.8 };
    // The path moves with the walker, so the avatar keeps to the middle of the stage.
    this.stage.play((nowS) =>
      figure.pose(
        steppingPose(avatar.body, (timeS) => ({ xM: 0, zM: speedMPerS * (timeS - nowS), headingRad: 0 }), nowS, style),
      ),
    );
  }

  showTapes(keys: MeasurementKey[]): void {
    if (this.shown?.figure) drawTapes(this.shown.figure, this.shown.avatar, keys);
  }

  clear(): void {
    this.stage.stop();
    this.shown?.figure?.dispose();
    this.shown = undefined;
  }
}
