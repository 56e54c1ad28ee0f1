import { WebIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';

/** The errors and warnings of Khronos's validator. */
export async function glbFaults(bytes) {
  const { issues } = await validateBytes(new Uint8Array(bytes));
  return issues.messages.filter(({ severity }) => severity < 2).map(({ code, pointer }) => `${code} ${pointer}`);
}

/** A GLB as a .gltf with its buffer embedded, after `edit` has changed its JSON. */
export async function editedGltf(glb, edit) {
  const { json, resources } = await new WebIO().binaryToJSON(glb);
  json.buffers[0].uri = `data:application/octet-stream;base64,${Buffer.from(Object.values(resources)[0]).toString('base64')}`;
  edit(json);
  return Buffer.from(JSON.stringify(json));
}
