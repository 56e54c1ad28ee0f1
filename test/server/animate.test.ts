import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { AnimationMixer, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { packagePath } from '../../server/paths.ts';
import { fitkiosk, fitkioskJson, scratchFolder } from '../support/cli.ts';

const BODY = packagePath('test', 'support', 'body.json');

/** Validates the file, and plays it as three does: the hips and the lowest skin at each of some moments. */
async function play(path) {
  const bytes = new Uint8Array(readFileSync(path));
  expect((await validateBytes(bytes)).issues.messages).toEqual([]);
  const { scene, animations } = await new GLTFLoader().parseAsync(bytes.buffer, '');
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(animations[0]).play();
  const skin = scene.getObjectByProperty('isSkinnedMesh', true);
  return Array.from({ length: 12 }, (_, at) => {
    mixer.setTime((0.999 * animations[0].duration * at) / 11);
    scene.updateMatrixWorld(true);
    skin.computeBoundingBox();
    return { hipsM: skin.skeleton.bones[0].getWorldPosition(new Vector3()), lowestM: skin.boundingBox.min.y };
  });
}

test('walk travels and squat stays, in files that validate and stand on the floor', async () => {
  const folder = scratchFolder();
  const [walk, squat] = await Promise.all(
    ['walk', 'squat'].map(async (motion) => {
      const out = join(folder, `${motion}.glb`);
      await fitkioskJson('animate', BODY, '--motion', motion, '--out', out);
      return play(out);
    }),
  );
  expect(walk.at(-1).hipsM.z - walk[0].hipsM.z).toBeGreaterThan(4);
  expect(squat.at(-1).hipsM.distanceTo(squat[0].hipsM)).toBeLessThan(0.001);
  expect(squat[0].hipsM.y - squat[5].hipsM.y).toBeGreaterThan(0.25);
  for (const { lowestM } of [...walk, ...squat]) expect(Math.abs(lowestM)).toBeLessThan(0.002);
});

test('a clip that it wrote, saved again as UTF-16, goes back onto the body', async () => {
  const [clip, out] = ['run.BVH', 'run.glb'].map((name) => join(scratchFolder(), name));
  const written = await fitkioskJson('animate', BODY, '--motion', 'Run', '--cycles', '2', '--out', clip);
  writeFileSync(clip, `\ufeff${readFileSync(clip, 'utf8')}`, 'utf16le');
  const read = await fitkioskJson('animate', BODY, '--motion', clip, '--out', out);
  expect(read.travelM).toBeCloseTo(written.travelM, 1);
  for (const { lowestM } of await play(out)) expect(lowestM).toBeGreaterThan(-0.002);
});

test('bad input is named, and nothing is written or overwritten', async () => {
  const [clip, out] = ['bad.bvh', 'out.glb'].map((name) => join(scratchFolder(), name));
  writeFileSync(clip, 'HIERARCHY\nROOT hips\n{\nOFFSET 0 x 0\n');
  for (const [args, cause] of [
    [['--motion', clip, '--out', out], /bad\.bvh: Line 4/],
    [['--motion', 'moonwalk', '--out', out], /no motion called "moonwalk".*squat/],
    [['--motion', clip, '--out', clip], /overwrite/],
    [['--motion', 'squat', '--speed', '1', '--out', out], /--speed.*walk and runway/],
    [['--motion', 'squat', '--cycles', '3', '--out', out], /--cycles.*walk, run and stoop/],
    [['--out', `${out}.fbx`], /\.glb or \.bvh/],
  ]) {
    const { code, stderr } = await fitkiosk('animate', BODY, ...args);
    expect([code, stderr]).toEqual([1, expect.stringMatching(cause)]);
  }
  expect(existsSync(out)).toBe(false);
});
