import { html, nothing, render, type TemplateResult } from 'lit-html';
import { BODY_MODEL_FILE } from '../../models/body/body-model.ts';
import { fetchBodyModel } from '../../models/body/fetch-model.ts';
import { loadLooks } from '../stage/dress.ts';
import { chip } from './controls.ts';
import { fileTools } from './files.ts';
import { addHandles } from './handles.ts';
import type { Panel, Studio } from './panel.ts';
import { PANELS } from './panels.ts';
import { Session } from './session.ts';
import { VIEWS, Viewport } from './viewport.ts';
import { inPageWords } from './words.ts';

const find = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

function viewTools({ viewport, refresh }: Studio): TemplateResult {
  const { overlays } = viewport;
  const toggle = (name: keyof typeof overlays): void => {
    overlays[name] = !overlays[name];
    refresh();
  };
  return html`
    <div class="chips" role="group" aria-label="View">
      ${Object.entries(VIEWS).map(([name, headingRad]) => chip(name, () => viewport.lookFrom(headingRad)))}
    </div>
    <div class="chips" role="group" aria-label="Overlays">
      ${(Object.keys(overlays) as (keyof typeof overlays)[]).map((name) => chip(name, () => toggle(name), { isOn: overlays[name] }))}
    </div>`;
}

async function start(): Promise<void> {
  const [model, looks] = await Promise.all([fetchBodyModel(`/assets/${BODY_MODEL_FILE}`), loadLooks()]);
  const [session, viewport] = [new Session(model), new Viewport(find('stage') as HTMLCanvasElement)];
  let isDrawDue = false;
  const refresh = (): void => {
    if (!isDrawDue) requestAnimationFrame(draw);
    isDrawDue = true;
  };
  const studio: Studio = { session, viewport, unit: 'cm', refresh };
  const panels = PANELS.map((make) => make(studio));
  const placeHandles = addHandles(find('handles'), studio);
  let [panel] = panels;

  function choose(next: Panel): void {
    if (next === panel) return;
    panel.close?.();
    if (panel.takesStage) viewport.lookFrom(VIEWS.Front);
    panel = next;
    panel.open?.();
    refresh();
  }

  function draw(): void {
    isDrawDue = false;
    const { avatar, mannequin } = session.now;
    viewport.figure.visible = !panel.takesStage;
    if (viewport.figure.visible)
      viewport.show(avatar, (mannequin ?? model).template, mannequin ? undefined : looks.eyes, studio.pointed);
    viewport.draw();
    placeHandles();
    const tabs = panels.map(
      (each) =>
        html`<button type="button" aria-current=${each === panel} @click=${() => choose(each)}>${each.title}</button>`,
    );
    render(
      html`<nav class="tabs" aria-label="Panels">${tabs}</nav><div class="panel">${panel.render()}</div>`,
      find('side'),
    );
    render(fileTools(session), find('files'));
    render(panel.takesStage ? nothing : viewTools(studio), find('view-tools'));
    find('message').textContent = inPageWords(studio, session.message);
  }

  session.onChange(refresh);
  viewport.stage.controls.addEventListener('change', refresh);
  new ResizeObserver(refresh).observe(find('stage'));
  addEventListener('keydown', (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key) || panel.takesStage) return;
    event.preventDefault();
    if (key === 'y' || event.shiftKey) session.redo();
    else session.undo();
  });
}

start().catch((error: Error) => {
  find('message').textContent = `The studio could not start. ${error.message}`;
});
