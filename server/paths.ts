import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// The package finds itself by name, so these hold from the source, from dist/ and once installed.
const PACKAGE_FILE = createRequire(import.meta.url).resolve('fitkiosk/package.json');

export const packagePath = (...parts: string[]): string => join(dirname(PACKAGE_FILE), ...parts);
/** What the build compiles. */
export const assetPath = (...parts: string[]): string => packagePath('dist', 'assets', ...parts);
/** Workers and child processes always run the built JavaScript. `source` is a path such as `server/scan/worker.ts`. */
export const builtPath = (source: string): string => packagePath('dist', source.replace(/\.ts$/, '.js'));
