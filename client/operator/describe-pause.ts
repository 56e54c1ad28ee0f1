import type { Grade, Health, Pause } from '../../server/web/operator-messages.ts';

interface Description {
  grade: Grade;
  title: string;
  advice: string;
}

const DESCRIPTIONS: Record<Pause, Description> = {
  'no-sensor': { grade: 'poor', title: 'No sensor', advice: 'Waiting for the first frame.' },
  uncalibrated: {
    grade: 'poor',
    title: 'Needs calibrating',
    advice: 'This is not the sensor that was calibrated. Calibrate it to scan again.',
  },
  moved: {
    grade: 'poor',
    title: 'Sensor moved',
    advice: 'Keep the scan zone clear for a few seconds, and a small knock is corrected. If this stays, calibrate.',
  },
  staff: { grade: 'fair', title: 'Paused for staff', advice: 'Shoppers can type their measurements, but cannot scan.' },
};

export function describePause({ pause, sensor }: Health): Description {
  if (!pause) return { grade: 'good', title: 'Ready to scan', advice: 'Shoppers can scan.' };
  return { ...DESCRIPTIONS[pause], ...(sensor.fault && { advice: sensor.fault }) };
}
