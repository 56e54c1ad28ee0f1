import { type FileHandle, open } from 'node:fs/promises';
import zstd from '@foxglove/wasm-zstd';
import { hasMcapPrefix, McapIndexedReader } from '@mcap/core';
import { FileHandleReadable } from '@mcap/nodejs';
import { decode } from 'cbor-x';
import { InputError } from '../../models/input-error.ts';
import { validate } from '../../models/validate.ts';
import type { Frame, FrameSource, Setup } from '../sensors/frame-source.ts';
import { depthOfSteps } from './depth-steps.ts';
import {
  FORMAT_VERSION,
  frameSchema,
  NANOSECONDS_PER_SECOND,
  PROFILE,
  setupSchema,
  TOPICS,
  versionSchema,
} from './mcap-format.ts';
import { answersSchema, LARGEST_SIDE_PX } from './schemas.ts';

export const LARGEST_CHUNK_BYTES = 64 * 2 ** 20;
/** The largest picture, and room for its skeletons or its lens. */
const LARGEST_MESSAGE_BYTES = 2 * LARGEST_SIDE_PX ** 2 + 2 ** 16;

function asDamage(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const { message } = error as Error;
  const cause = message.startsWith('Expected MCAP magic') ? 'its end is missing' : message;
  return new InputError(`${path} is cut off or damaged (${cause}). \`fitkiosk recover\` saves what is left of it.`);
}

export function unpackChunk(packed: Uint8Array, sizeBytes: bigint): Uint8Array {
  if (sizeBytes > LARGEST_CHUNK_BYTES) throw new Error('a chunk is larger than the limit of 64 MB');
  return zstd.decompress(packed, Number(sizeBytes));
}

export function unpackMessage(bytes: Uint8Array): unknown {
  if (bytes.length > LARGEST_MESSAGE_BYTES) throw new Error('a message is larger than the limit of 8 MB');
  return decode(bytes);
}

/** The lengths come from the file, and memory is set aside before anything is read. */
class LimitedReadable extends FileHandleReadable {
  override async read(offset: bigint, length: bigint): Promise<Uint8Array> {
    if (length > LARGEST_CHUNK_BYTES) throw new Error('a record is larger than the limit of 64 MB');
    return super.read(offset, length);
  }
}

/** The reader holds every chunk that overlaps another in time, so only chunks in order keep memory bounded. */
function checkOrder({ chunkIndexes }: McapIndexedReader): void {
  if (chunkIndexes.some((chunk, at) => at > 0 && chunk.messageStartTime < chunkIndexes[at - 1].messageEndTime))
    throw new Error('its chunks are out of order');
}

async function lastMessage(reader: McapIndexedReader, topic: string): Promise<unknown> {
  for await (const { data } of reader.readMessages({ topics: [topic], reverse: true })) return unpackMessage(data);
  return undefined;
}

function checkSize(path: string, { lens }: Setup, depthMm: Uint16Array): void {
  if (depthMm.length === lens.width * lens.height) return;
  throw new InputError(
    `${path} has a frame of ${depthMm.length} pixels, but its lens is ${lens.width}×${lens.height}.`,
  );
}

export function parseFrame(path: string, setup: Setup, stored: unknown): Omit<Frame, 'timeS'> {
  const { depthSteps, skeletons } = validate(frameSchema, stored, `A frame of ${path}`);
  const depthMm = depthOfSteps(depthSteps);
  checkSize(path, setup, depthMm);
  return { depthMm, skeletons };
}

export function parseSetup(path: string, stored: unknown): Setup {
  const { formatVersion } = validate(versionSchema, stored, path);
  if (formatVersion > FORMAT_VERSION)
    throw new InputError(`${path} has format version ${formatVersion}, which needs a newer fitkiosk.`);
  const setup = validate(setupSchema, stored, path);
  if (setup.emptyRoomMm) checkSize(path, setup, setup.emptyRoomMm);
  return setup;
}

async function readSetup(path: string, reader: McapIndexedReader): Promise<Setup> {
  if (reader.header.profile !== PROFILE) throw new InputError(`${path} is an MCAP file, but not a fitkiosk recording.`);
  checkOrder(reader);
  return {
    ...parseSetup(path, await lastMessage(reader, TOPICS.setup)),
    answers: validate(answersSchema.optional(), await lastMessage(reader, TOPICS.answers), path),
  };
}

async function readSource(path: string, file: FileHandle): Promise<FrameSource> {
  const { buffer: start } = await file.read(Buffer.alloc(8), 0, 8, 0);
  if (!hasMcapPrefix(new DataView(start.buffer)))
    throw new InputError(`${path} is neither an MCAP recording nor a depth folder.`);
  const reader = await McapIndexedReader.Initialize({
    readable: new LimitedReadable(file),
    decompressHandlers: { zstd: unpackChunk },
  });
  const setup = await readSetup(path, reader);
  return {
    setup,
    durationS: Number(reader.statistics?.messageEndTime ?? 0) / NANOSECONDS_PER_SECOND,
    async *frames(isWanted = () => true): AsyncIterable<Frame> {
      try {
        for await (const { logTime, data } of reader.readMessages({ topics: [TOPICS.frames] })) {
          const timeS = Number(logTime) / NANOSECONDS_PER_SECOND;
          if (isWanted(timeS)) yield { timeS, ...parseFrame(path, setup, unpackMessage(data)) };
        }
      } catch (error) {
        throw asDamage(path, error);
      }
    },
    close: () => file.close(),
  };
}

export async function openMcap(path: string): Promise<FrameSource> {
  await zstd.isLoaded;
  const file = await open(path);
  try {
    return await readSource(path, file);
  } catch (error) {
    await file.close();
    throw asDamage(path, error);
  }
}
