// What the studio's panels share: buttons, the choosing of files, and requests to the kiosk.
import { html, type TemplateResult } from 'lit-html';
import { InputError } from '../../models/input-error.ts';
import { parseJson } from '../../models/validate.ts';
import { api } from '../operator/api.ts';

export const chip = (
  text: string,
  act: () => unknown,
  state: { isOn?: boolean; isOff?: boolean } = {},
): TemplateResult =>
  html`<button type="button" class="chip" .ariaPressed=${state.isOn === undefined ? null : String(state.isOn)} ?disabled=${state.isOff} @click=${act}>${text}</button>`;

export function filePicker(text: string, accept: string, use: (file: File) => unknown): TemplateResult {
  const chosen = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    const [file] = input.files ?? [];
    // Otherwise choosing the same file again would do nothing.
    input.value = '';
    if (file) use(file);
  };
  return html`<label class="chip">${text}<input class="visually-hidden" type="file" accept=${accept} @change=${chosen}></label>`;
}

export async function readBytes(file: File, largestBytes: number): Promise<Uint8Array> {
  if (file.size > largestBytes) throw new InputError(`${file.name} is larger than ${largestBytes / 2 ** 20} MB.`);
  return new Uint8Array(await file.arrayBuffer());
}

export const readJson = async (file: File, largestBytes: number): Promise<unknown> =>
  parseJson(await readBytes(file, largestBytes), file.name);

/** The console's API, with refusals in the form that the studio shows. */
export const askKiosk = <Result>(...request: Parameters<typeof api>): Promise<Result> =>
  api<Result>(...request).catch((error: Error) => Promise.reject(new InputError(error.message)));

export const isSignedIn = async (): Promise<boolean> =>
  (await askKiosk<{ state: string }>('GET', '/api/access')).state === 'signed-in';
