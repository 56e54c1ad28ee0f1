// Stands in for the scan's thread. It answers every call with its name, until it meets one that it was told to hang on.
import { parentPort } from 'node:worker_threads';

let hangsOn;
parentPort.on('message', ({ method, argument }) => {
  hangsOn = argument?.hangsOn ?? hangsOn;
  if (method === hangsOn) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  parentPort.postMessage({ value: method });
});
