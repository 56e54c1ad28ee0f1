import { expect } from 'vitest';
import { footwork } from './motion.ts';

export function expectSureFooted(subject, poses, groundAt?) {
  const measured = footwork(subject, poses, groundAt);
  expect(measured.steps, 'steps').toBeGreaterThan(0);
  expect(measured.slideMm, 'slide').toBeLessThan(5);
  expect(measured.sinkMm, 'sink').toBeLessThan(2);
  return measured;
}
