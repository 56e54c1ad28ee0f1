// Preloaded with --require, this stands in for the kinect2 package, keeping to its contract and its habits.
// It plays whatever `VirtualKinect` has put in the folder that KINECT_STAGE names.
const { EventEmitter } = require('node:events');
const { readFileSync, writeSync } = require('node:fs');
const Module = require('node:module');
const { join } = require('node:path');

const FRAME_BYTES = 2 * 512 * 424;
const read = (name) => readFileSync(join(process.env.KINECT_STAGE, name));
const cue = () => JSON.parse(read('cue.json'));

class Kinect2 extends EventEmitter {
  static FrameType = { color: 0x1, infrared: 0x2, depth: 0x8, body: 0x20, rawDepth: 0x400, depthColor: 0x800 };

  open() {
    this.isOpen = true;
    return true;
  }

  openMultiSourceReader({ frameTypes }) {
    if (!this.isOpen || frameTypes !== 0x420) throw new Error('Only raw depth and bodies may be read, after open().');
    writeSync(1, `[kinect2.cc] m_enabledFrameTypes: ${frameTypes}\n`);
    let scene = {};
    let count = 0;
    setInterval(() => {
      const { name, fault } = cue();
      if (fault === 'crash') process.kill(process.pid, 'SIGKILL');
      if (fault === 'silence') return;
      if (name !== scene.name)
        scene = { name, depth: read(`${name}.raw`), bodies: JSON.parse(read(`${name}.json`)), at: 0 };
      if (fault !== 'repeat') [scene.at, count] = [(scene.at + 1) % scene.bodies.length, count + 1];
      const buffer = Buffer.from(scene.depth.subarray(scene.at * FRAME_BYTES, (scene.at + 1) * FRAME_BYTES));
      buffer[0] = count;
      const bodies = Array.from({ length: 6 }, (_, bodyIndex) => ({
        bodyIndex,
        tracked: false,
        ...scene.bodies[scene.at][bodyIndex],
      }));
      this.emit('multiSourceFrame', { rawDepth: { buffer }, body: { bodies } });
    }, 100);
    return true;
  }
}

const load = Module._load;
Module._load = (name, ...rest) => {
  if (name !== 'kinect2') return load(name, ...rest);
  if (cue().fault === 'no-driver') throw new Error('The specified module could not be found.');
  return Kinect2;
};
