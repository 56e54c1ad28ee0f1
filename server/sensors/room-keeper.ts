// Keeps a live sensor's calibration true: follows its drift, notices a knock, and surveys the room again by itself.
import { EventEmitter } from 'node:events';
import { Backdrop } from '../../calibration/backdrop.ts';
import { type Calibration, calibrate, type Survey } from '../../calibration/calibration.ts';
import { Camera } from '../../calibration/camera.ts';
import { type RoomChange, RoomCheck } from '../../calibration/room-check.ts';
import { isZoneClear, USUAL_ZONE } from '../../calibration/zone.ts';
import { InputError } from '../../models/input-error.ts';
import { quantile } from '../../models/math/scalar.ts';
import type { Frame } from './frame-source.ts';
import type { SensorIdentity } from './live/live-sensor.ts';

const CHECK_EVERY_S = 0.5;
/** A change counts once this many checks in a row have seen it. */
const CHECKS_IN_A_ROW = 4;
/** Scanning stops beyond `moved`. Beyond `nudged`, the room is surveyed again the next time that it is empty. */
const LIMITS = {
  moved: { turnDeg: 0.3, shiftMm: 20, driftMm: 40, agreement: 0.4 },
  nudged: { turnDeg: 0.1, shiftMm: 6, driftMm: 30, agreement: 0.7 },
};
/** On real frames, a person in view makes the room seem to drift by up to 5 mm. */
const LEAST_DRIFT_MM = { empty: 1, occupied: 6 };
const SURVEY_FRAMES = 8;
/** Past these the mark on the floor is no longer where the zone is, which only a person can put right. */
const CORRECTABLE = { tiltDeg: 3, heightM: 0.05 };

const exceeds = (change: RoomChange, limit: RoomChange): boolean =>
  change.turnDeg > limit.turnDeg ||
  change.shiftMm > limit.shiftMm ||
  Math.abs(change.driftMm) > limit.driftMm ||
  change.agreement < limit.agreement;

export class RoomKeeper extends EventEmitter<{ change: []; surveyed: [Calibration] }> {
  calibration?: Calibration;
  /** Since the calibration, in whole millimetres. */
  driftMm = 0;
  hasMoved = false;
  latest?: RoomChange;
  private room?: { check: RoomCheck; camera: Camera };
  private recent: RoomChange[] = [];
  private survey?: { backdrop: Backdrop; count: number };
  private checkedS = -Infinity;

  use(calibration: Calibration | undefined): void {
    this.calibration = calibration;
    this.room = calibration && {
      check: new RoomCheck(calibration.lens, calibration.emptyRoomMm),
      camera: new Camera(calibration.lens, calibration.mount),
    };
    [this.driftMm, this.hasMoved, this.recent, this.survey, this.latest] = [0, false, [], undefined, undefined];
    this.emit('change');
  }

  /** The measured bias as it is now, with the drift since. */
  get depthOffsetMm(): number | undefined {
    const measuredMm = this.calibration?.depthOffsetMm;
    return this.driftMm === 0 ? measuredMm : (measuredMm ?? 0) + this.driftMm;
  }

  /** `maySurvey` is false while staff are at work in the room. */
  add({ timeS, depthMm, skeletons }: Frame, identity: SensorIdentity, maySurvey: boolean): void {
    if (timeS - this.checkedS < CHECK_EVERY_S) return;
    this.checkedS = timeS;
    const { room, calibration } = this;
    this.latest = room?.check.compare(depthMm);
    const isEmpty = room
      ? this.latest !== undefined && isZoneClear(room.camera, depthMm, calibration?.zone ?? USUAL_ZONE)
      : skeletons.length === 0;
    if (this.latest) this.judge(this.latest, LEAST_DRIFT_MM[isEmpty ? 'empty' : 'occupied']);
    const isDue = !calibration || this.allRecent((change) => exceeds(change, LIMITS.nudged));
    if (!(maySurvey && isDue && isEmpty)) {
      this.survey = undefined;
      return;
    }
    this.survey ??= { backdrop: new Backdrop(depthMm.length), count: 0 };
    this.survey.backdrop.add(depthMm);
    if (++this.survey.count < SURVEY_FRAMES) return;
    const { lens, isOwnLens } = calibration ?? identity;
    this.recalibrate({
      lens,
      isOwnLens,
      zone: calibration?.zone,
      depthOffsetMm: this.depthOffsetMm,
      emptyRoomMm: this.survey.backdrop.depthMm,
    });
    this.survey = undefined;
  }

  /** Takes the survey up unless it shows no clear floor, or more of a move than can be trusted. */
  recalibrate(survey: Survey): void {
    let found: Calibration;
    try {
      found = calibrate(survey);
    } catch (error) {
      if (error instanceof InputError) return;
      throw error;
    }
    const [was, is] = [this.calibration?.mount ?? found.mount, found.mount];
    if (
      found.checks.some(({ name, grade }) => grade === 'poor' && (name === 'Floor' || name === 'Empty room')) ||
      Math.hypot(is.pitchDownDeg - was.pitchDownDeg, is.rollDeg - was.rollDeg) > CORRECTABLE.tiltDeg ||
      Math.abs(is.heightM - was.heightM) > CORRECTABLE.heightM
    )
      return;
    this.use(found);
    this.emit('surveyed', found);
  }

  private allRecent(isSo: (change: RoomChange) => boolean): boolean {
    return this.recent.length === CHECKS_IN_A_ROW && this.recent.every(isSo);
  }

  private judge(change: RoomChange, leastDriftMm: number): void {
    this.recent = [...this.recent, change].slice(-CHECKS_IN_A_ROW);
    const { hasMoved: hadMoved, driftMm: formerDriftMm } = this;
    if (this.allRecent((seen) => exceeds(seen, LIMITS.moved))) this.hasMoved = true;
    else if (this.allRecent((seen) => !exceeds(seen, LIMITS.moved))) {
      this.hasMoved = false;
      const driftsMm = this.recent.map(({ driftMm }) => driftMm);
      if (driftsMm.every((driftMm) => Math.abs(driftMm - this.driftMm) > leastDriftMm))
        this.driftMm = Math.round(quantile(driftsMm, 0.5));
    }
    if (this.hasMoved !== hadMoved || this.driftMm !== formerDriftMm) this.emit('change');
  }
}
