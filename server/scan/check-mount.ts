// A calibration from before the sensor was knocked would put its whole error into every height.
import { Vector3 } from 'three';
import { Camera, type Mount } from '../../calibration/camera.ts';
import { USUAL_ZONE } from '../../calibration/zone.ts';
import { InputError } from '../../models/input-error.ts';
import { surveyFloor } from '../recording/survey-floor.ts';
import type { FrameSource } from '../sensors/frame-source.ts';

/** Real floors, fitted from a few frames, wander by nearly this much. */
const FLOOR_AGREES_WITHIN_MM = 20;

const describeMount = ({ heightM, pitchDownDeg }: Mount): string =>
  `${heightM.toFixed(2)} m high and ${pitchDownDeg.toFixed(1)}° down`;

/** A recording that shows no floor cannot contradict its calibration. */
export async function checkMount(source: FrameSource, mount: Mount): Promise<void> {
  const floor = await surveyFloor(source).catch((error) => {
    if (!(error instanceof InputError)) throw error;
  });
  if (!floor) return;
  const { lens, zone: { xM, zM } = USUAL_ZONE } = source.setup;
  const markM = new Camera(lens, floor).toKinectSpace(new Vector3(xM, 0, zM));
  const offMm = Math.abs(1000 * new Camera(lens, mount).fromKinectSpace(markM).y);
  if (offMm > FLOOR_AGREES_WITHIN_MM)
    throw new InputError(
      `The calibration puts the floor ${offMm.toFixed(0)} mm from where this recording shows it. It has the sensor ${describeMount(mount)}, but the floor says ${describeMount(floor)}. Calibrate again, or leave the calibration out.`,
    );
}
