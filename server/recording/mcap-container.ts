// The MCAP file round a recording's messages, read within limits.
import type { FileHandle } from 'node:fs/promises';
import zstd from '@foxglove/wasm-zstd';
import { McapIndexedReader, McapRecordBuilder, McapStreamReader, type McapTypes } from '@mcap/core';
import { FileHandleReadable } from '@mcap/nodejs';
import { NANOSECONDS_PER_SECOND } from './mcap-format.ts';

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

export async function readIndex(file: FileHandle): Promise<McapIndexedReader> {
  await zstd.isLoaded;
  const index = await McapIndexedReader.Initialize({
    readable: new LimitedReadable(file),
    decompressHandlers: { zstd: unpackChunk },
  });
  // The library holds every chunk that overlaps another in time, so only chunks in order keep memory bounded.
  const chunks = index.chunkIndexes;
  if (chunks.some((chunk, at) => at > 0 && chunk.messageStartTime < chunks[at - 1].messageEndTime))
    throw new Error('its chunks are out of order');
  return index;
}

/** Returns a function that gives the messages in a chunk's bytes. */
function chunkParser(channels: McapTypes.Channel[]): (bytes: Uint8Array) => McapTypes.Message[] {
  const stream = new McapStreamReader({ noMagicPrefix: true, decompressHandlers: { zstd: unpackChunk } });
  const preamble = new McapRecordBuilder();
  for (const channel of channels) preamble.writeChannel(channel);
  stream.append(preamble.buffer);
  return (bytes) => {
    const messages: McapTypes.Message[] = [];
    stream.append(bytes);
    for (let record = stream.nextRecord(); record; record = stream.nextRecord())
      if (record.type === 'Message') messages.push(record);
    if (messages.length === 0) throw new Error('a chunk has lost its messages');
    return messages;
  };
}

/**
 * The messages of one topic that `isWanted` takes. The library's `readMessages` would unpack them all, whereas a scan
 * wants one frame in three. Most chunks hold a single moment, so the index alone can tell which to pass over.
 */
export async function* wantedMessages(
  file: FileHandle,
  index: McapIndexedReader,
  topic: string,
  isWanted: (timeS: number) => boolean,
): AsyncIterable<{ timeS: number; data: Uint8Array }> {
  const channels = [...index.channelsById.values()];
  const isOnTopic = (channelId: number): boolean => index.channelsById.get(channelId)?.topic === topic;
  const [readable, messagesIn] = [new LimitedReadable(file), chunkParser(channels)];
  for (const chunk of index.chunkIndexes) {
    if (![...chunk.messageIndexOffsets.keys()].some(isOnTopic)) continue;
    // `isWanted` may count, so it is asked once for each message.
    let isGranted = chunk.messageStartTime === chunk.messageEndTime;
    if (isGranted && !isWanted(secondsOf(chunk.messageStartTime))) continue;
    let latestNs = chunk.messageStartTime;
    for (const { channelId, logTime, data } of messagesIn(
      await readable.read(chunk.chunkStartOffset, chunk.chunkLength),
    )) {
      if (!isOnTopic(channelId)) continue;
      if (logTime < latestNs || logTime > chunk.messageEndTime) throw new Error('its messages are out of order');
      latestNs = logTime;
      if (isGranted || isWanted(secondsOf(logTime))) yield { timeS: secondsOf(logTime), data };
      isGranted = false;
    }
  }
}
