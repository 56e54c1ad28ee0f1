// Kinect frames with sensor noise, packed without loss and unpacked again, in memory and one at a time.
import zstd from '@foxglove/wasm-zstd';
import { decode, encode } from 'fast-png';
import sharp from 'sharp';
import { KINECT_V2_LENS } from '../../calibration/lens.ts';
import { depthOfSteps, stepsOf } from '../../server/recording/depth-steps.ts';
import { ZSTD_LEVEL } from '../../server/recording/mcap-format.ts';
import { simulate } from '../../server/sensors/simulator/simulator.ts';
import { race, type Suite } from '../support/figures.ts';

const { width, height } = KINECT_V2_LENS;
const FRAME_BYTES = 2 * width * height;
const [FRAME_COUNT, RUNS] = [8, 41];

const bytesOf = ({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength);

const OURS = {
  pack: (depthMm) => zstd.compress(stepsOf(depthMm), ZSTD_LEVEL),
  unpack: (packed) => depthOfSteps(zstd.decompress(packed, FRAME_BYTES)),
};

const PEERS = {
  zstd: {
    pack: (depthMm) => zstd.compress(bytesOf(depthMm)),
    unpack: (packed) => zstd.decompress(packed, FRAME_BYTES),
  },
  sharp: {
    pack: (depthMm) =>
      sharp(depthMm, { raw: { width, height, channels: 1 } })
        .toColourspace('grey16')
        .png({ adaptiveFiltering: true })
        .toBuffer(),
    unpack: (png) => sharp(png).toColourspace('grey16').raw({ depth: 'ushort' }).toBuffer(),
  },
  'fast-png': {
    pack: (data) => encode({ width, height, data, depth: 16, channels: 1 }),
    unpack: (png) => decode(png).data,
  },
};

async function packAll(name, { pack, unpack }, frames) {
  const packed = await Promise.all(frames.map(pack));
  for (const [at, frame] of frames.entries())
    if (!bytesOf(await unpack(packed[at])).equals(bytesOf(frame))) throw new Error(`${name} changed a frame.`);
  return { packed, meanKb: Buffer.concat(packed).length / frames.length / 1000 };
}

/** Each call takes the next item. */
function inTurn(items, work) {
  let count = 0;
  return () => work(items[count++ % items.length]);
}

export default (async (report) => {
  await zstd.isLoaded;
  const frames = [];
  for await (const { depthMm } of simulate({ seed: 7003, stills: FRAME_COUNT }).frames()) frames.push(depthMm);
  const ours = await packAll('Ours', OURS, frames);
  for (const [name, peer] of Object.entries(PEERS)) {
    const { packed, meanKb } = await packAll(name, peer, frames);
    report(await race('a depth frame packed', RUNS, inTurn(frames, OURS.pack), name, inTurn(frames, peer.pack)));
    const [ourUnpack, theirUnpack] = [inTurn(ours.packed, OURS.unpack), inTurn(packed, peer.unpack)];
    report(await race('a depth frame unpacked', RUNS, ourUnpack, name, theirUnpack));
    report({ name: 'its size', value: ours.meanKb, unit: 'kB', atMost: meanKb, peer: { name, value: meanKb } });
  }
}) satisfies Suite;
