import { type FileHandle, open } from 'node:fs/promises';
import { hasMcapPrefix } from '@mcap/core';
import { decode } from 'cbor-x';
import { InputError } from '../../models/input-error.ts';
import { validate } from '../../models/validate.ts';
import type { Frame, FrameSource, Setup } from '../sensors/frame-source.ts';
import { depthOfSteps } from './depth-steps.ts';
import { McapContainer } from './mcap-container.ts';
import { FORMAT_VERSION, frameSchema, PROFILE, setupSchema, TOPICS, versionSchema } from './mcap-format.ts';
import { answersSchema, LARGEST_SIDE_PX } from './schemas.ts';

/** The largest picture, and room for its skeletons or its lens. */
const LARGEST_MESSAGE_BYTES = 2 * LARGEST_SIDE_PX ** 2 + 2 ** 16;

function asDamage(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const { message } = error as Error;
  const cause = message.startsWith('Expected MCAP magic') ? 'its end is missing' : message;
  return new InputError(`${path} is cut off or damaged (${cause}). \`fitkiosk recover\` saves what is left of it.`);
}

export function unpackMessage(bytes: Uint8Array): unknown {
  if (bytes.length > LARGEST_MESSAGE_BYTES) throw new Error('a message is larger than the limit of 8 MB');
  return decode(bytes);
}

async function lastMessage(reader: McapContainer, topic: string): Promise<unknown> {
  const bytes = await reader.lastMessage(topic);
  return bytes && unpackMessage(bytes);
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

async function readSetup(path: string, reader: McapContainer): Promise<Setup> {
  if (reader.profile !== PROFILE) throw new InputError(`${path} is an MCAP file, but not a fitkiosk recording.`);
  return {
    ...parseSetup(path, await lastMessage(reader, TOPICS.setup)),
    answers: validate(answersSchema.optional(), await lastMessage(reader, TOPICS.answers), path),
  };
}

async function readSource(path: string, file: FileHandle): Promise<FrameSource> {
  const { buffer: start } = await file.read(Buffer.alloc(8), 0, 8, 0);
  if (!hasMcapPrefix(new DataView(start.buffer)))
    throw new InputError(`${path} is neither an MCAP recording nor a depth folder.`);
  const reader = await McapContainer.open(file);
  const setup = await readSetup(path, reader);
  return {
    setup,
    durationS: reader.durationS,
    async *frames(isWanted = () => true): AsyncIterable<Frame> {
      try {
        for await (const { timeS, data } of reader.messages(TOPICS.frames, isWanted))
          yield { timeS, ...parseFrame(path, setup, unpackMessage(data)) };
      } catch (error) {
        throw asDamage(path, error);
      }
    },
    close: () => file.close(),
  };
}

export async function openMcap(path: string): Promise<FrameSource> {
  const file = await open(path);
  try {
    return await readSource(path, file);
  } catch (error) {
    await file.close();
    throw asDamage(path, error);
  }
}
