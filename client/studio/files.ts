// Undo, loading and export. Files are read and made in the page.
import { html, nothing, type TemplateResult } from 'lit-html';
import { parsePerson } from '../../models/body/person.ts';
import { type AvatarFormat, exportAvatar } from '../../models/formats/avatar-bytes.ts';
import { LARGEST_MESH_BYTES } from '../../models/formats/triangle-mesh.ts';
import { InputError } from '../../models/input-error.ts';
import { parseJson } from '../../models/validate.ts';
import { chip } from './controls.ts';
import { saveFile } from './save-file.ts';
import type { Session } from './session.ts';

const LARGEST_BYTES = { scan: 2 ** 20, template: LARGEST_MESH_BYTES };

async function loadScan(session: Session, file: File): Promise<void> {
  const description = parseJson(new Uint8Array(await file.arrayBuffer()), file.name);
  session.change({ person: parsePerson(session.model.population, description) });
}

async function loadTemplate(session: Session, file: File): Promise<void> {
  const { readMannequin } = await import('../../models/mannequin/read-mannequin.ts');
  session.change({
    mannequin: await readMannequin(session.model, new Uint8Array(await file.arrayBuffer()), file.name),
  });
}

export function fileTools(session: Session): TemplateResult {
  const { avatar, mannequin, person } = session.now;
  const picker = (kind: keyof typeof LARGEST_BYTES, accept: string, load: typeof loadScan): TemplateResult => {
    const chosen = (input: HTMLInputElement) =>
      session.attempt(async () => {
        const [file] = input.files ?? [];
        // Otherwise choosing the same file again would do nothing.
        input.value = '';
        if (!file) return;
        if (file.size > LARGEST_BYTES[kind])
          throw new InputError(`${file.name} is larger than ${LARGEST_BYTES[kind] / 2 ** 20} MB.`);
        await load(session, file);
      });
    return html`<label class="chip">Load a ${kind}
      <input class="visually-hidden" type="file" accept=${accept} @change=${(event: Event) => chosen(event.target as HTMLInputElement)}>
    </label>`;
  };
  const save = async (format: AvatarFormat) =>
    saveFile(`body.${format}`, await exportAvatar(avatar, format, mannequin?.parts));
  const values = () =>
    JSON.stringify({ sex: person.sex, weightKg: person.weightKg, measurements: person.known }, null, 2);
  return html`
    ${chip('Undo', () => session.undo(), { isOff: !session.canUndo })}
    ${chip('Redo', () => session.redo(), { isOff: !session.canRedo })}
    <span class="gap"></span>
    ${picker('scan', '.json', loadScan)}
    ${picker('template', '.glb,.gltf,.vrm', loadTemplate)}
    ${mannequin ? chip('Drop the template', () => session.attempt(() => session.change({ mannequin: undefined }))) : nothing}
    <span class="gap"></span>
    ${chip('Export GLB', () => save('glb'))}
    ${chip('Export OBJ', () => save('obj'))}
    ${chip('Save values', () => saveFile('body.json', values()))}`;
}
