// The MCAP file round a recording's messages, read within limits.
import type { FileHandle } from 'node:fs/promises';
import zstd from '@foxglove/wasm-zstd';
import { McapIndexedReader, McapRecordBuilder, McapStreamReader, type McapTypes } from '@mcap/core';
import { FileHandleReadable } from '@mcap/nodejs';
import { NANOSECONDS_PER_SECOND } from './mcap-format.ts';

interface Message {
  timeS: number;
  data: Uint8Array;
}

export const LARGEST_CHUNK_BYTES = 64 * 2 ** 20;

export function unpackChunk(packed: Uint8Array, sizeBytes: bigint): Uint8Array {
  if (sizeBytes > LARGEST_CHUNK_BYTES) throw new Error('a chunk is larger than the limit of 64 MB');
  return zstd.decompress(packed, Number(sizeBytes));
}

/** The lengths come from the file, and memory is set aside before anything is read. */
class LimitedReadable extends FileHandleReadable {
  override async read(offset: bigint, length: bigint): Promise<Uint8Array> {
    if (length > LARGEST_CHUNK_BYTES) throw new Error('a record is larger than the limit of 64 MB');
    return super.read(offset, length);
  }
}

export const secondsOf = (timeNs: bigint): number => Number(timeNs) / NANOSECONDS_PER_SECOND;

/** The library's `readMessages` would unpack every chunk, whereas a scan wants one frame in three. */
export class McapContainer {
  private readonly stream = new McapStreamReader({ noMagicPrefix: true, decompressHandlers: { zstd: unpackChunk } });

  private constructor(
    private readonly file: FileHandle,
    private readonly index: McapIndexedReader,
  ) {
    // The stream takes a message only after its channel.
    const channels = new McapRecordBuilder();
    for (const channel of index.channelsById.values()) channels.writeChannel(channel);
    this.stream.append(channels.buffer);
  }

  static async open(file: FileHandle): Promise<McapContainer> {
    await zstd.isLoaded;
    const index = await McapIndexedReader.Initialize({ readable: new LimitedReadable(file) });
    const chunks = index.chunkIndexes;
    if (chunks.some((chunk, at) => at > 0 && chunk.messageStartTime < chunks[at - 1].messageEndTime))
      throw new Error('its chunks are out of order');
    return new McapContainer(file, index);
  }

  get profile(): string {
    return this.index.header.profile;
  }

  get durationS(): number {
    return secondsOf(this.index.statistics?.messageEndTime ?? 0n);
  }

  async lastMessage(topic: string): Promise<Uint8Array | undefined> {
    const chunk = this.index.chunkIndexes.findLast((each) => this.holds(each, topic));
    return chunk && (await this.messagesIn(chunk, topic, new LimitedReadable(this.file))).at(-1)?.data;
  }

  /** `isWanted` may count, so it is asked once for each message. */
  async *messages(topic: string, isWanted: (timeS: number) => boolean): AsyncIterable<Message> {
    const readable = new LimitedReadable(this.file);
    for (const chunk of this.index.chunkIndexes) {
      if (!this.holds(chunk, topic)) continue;
      // Most chunks hold a single moment, so the index alone can tell which to pass over.
      const isOneMoment = chunk.messageStartTime === chunk.messageEndTime;
      if (isOneMoment && !isWanted(secondsOf(chunk.messageStartTime))) continue;
      for (const [at, message] of (await this.messagesIn(chunk, topic, readable)).entries())
        if ((isOneMoment && at === 0) || isWanted(message.timeS)) yield message;
    }
  }

  private topicOf(channelId: number): string | undefined {
    return this.index.channelsById.get(channelId)?.topic;
  }

  private holds({ messageIndexOffsets }: McapTypes.ChunkIndex, topic: string): boolean {
    return [...messageIndexOffsets.keys()].some((channelId) => this.topicOf(channelId) === topic);
  }

  /** `readable` reuses its buffer, so each reader brings its own. */
  private async messagesIn(chunk: McapTypes.ChunkIndex, topic: string, readable: LimitedReadable): Promise<Message[]> {
    const { stream } = this;
    stream.append(await readable.read(chunk.chunkStartOffset, chunk.chunkLength));
    const messages: Message[] = [];
    let latestNs = chunk.messageStartTime;
    for (let record = stream.nextRecord(); record; record = stream.nextRecord()) {
      if (record.type !== 'Message' || this.topicOf(record.channelId) !== topic) continue;
      if (record.logTime < latestNs || record.logTime > chunk.messageEndTime)
        throw new Error('its messages are out of order');
      latestNs = record.logTime;
      messages.push({ timeS: secondsOf(record.logTime), data: record.data });
    }
    if (messages.length === 0) throw new Error('a chunk has lost its messages');
    return messages;
  }
}
