import { z } from 'zod';
import type { Mount } from '../../calibration/camera.ts';
import { mountSchema } from '../recording/schemas.ts';
import { readJson, validate } from './validate.ts';

export const CALIBRATION_VERSION = 1;

const fileSchema = mountSchema.extend({
  formatVersion: z.int().max(CALIBRATION_VERSION, 'needs a newer fitkiosk').optional(),
});

export async function readCalibration(path: string): Promise<Mount> {
  const { formatVersion: _, ...mount } = validate(fileSchema, await readJson(path), path);
  return mount;
}
