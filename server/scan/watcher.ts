// Watches the scan zone: finds the floor, the person, and anything about how they stand that would spoil a scan.
import { Vector3 } from 'three';
import { Backdrop } from '../../calibration/backdrop.ts';
import { Camera } from '../../calibration/camera.ts';
import { findFloor } from '../../calibration/floor.ts';
import { USUAL_ZONE } from '../../calibration/zone.ts';
import { clamp } from '../../models/math/scalar.ts';
import type { TrackedSkeleton } from '../../models/motion/kinect-skeleton.ts';
import type { Frame, Setup } from '../sensors/frame-source.ts';
import type { Prompt } from './advice.ts';
import { trackedJoint } from './guess/first-guess.ts';
import { isSeated } from './notice/seated.ts';
import { type Figure, type Room, Segmenter } from './segment.ts';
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
const CLEARANCE_RANGE_M = [0.01, 0.035] as const;
const CLEARANCE_ROUGHNESSES = 4;
const SAME_PERSON_M = 0.5;
/** Some sensors blank a band at the top or bottom of the picture. */
const BLANK_ROWS = 3;

const lessOffset = (depthMm: Uint16Array, { depthOffsetMm = 0 }: Setup): Uint16Array =>
  Math.round(depthOffsetMm) === 0
    ? depthMm
    : depthMm.map((readingMm) => readingMm && Math.max(0, readingMm - Math.round(depthOffsetMm)));

export class Watcher {
  private room?: Room;
  private readonly segmenter: Segmenter;
  private readonly backdrop: Backdrop;
  private last?: { centreM: Vector3; timeS: number };

  private readonly setup: Setup;

  constructor(setup: Setup) {
    this.setup = { ...setup, emptyRoomMm: setup.emptyRoomMm && lessOffset(setup.emptyRoomMm, setup) };
    this.segmenter = new Segmenter(setup.lens.width * setup.lens.height);
    this.backdrop = new Backdrop(setup.lens.width * setup.lens.height);
  }

  look({ depthMm: rawMm, skeletons, timeS }: Frame): Sighting | undefined {
    const { emptyRoomMm, isStills, zone } = this.setup;
    const depthMm = lessOffset(rawMm, this.setup);
    const markM = new Vector3(zone?.xM ?? USUAL_ZONE.xM, 0, zone?.zM ?? USUAL_ZONE.zM);
    if (!emptyRoomMm) this.backdrop.add(depthMm);
    if (!this.room && !depthMm.some((readingMm) => readingMm > 0)) return undefined;
    this.room ??= this.surveyRoom(emptyRoomMm ?? depthMm);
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
    const backdropMm = emptyRoomMm ?? this.backdrop.depthMm;
    const view = new View(room, depthMm, this.segmenter.labels, figure, backdropMm);
    const topM = Math.max(...figure.parts.map((part) => part.boundsM.max.y));
    return {
      view,
      centreM,
      topM,
      skeleton: own && own.spineM.distanceTo(centreM) < SAME_PERSON_M ? own.skeleton : undefined,
      speedMPerS: isStills
        ? 0
        : last
          ? Math.hypot(centreM.x - last.centreM.x, centreM.z - last.centreM.z) / (timeS - last.timeS)
          : Infinity,
      fault: faultOf(room.camera, figure, backdropMm) ?? (isSeated(view, topM) ? 'stand-up' : undefined),
    };
  }

  private surveyRoom(depthMm: Uint16Array): Room {
    const { lens, mount, emptyRoomMm, zone } = this.setup;
    if (mount)
      return {
        camera: new Camera(lens, mount),
        floorClearanceM: CLEARANCE_RANGE_M[emptyRoomMm ? 0 : 1],
        emptyMm: emptyRoomMm,
        zone,
      };
    const floor = findFloor(lens, depthMm);
    return {
      camera: new Camera(lens, floor),
      floorClearanceM: clamp((CLEARANCE_ROUGHNESSES * floor.roughnessMm) / 1000, ...CLEARANCE_RANGE_M),
      emptyMm: emptyRoomMm,
      zone,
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
  const isHeadCut = top < BLANK_ROWS || (top < 0.1 * lens.height && !hasReadings(top - BLANK_ROWS) && hasReadings(top));
  const lowestM = Math.min(...parts.map((part) => part.boundsM.min.y));
  if (isHeadCut || (lowestM > 0.1 && bottom > 0.9 * lens.height)) return 'step-back';
  if (-trunk.centreM.z > FURTHEST_M) return 'step-closer';
  return isCrowded ? 'one-person' : undefined;
}
