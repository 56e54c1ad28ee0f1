// The built package, used by name from a project of its own.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, createLogger, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../server/paths.ts';
import { browserTest, openPage } from '../support/browser.ts';
import { scratchFolder } from '../support/cli.ts';

const USE = `
  const avatar = library.checkedAvatar(model, library.parsePerson(model.population, { height: '168 cm', hips: 1010 }));
  const mannequin = await library.readMannequin(model, await library.exportAvatar(avatar, 'glb'));
  const result = [avatar.measurements.hipGirth.valueMm, mannequin.template.body.positionsM.length / 3];`;
const RESULT = [expect.closeTo(1010, 0), expect.closeTo(13_380, -3)];

function project(files) {
  const root = scratchFolder();
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(packagePath(), join(root, 'node_modules', 'fitkiosk'), 'junction');
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
  return root;
}

test('the library runs in Node', () => {
  const root = project({
    'main.mjs': `import * as library from 'fitkiosk';
      const model = library.loadBodyModel(); ${USE}
      console.log(JSON.stringify([...result, typeof library.scanRecording, typeof library.simulate]));`,
  });
  expect(JSON.parse(execFileSync(process.execPath, [join(root, 'main.mjs')]))).toEqual([
    ...RESULT,
    'function',
    'function',
  ]);
});

test.each(['nodenext', 'bundler'])('its types hold in a strict project that resolves as %s', (moduleResolution) => {
  const module = moduleResolution === 'bundler' ? 'preserve' : 'nodenext';
  const root = project({
    'tsconfig.json': JSON.stringify({
      compilerOptions: { strict: true, noEmit: true, skipLibCheck: true, module, moduleResolution },
    }),
    'main.mts': `import { replayScan } from 'fitkiosk';
      const waistMm: number = (await replayScan('turn.mcap')).valuesMm.waistGirth;
      // @ts-expect-error
      await replayScan('turn.mcap', { clothing: 'armour' });`,
  });
  const tsc = packagePath('node_modules', 'typescript', 'bin', 'tsc');
  expect(spawnSync(process.execPath, [tsc, '-p', root], { encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
});

browserTest('the library bundles with no warning, and runs in a browser', async () => {
  const root = project({
    'index.html': '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>',
    'main.js': `import * as library from 'fitkiosk';
      import url from 'fitkiosk/body-model.cbor?url';
      library.fetchBodyModel(url).then(async (model) => { ${USE} window.result = result; });`,
  });
  const warnings = [];
  const warn = (text) => warnings.push(text);
  const config = { root, configFile: false, customLogger: { ...createLogger('silent'), warn, warnOnce: warn } };
  await build({ ...config, logLevel: 'warn' });
  expect(warnings).toEqual([]);
  const server = await preview({ ...config, preview: { port: 0, host: '127.0.0.1' } });
  onTestFinished(() => server.close());
  const page = await openPage(server.resolvedUrls.local[0], { width: 200, height: 200 });
  expect(await (await page.waitForFunction('window.result')).jsonValue()).toEqual(RESULT);
});
