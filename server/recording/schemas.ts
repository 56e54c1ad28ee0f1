import { z } from 'zod';
import { CLOTHING, SHOES, WEIGHT_RANGE_KG } from '../../models/body/answers.ts';

export const LARGEST_SIDE_PX = 2048;

const side = z.int().min(64).max(LARGEST_SIDE_PX);
const focalLength = z.number().min(40, 'must be in pixels, and at least 40').max(5000);
const radial = z.number().min(-2).max(2);

export const lensSchema = z
  .object({
    width: side,
    height: side,
    fx: focalLength,
    fy: focalLength,
    cx: z.number(),
    cy: z.number(),
    k1: radial,
    k2: radial,
    k3: radial,
    mirrored: z.boolean(),
  })
  .refine(({ cx, width }) => cx > width / 4 && cx < (3 * width) / 4, {
    path: ['cx'],
    message: 'must be in pixels, near the middle of the picture',
  })
  .refine(({ cy, height }) => cy > height / 4 && cy < (3 * height) / 4, {
    path: ['cy'],
    message: 'must be in pixels, near the middle of the picture',
  });

export const mountSchema = z.object({
  heightM: z.number().min(0.3).max(3, 'must be in metres, and at most 3'),
  pitchDownDeg: z.number().min(-45).max(45),
  rollDeg: z.number().min(-45).max(45),
});

/** What a calibration adds to a lens. */
export const placementShape = {
  zone: z
    .object({ xM: z.number().min(-5).max(5), zM: z.number().min(-8).max(0), radiusM: z.number().min(0.2).max(5) })
    .optional(),
  depthOffsetMm: z.number().min(-200).max(200).optional(),
};

export const answersSchema = z.object({
  clothing: z.enum(CLOTHING).optional(),
  shoes: z.enum(SHOES).optional(),
  weightKg: z.number().min(WEIGHT_RANGE_KG[0]).max(WEIGHT_RANGE_KG[1]).optional(),
  sex: z.enum(['female', 'male']).optional(),
  frontOnly: z.boolean().optional(),
});
