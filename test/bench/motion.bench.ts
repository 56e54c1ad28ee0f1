import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { formatBvh } from '../../models/motion/capture/bvh.ts';
import { Director } from '../../models/motion/director.ts';
import { Walker } from '../../models/motion/gait/walker.ts';
import { motionNamed } from '../../models/motion/library.ts';
import { ORIGIN } from '../../models/motion/motion.ts';
import { Skinner } from '../../models/motion/skinning.ts';
import { builtPath, packagePath } from '../../server/paths.ts';
import { medianMs, type Suite } from '../support/figures.ts';
import { PEOPLE } from '../support/motion.ts';

const BODY = packagePath('test', 'support', 'body.json');
const animate = (...args) =>
  execFileSync(process.execPath, [builtPath('server/cli/main.ts'), 'animate', BODY, ...args]);

export default (async (report) => {
  const subject = PEOPLE.heavy();
  const { body, rig } = subject;
  const [director, walker] = [new Director(subject), new Walker(subject, ORIGIN)];
  const skinner = new Skinner(body.jointsM, body.positionsM, rig);
  const [posedM, normals] = [body.positionsM.slice(), body.positionsM.slice()];
  const frameMs = await medianMs(600, () => skinner.deform(director.advance(1 / 60), posedM, body.positionsM, normals));
  report({ name: 'one frame of the kiosk: motion, physics and skin', value: frameMs, unit: 'ms', atMost: 4 });
  const stepMs = await medianMs(3000, (frame) => walker.advance(1 / 60, { ...ORIGIN, zM: frame / 60 }));
  report({ name: 'one frame of a steered walker', value: stepMs, unit: 'ms' });

  const folder = mkdtempSync(join(tmpdir(), 'fitkiosk-'));
  const [clip, out] = [join(folder, 'clip.bvh'), join(folder, 'out.glb')];
  try {
    report({
      name: 'fitkiosk animate --motion walk, whole process',
      value: await medianMs(3, () => animate('--out', out)),
      unit: 'ms',
    });
    const runway = motionNamed(subject, 'runway');
    const timeOf = (seconds) => {
      const poses = Array.from({ length: 60 * seconds }, (_, frame) => runway.poseAt((frame / 60) % runway.durationS));
      writeFileSync(clip, formatBvh(body, poses, 1 / 60));
      return medianMs(1, () => animate('--motion', clip, '--out', out));
    };
    const shortMs = await timeOf(59);
    report({ name: 'fitkiosk animate, a BVH of 59 s', value: shortMs / 1000, unit: 's' });
    report({
      name: 'fitkiosk animate, a BVH ten times as long',
      value: (await timeOf(590)) / 1000,
      unit: 's',
      atMost: shortMs / 100,
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}) satisfies Suite;
