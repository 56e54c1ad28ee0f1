import { type FileHandle, open } from 'node:fs/promises';
import zstd from '@foxglove/wasm-zstd';
import { McapWriter } from '@mcap/core';
import { FileHandleWritable } from '@mcap/nodejs';
import { encode } from 'cbor-x';
import type { Answers } from '../../models/body/answers.ts';
import type { Frame, Setup } from '../sensors/frame-source.ts';
import { FORMAT_VERSION, NANOSECONDS_PER_SECOND, PROFILE, TOPICS } from './mcap-format.ts';

type Topic = keyof typeof TOPICS;

/** Await each call before the next. */
export class RecordingWriter {
  private readonly channels = new Map<Topic, number>();
  private sequence = 0;
  private latestS = 0;

  private constructor(
    private readonly file: FileHandle,
    private readonly mcap: McapWriter,
  ) {}

  /** Never overwrites. Only its owner may read the file, since a body scan is personal data. */
  static async create(path: string, { answers, ...setup }: Setup): Promise<RecordingWriter> {
    await zstd.isLoaded;
    const file = await open(path, 'wx', 0o600);
    const mcap = new McapWriter({
      writable: new FileHandleWritable(file),
      compressChunk: (chunk) => ({ compression: 'zstd', compressedData: zstd.compress(chunk) }),
    });
    await mcap.start({ profile: PROFILE, library: PROFILE });
    const writer = new RecordingWriter(file, mcap);
    await writer.write('setup', { formatVersion: FORMAT_VERSION, ...setup });
    if (answers) await writer.addAnswers(answers);
    return writer;
  }

  addFrame({ timeS, depthMm, skeletons }: Frame): Promise<void> {
    this.latestS = timeS;
    return this.write('frames', { depthMm, skeletons });
  }

  /** The last answers written are the ones that a replay uses. */
  addAnswers(answers: Answers): Promise<void> {
    return this.write('answers', answers);
  }

  async close(): Promise<void> {
    try {
      await this.mcap.end();
    } finally {
      await this.file.close();
    }
  }

  private async write(topic: Topic, message: object): Promise<void> {
    const channelId =
      this.channels.get(topic) ??
      (await this.mcap.registerChannel({
        topic: TOPICS[topic],
        schemaId: 0,
        messageEncoding: 'cbor',
        metadata: new Map(),
      }));
    this.channels.set(topic, channelId);
    const timeNs = BigInt(Math.round(this.latestS * NANOSECONDS_PER_SECOND));
    await this.mcap.addMessage({
      channelId,
      sequence: this.sequence++,
      logTime: timeNs,
      publishTime: timeNs,
      data: encode(message),
    });
  }
}

export async function writeMcap(path: string, setup: Setup, frames: AsyncIterable<Frame>): Promise<void> {
  const writer = await RecordingWriter.create(path, setup);
  try {
    for await (const frame of frames) await writer.addFrame(frame);
  } finally {
    await writer.close();
  }
}
