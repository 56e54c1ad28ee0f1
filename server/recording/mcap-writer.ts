import { type FileHandle, open, rm } from 'node:fs/promises';
import zstd from '@foxglove/wasm-zstd';
import { McapWriter } from '@mcap/core';
import { FileHandleWritable } from '@mcap/nodejs';
import { encode } from 'cbor-x';
import type { Answers } from '../../models/body/answers.ts';
import type { Frame, Setup } from '../sensors/frame-source.ts';
import { stepsOf } from './depth-steps.ts';
import { FORMAT_VERSION, NANOSECONDS_PER_SECOND, PROFILE, TOPICS, ZSTD_LEVEL } from './mcap-format.ts';

type Topic = keyof typeof TOPICS;

const SYNC_EVERY_MS = 1000;

/** Calls are written in the order that they are made. A power cut loses about the last second: see `recoverMcap`. */
export class RecordingWriter {
  private readonly channels = new Map<Topic, number>();
  private sequence = 0;
  private latestS = 0;
  private firstS?: number;
  private syncedMs = performance.now();
  private queue: Promise<void> = Promise.resolve();
  private closing?: Promise<void>;

  private constructor(
    readonly path: string,
    private readonly file: FileHandle,
    private readonly mcap: McapWriter,
  ) {}

  /** Never overwrites. Only its owner may read the file, since a body scan is personal data. */
  static async create(path: string, setup: Setup): Promise<RecordingWriter> {
    await zstd.isLoaded;
    const file = await open(path, 'wx', 0o600);
    const mcap = new McapWriter({
      writable: new FileHandleWritable(file),
      // Small enough that a Kinect frame fills a chunk, and goes to the file at once.
      chunkSize: 256 * 1024,
      compressChunk: (chunk) => ({ compression: 'zstd', compressedData: zstd.compress(chunk, ZSTD_LEVEL) }),
    });
    const writer = new RecordingWriter(path, file, mcap);
    try {
      await mcap.start({ profile: PROFILE, library: PROFILE });
      await writer.addSetup(setup);
      if (setup.answers) await writer.addAnswers(setup.answers);
      return writer;
    } catch (error) {
      // On a full disk, each try would otherwise leave an open file behind.
      await writer.discard();
      throw error;
    }
  }

  /** The last setup written is the one that a replay uses. */
  addSetup({ answers: _, ...setup }: Setup): Promise<void> {
    return this.write('setup', { formatVersion: FORMAT_VERSION, ...setup });
  }

  addFrame({ timeS, depthMm, skeletons }: Frame): Promise<void> {
    // Whole seconds are taken off, so that a replay's cadence picks the frames that the live one did.
    this.firstS ??= Math.floor(timeS);
    this.latestS = Math.max(this.latestS, timeS - this.firstS);
    return this.write('frames', { depthSteps: stepsOf(depthMm), skeletons });
  }

  /** The last answers written are the ones that a replay uses. */
  addAnswers(answers: Answers): Promise<void> {
    return this.write('answers', answers);
  }

  close(): Promise<void> {
    this.closing ??= this.queue
      .then(() => this.mcap.end())
      .then(() => this.file.datasync())
      .finally(() => this.file.close());
    return this.closing;
  }

  async discard(): Promise<void> {
    await this.close().catch(() => {});
    await rm(this.path, { force: true });
  }

  private write(topic: Topic, message: object): Promise<void> {
    const timeNs = BigInt(Math.round(this.latestS * NANOSECONDS_PER_SECOND));
    this.queue = this.queue.then(() => this.append(topic, message, timeNs));
    return this.queue;
  }

  private async append(topic: Topic, message: object, timeNs: bigint): Promise<void> {
    const channelId =
      this.channels.get(topic) ??
      (await this.mcap.registerChannel({
        topic: TOPICS[topic],
        schemaId: 0,
        messageEncoding: 'cbor',
        metadata: new Map(),
      }));
    this.channels.set(topic, channelId);
    await this.mcap.addMessage({
      channelId,
      sequence: this.sequence++,
      logTime: timeNs,
      publishTime: timeNs,
      data: encode(message),
    });
    if (performance.now() - this.syncedMs < SYNC_EVERY_MS) return;
    this.syncedMs = performance.now();
    await this.file.datasync();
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
