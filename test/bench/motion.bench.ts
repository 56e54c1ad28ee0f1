import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BufferAttribute, BufferGeometry, Group, Vector3 } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { CrowdSkeleton } from '../../client/stage/crowd-skeleton.ts';
import { formatBvh, parseBvh } from '../../models/motion/capture/bvh.ts';
import { Director } from '../../models/motion/director.ts';
import { Walker } from '../../models/motion/gait/walker.ts';
import { motionNamed } from '../../models/motion/library.ts';
import { ORIGIN } from '../../models/motion/motion.ts';
import { Skinner } from '../../models/motion/skinning.ts';
import { builtPath, packagePath } from '../../server/paths.ts';
import { medianMs, race, type Suite } from '../support/figures.ts';
import { PEOPLE } from '../support/motion.ts';

const BODY = packagePath('test', 'support', 'body.json');
const animate = (...args) =>
  execFileSync(process.execPath, [builtPath('server/cli/main.ts'), 'animate', BODY, ...args]);

/** three's skinning is linear, with no flesh or twist, so its job is the easier. */
async function raceSkinning({ body, rig }, pose) {
  const skinner = new Skinner(body.jointsM, body.positionsM, rig);
  const [oursM, theirsM, group, pointM] = [
    body.positionsM.slice(),
    body.positionsM.slice(),
    new Group(),
    new Vector3(),
  ];
  const skeleton = new CrowdSkeleton(body.jointsM, group);
  const mesh = skeleton.bind(
    new BufferGeometry().setAttribute('position', new BufferAttribute(body.positionsM, 3)),
    rig,
  );
  const figure = await race(
    'a body skinned on the processor',
    200,
    () => skinner.deform(pose, oursM),
    'three’s SkinnedMesh',
    () => {
      skeleton.pose(pose);
      group.updateMatrixWorld(true);
      for (let vertex = 0; vertex < theirsM.length / 3; vertex++)
        mesh.getVertexPosition(vertex, pointM).toArray(theirsM, 3 * vertex);
    },
  );
  assert(oursM.every((valueM, at) => Math.abs(valueM - theirsM[at]) < 0.05));
  return figure;
}

async function raceReading(text) {
  const [ours, theirs] = [() => parseBvh(text), () => new BVHLoader().parse(text)];
  assert.equal(ours().frameCount, theirs().clip.tracks[0].times.length);
  return race('a BVH of 59 s, parsed', 5, ours, 'three’s BVHLoader', theirs);
}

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
  report(await raceSkinning(subject, motionNamed(subject, 'walk').poseAt(0.3)));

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
    report(await raceReading(readFileSync(clip, 'utf8')));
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
