// Watches the scan zone: finds the person, and anything about how they stand that would spoil a scan.
import { Vector3 } from 'three';
import { Backdrop } from '../../calibration/backdrop.ts';
import type { Camera } from '../../calibration/camera.ts';
import { withoutOffset } from '../../calibration/depth-offset.ts';
import { USUAL_ZONE } from '../../calibration/zone.ts';
import type { TrackedSkeleton } from '../../models/motion/kinect-skeleton.ts';
import type { Frame, Setup } from '../sensors/frame-source.ts';
import type { Prompt } from './advice.ts';
import { trackedJoint } from './guess/first-guess.ts';
import { isSeated } from './notice/seated.ts';
import { type Room, roomOf } from './room.ts';
import { acrossFloorM, type Figure, Segmenter } from './segment.ts';
import { View } from './view.ts';

export interface Sighting {
  view: View;
  centreM: Vector3;
  topM: number;
  skeleton?: TrackedSkeleton;
  /** Across the floor. 0 for stills, and Infinity at first sight. */
  speedMPerS: number;
  /** Set when the frame must not be measured. */
  fault?: Prompt;
}

const FURTHEST_M = 3.5;
const SAME_PERSON_M = 0.5;
/** Some sensors blank a band at the top or bottom of the picture, within this share of its height. */
const EDGE_SHARE = 0.1;
const BLANK_ROWS = 3;
const ANKLE_M = 0.1;

export class Watcher {
  private room?: Room;
  private readonly segmenter: Segmenter;
  private readonly backdrop: Backdrop;
  /** The frame in hand, without the sensor's offset. */
  private readonly depthMm: Float32Array;
  private last?: { centreM: Vector3; timeS: number };

  constructor(private readonly setup: Setup) {
    const pixelCount = setup.lens.width * setup.lens.height;
    this.segmenter = new Segmenter(pixelCount);
    this.backdrop = new Backdrop(pixelCount);
    this.depthMm = new Float32Array(pixelCount);
  }

  look({ depthMm: rawMm, skeletons, timeS }: Frame): Sighting | undefined {
    const { emptyRoomMm, depthOffsetMm, isStills, zone } = this.setup;
    const depthMm = withoutOffset(rawMm, depthOffsetMm, this.depthMm);
    const markM = new Vector3(zone?.xM ?? USUAL_ZONE.xM, 0, zone?.zM ?? USUAL_ZONE.zM);
    if (!emptyRoomMm) this.backdrop.add(depthMm);
    if (!this.room && !depthMm.some((readingMm) => readingMm > 0)) return undefined;
    this.room ??= roomOf(this.setup, depthMm);
    const { room, last } = this;
    const spines = skeletons.flatMap((skeleton) => {
      const spineM = trackedJoint(room.camera, skeleton, 'spineMid');
      return spineM ? [{ skeleton, spineM }] : [];
    });
    const nearestTo = (pointM: Vector3) =>
      spines.toSorted((a, b) => a.spineM.distanceTo(pointM) - b.spineM.distanceTo(pointM)).at(0);
    const figure = this.segmenter.findFigure(
      room,
      depthMm,
      nearestTo(last?.centreM ?? markM)?.spineM ?? last?.centreM ?? markM,
    );
    this.last = figure && { centreM: figure.trunk.centreM, timeS };
    if (!figure) return undefined;

    const { centreM } = figure.trunk;
    const own = nearestTo(centreM);
    const backdropMm = room.emptyMm ?? this.backdrop.depthMm;
    const view = new View(room, depthMm, this.segmenter.labels, figure, backdropMm);
    const topM = Math.max(...figure.parts.map((part) => part.boundsM.max.y));
    const speedMPerS = last ? acrossFloorM(centreM, last.centreM) / (timeS - last.timeS) : Infinity;
    return {
      view,
      centreM,
      topM,
      skeleton: own && own.spineM.distanceTo(centreM) < SAME_PERSON_M ? own.skeleton : undefined,
      speedMPerS: isStills ? 0 : speedMPerS,
      fault: faultOf(room.camera, figure, backdropMm) ?? (isSeated(view, topM) ? 'stand-up' : undefined),
    };
  }
}

function faultOf(
  { lens }: Camera,
  { trunk, parts, isCrowded }: Figure,
  backdropMm: ArrayLike<number>,
): Prompt | undefined {
  const hasReadings = (row: number): boolean => {
    for (let column = 0; column < lens.width; column++) if (backdropMm[row * lens.width + column] > 0) return true;
    return false;
  };
  const [top, bottom] = [Math.min(...parts.map((part) => part.top)), Math.max(...parts.map((part) => part.bottom))];
  const isUnderBlankBand = top < EDGE_SHARE * lens.height && !hasReadings(top - BLANK_ROWS) && hasReadings(top);
  const lowestM = Math.min(...parts.map((part) => part.boundsM.min.y));
  const areFeetCut = lowestM > ANKLE_M && bottom > (1 - EDGE_SHARE) * lens.height;
  if (top < BLANK_ROWS || isUnderBlankBand || areFeetCut) return 'step-back';
  if (-trunk.centreM.z > FURTHEST_M) return 'step-closer';
  return isCrowded ? 'one-person' : undefined;
}
