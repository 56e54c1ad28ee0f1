// Everything under /api/operator, all behind the password. The list is open: a feature adds its own line.
import type { Router } from 'express';
import { showroomRoutes } from '../showroom/routes.ts';
import { backupRoutes } from './backup-routes.ts';
import { calibrationRoutes } from './calibration-routes.ts';
import type { OperatorContext } from './context.ts';
import { recordingRoutes } from './recording-routes.ts';
import { reportRoutes } from './report-routes.ts';
import { settingsRoutes } from './settings-routes.ts';
import { tapeCheckRoutes } from './tape-check-routes.ts';

export const ROUTES: Record<string, (context: OperatorContext) => Router> = {
  '/': reportRoutes,
  '/backup': backupRoutes,
  '/calibrations': calibrationRoutes,
  '/recordings': recordingRoutes,
  '/settings': settingsRoutes,
  '/showroom': showroomRoutes,
  '/tape-checks': tapeCheckRoutes,
};
