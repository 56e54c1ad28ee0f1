import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import writeFileAtomic from 'write-file-atomic';
import { packagePath } from '../../server/paths.ts';
import { scratchFolder } from './cli.ts';
import { kinect2Body } from './kinect2-bodies.ts';
import { room } from './rooms.ts';

/** Until the test ends, every process started takes this for its kinect2 package. It sends 10 frames a second. */
export class VirtualKinect {
  private readonly folder = scratchFolder();
  private scenes = 0;

  constructor() {
    vi.stubEnv('KINECT_STAGE', this.folder);
    vi.stubEnv('NODE_OPTIONS', `--require ${JSON.stringify(packagePath('test', 'support', 'kinect2-stand-in.cjs'))}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    this.showRoom();
  }

  /** Over and over. */
  play(frames) {
    const path = join(this.folder, String(++this.scenes));
    writeFileSync(`${path}.raw`, Buffer.concat(frames.map(({ depthMm }) => Buffer.from(depthMm.buffer))));
    writeFileSync(
      `${path}.json`,
      JSON.stringify(frames.map(({ skeletons }) => skeletons.map((skeleton) => kinect2Body(skeleton)))),
    );
    this.fail(undefined);
  }

  showRoom(options = {}, skeletons = []) {
    const nextFrame = room(options);
    this.play(Array.from({ length: 5 }, () => ({ depthMm: nextFrame(), skeletons })));
  }

  fail(fault: 'crash' | 'silence' | 'repeat' | 'no-driver' | undefined) {
    writeFileAtomic.sync(join(this.folder, 'cue.json'), JSON.stringify({ name: this.scenes, fault }), { fsync: false });
  }
}
