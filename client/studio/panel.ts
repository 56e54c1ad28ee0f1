import type { TemplateResult } from 'lit-html';
import type { MeasurementKey } from '../../models/body/measurements.ts';
import type { Session } from './session.ts';
import type { Viewport } from './viewport.ts';

export interface Studio {
  session: Session;
  viewport: Viewport;
  unit: 'cm' | 'in';
  /** The measurement being pointed at or edited. Its tape stands out. */
  pointed?: MeasurementKey;
  /** Draws the page and the stage again, at the next frame. */
  refresh(): void;
}

/** One tab beside the stage. */
export interface Panel {
  title: string;
  /** The panel shows something of its own on the stage, in place of the body and its control points. */
  takesStage?: boolean;
  render(): TemplateResult | Node;
  open?(): void;
  close?(): void;
}
