import * as tf from '@tensorflow/tfjs-core';
import { InputError } from '../../../models/input-error.ts';
import type { Network } from './impression.ts';
import { type Layer, networkOf } from './network.ts';
import trained from './weights.fitted.json' with { type: 'json' };

/** A tensor in steps of one signed byte, in base 64. */
export interface StoredTensor {
  shape: number[];
  step: number;
  bytes: string;
}

/** Each package, and the name under which it registers. The native one is optional, so the compiler is not shown it. */
const BACKENDS: Record<string, [string, string]> = {
  wasm: ['@tensorflow/tfjs-backend-wasm', 'wasm'],
  node: ['@tensorflow/tfjs-node', 'tensorflow'],
};

export async function useBackend(setting: string = process.env.FITKIOSK_NETWORK || 'wasm'): Promise<void> {
  if (!Object.hasOwn(BACKENDS, setting))
    throw new InputError(`FITKIOSK_NETWORK is "${setting}", but must be wasm, node or off.`);
  const [module, name] = BACKENDS[setting];
  // Also silences the library's advertisement for its native backend.
  tf.enableProdMode();
  await import(module).catch(({ message }: Error) => {
    throw new InputError(`FITKIOSK_NETWORK=${setting} needs ${module}, which did not load: ${message}`);
  });
  if (!(await tf.setBackend(name))) throw new InputError(`TensorFlow.js could not start its ${setting} backend.`);
}

const tensorOf = ({ shape, step, bytes }: StoredTensor): tf.Tensor =>
  tf.tensor(
    Float32Array.from(new Int8Array(Buffer.from(bytes, 'base64')), (steps) => step * steps),
    shape,
  );

export async function loadNetwork(): Promise<Network> {
  await useBackend();
  return networkOf(trained.layers.map(([weights, biases]): Layer => [tensorOf(weights), tensorOf(biases)]));
}
