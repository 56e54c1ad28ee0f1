// The scan takes whatever the picture of the empty room shows for furniture, so a person in it hides the shopper.
import { Vector3 } from 'three';
import { withoutOffset } from '../../calibration/depth-offset.ts';
import { USUAL_ZONE, type Zone } from '../../calibration/zone.ts';
import { InputError } from '../../models/input-error.ts';
import type { Setup } from '../sensors/frame-source.ts';
import { roomOf } from './room.ts';
import { Segmenter } from './segment.ts';

/** Two bodies whose middles are closer than this overlap. */
const OVERLAP_M = 0.4;

/** A shop's mannequin is as large as a person, so a figure in the empty room is a fault only if it is in the way. */
export class EmptyRoomCheck {
  private readonly figureM?: Vector3;
  /** The frames that showed someone clear of the figure, less those that showed someone at it or behind it. */
  private clearLead = 0;
  private readonly mark: Zone;

  constructor(setup: Setup) {
    const { emptyRoomMm, depthOffsetMm, zone = USUAL_ZONE } = setup;
    this.mark = zone;
    if (!emptyRoomMm) return;
    const depthMm = withoutOffset(emptyRoomMm, depthOffsetMm);
    const room = roomOf({ ...setup, emptyRoomMm: undefined }, depthMm);
    this.figureM = new Segmenter(depthMm.length).findFigure(
      room,
      depthMm,
      new Vector3(zone.xM, 0, zone.zM),
    )?.trunk.centreM;
  }

  see({ xM, zM }: Pick<Zone, 'xM' | 'zM'>): void {
    const { figureM } = this;
    if (!figureM) return;
    const offSightLineM = Math.abs(figureM.x - (xM * figureM.z) / zM);
    this.clearLead += offSightLineM < OVERLAP_M && zM < figureM.z + OVERLAP_M ? -1 : 1;
  }

  /** Call when the frames have been seen. */
  conclude(): void {
    // With nobody seen, the figure is to blame only if it would hide someone on the mark.
    if (this.clearLead === 0) this.see(this.mark);
    if (!this.figureM || this.clearLead > 0) return;
    throw new InputError(
      `The picture of the empty room shows a person, or something as large, ${(-this.figureM.z).toFixed(1)} m from the sensor, which hides whoever stands there. Take it again with nobody in view. A depth folder can also do without empty/.`,
    );
  }
}
