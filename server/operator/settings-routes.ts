import { Router } from 'express';
import type { OperatorContext } from './context.ts';

export const settingsRoutes = ({ settings }: OperatorContext): Router =>
  Router()
    .get('/', (_, response) => void response.json(settings.current))
    .patch('/', async ({ body }, response) => void response.json(await settings.update(body)));
