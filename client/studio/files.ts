// Undo, loading and export. Files are read and made in the page.
import { html, nothing, type TemplateResult } from 'lit-html';
import { parsePerson } from '../../models/body/person.ts';
import { type AvatarFormat, exportAvatar } from '../../models/formats/avatar-bytes.ts';
import { LARGEST_MESH_BYTES } from '../../models/formats/triangle-mesh.ts';
import { chip, filePicker, readBytes, readJson } from './controls.ts';
import { saveFile } from './save-file.ts';
import type { Session } from './session.ts';

const LARGEST_SCAN_BYTES = 2 ** 20;

async function loadScan(session: Session, file: File): Promise<void> {
  session.change({ person: parsePerson(session.model.population, await readJson(file, LARGEST_SCAN_BYTES)) });
}

async function loadTemplate(session: Session, file: File): Promise<void> {
  const { readMannequin } = await import('../../models/mannequin/read-mannequin.ts');
  session.change({
    mannequin: await readMannequin(session.model, await readBytes(file, LARGEST_MESH_BYTES), file.name),
  });
}

export function fileTools(session: Session): TemplateResult {
  const { avatar, mannequin, person } = session.now;
  const save = async (format: AvatarFormat) =>
    saveFile(`body.${format}`, await exportAvatar(avatar, format, mannequin?.parts));
  const values = () =>
    JSON.stringify({ sex: person.sex, weightKg: person.weightKg, measurements: person.known }, null, 2);
  return html`
    ${chip('Undo', () => session.undo(), { isOff: !session.canUndo })}
    ${chip('Redo', () => session.redo(), { isOff: !session.canRedo })}
    <span class="gap"></span>
    ${filePicker('Load a scan', '.json', (file) => session.attempt(() => loadScan(session, file)))}
    ${filePicker('Load a template', '.glb,.gltf,.vrm', (file) => session.attempt(() => loadTemplate(session, file)))}
    ${mannequin ? chip('Drop the template', () => session.attempt(() => session.change({ mannequin: undefined }))) : nothing}
    <span class="gap"></span>
    ${chip('Export GLB', () => save('glb'))}
    ${chip('Export OBJ', () => save('obj'))}
    ${chip('Save values', () => saveFile('body.json', values()))}`;
}
