// A recording that was never closed has no index, but each whole chunk before the cut is sound.
import { createReadStream } from 'node:fs';
import zstd from '@foxglove/wasm-zstd';
import { McapStreamReader } from '@mcap/core';
import { InputError } from '../../models/input-error.ts';
import { validate } from '../../models/validate.ts';
import type { Setup } from '../sensors/frame-source.ts';
import { LARGEST_CHUNK_BYTES, secondsOf, unpackChunk } from './mcap-container.ts';
import { TOPICS } from './mcap-format.ts';
import { parseFrame, parseSetup, unpackMessage } from './mcap-reader.ts';
import { RecordingWriter } from './mcap-writer.ts';
import { answersSchema } from './schemas.ts';

/** Ends quietly at the first damage. */
async function* soundMessages(path: string): AsyncIterable<{ topic?: string; timeS: number; value: unknown }> {
  await zstd.isLoaded;
  const reader = new McapStreamReader({ decompressHandlers: { zstd: unpackChunk } });
  const topics = new Map<number, string>();
  for await (const bytes of createReadStream(path)) {
    try {
      reader.append(bytes);
      for (let record = reader.nextRecord(); record; record = reader.nextRecord()) {
        if (record.type === 'Channel') topics.set(record.id, record.topic);
        if (record.type !== 'Message') continue;
        yield {
          topic: topics.get(record.channelId),
          timeS: secondsOf(record.logTime),
          value: unpackMessage(record.data),
        };
      }
    } catch {
      return;
    }
    if (reader.bytesRemaining() > LARGEST_CHUNK_BYTES) return;
  }
}

/** Copies everything before the cut to a new recording, and returns how many frames that is. */
export async function recoverMcap(path: string, outPath: string): Promise<number> {
  let writer: RecordingWriter | undefined;
  let setup: Setup | undefined;
  let frameCount = 0;
  try {
    for await (const { topic, timeS, value } of soundMessages(path)) {
      if (topic === TOPICS.setup) {
        setup = parseSetup(path, value);
        if (writer) await writer.addSetup(setup);
        else writer = await RecordingWriter.create(outPath, setup);
      } else if (topic === TOPICS.answers) await writer?.addAnswers(validate(answersSchema, value, path));
      else if (topic === TOPICS.frames && setup) {
        await writer?.addFrame({ timeS, ...parseFrame(path, setup, value) });
        frameCount++;
      }
    }
    if (frameCount === 0) throw new InputError(`${path} holds no whole frame of a fitkiosk recording.`);
    await writer?.close();
    return frameCount;
  } catch (error) {
    await writer?.discard();
    throw error;
  }
}
