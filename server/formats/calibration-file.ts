import { z } from 'zod';
import { validate } from '../../models/validate.ts';
import { mountSchema, placementShape } from '../recording/schemas.ts';
import type { Placement } from '../sensors/frame-source.ts';
import { readJson } from './json-file.ts';

export const CALIBRATION_VERSION = 1;

const fileSchema = mountSchema.extend({
  ...placementShape,
  formatVersion: z.int().max(CALIBRATION_VERSION, 'needs a newer fitkiosk').optional(),
});

export async function readCalibration(path: string): Promise<Placement> {
  const { formatVersion: _, zone, depthOffsetMm, ...mount } = validate(fileSchema, await readJson(path), path);
  return { mount, zone, depthOffsetMm };
}
