// What the gesture and showroom panels are both made of.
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

export function jsonPicker(
  text: string,
  use: (read: (largestBytes: number) => Promise<unknown>, name: string) => unknown,
): TemplateResult {
  const chosen = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    const [file] = input.files ?? [];
    input.value = '';
    const read = async (largestBytes: number): Promise<unknown> => {
      if (file.size > largestBytes) throw new InputError(`${file.name} is larger than ${largestBytes / 2 ** 20} MB.`);
      return parseJson(new Uint8Array(await file.arrayBuffer()), file.name);
    };
    if (file) use(read, file.name);
  };
  return html`<label class="chip">${text}<input class="visually-hidden" type="file" accept=".json" @change=${chosen}></label>`;
}

/** The console's API, with refusals in the form that the studio shows. */
export const askKiosk = <Result>(...request: Parameters<typeof api>): Promise<Result> =>
  api<Result>(...request).catch((error: Error) => Promise.reject(new InputError(error.message)));

export const isSignedIn = async (): Promise<boolean> =>
  (await askKiosk<{ state: string }>('GET', '/api/access')).state === 'signed-in';
