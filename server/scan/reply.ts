// An error's class does not survive the trip between threads, so its kind travels beside it.
import { InputError } from '../../models/input-error.ts';
import { type Prompt, ScanRefused } from './advice.ts';

export type Reply<Value = unknown> = { value: Value } | { refused: Prompt } | { badInput: string } | { crash: unknown };

export function replyOfError(error: unknown): Reply<never> {
  if (error instanceof ScanRefused) return { refused: error.prompt };
  return error instanceof InputError ? { badInput: error.message } : { crash: error };
}

export function unwrap<Value>(reply: Reply<Value>): Value {
  if ('value' in reply) return reply.value;
  if ('refused' in reply) throw new ScanRefused(reply.refused);
  throw 'badInput' in reply ? new InputError(reply.badInput) : reply.crash;
}
