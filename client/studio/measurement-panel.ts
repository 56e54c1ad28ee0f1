// Every value beside the body, to type or to slide.
import { html, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import { evidenceOf } from '../../models/body/avatar.ts';
import { isBlank, parseValue } from '../../models/body/fields.ts';
import { MEASUREMENT_KEYS, PARAMETER_KEYS, type Sex, SIGMAS_PER_RANGE } from '../../models/body/measurements.ts';
import { humanRanges, STATURE_RANGE_MM } from '../../models/body/plausible.ts';
import { infer, type Trait } from '../../models/body/population.ts';
import { chip } from './controls.ts';
import type { Panel, Studio } from './panel.ts';
import { withTrait } from './session.ts';
import { labelOf, unitOf } from './words.ts';

const FIRST_OF_SURFACE = PARAMETER_KEYS.indexOf('headGirth');
const GROUPS: Record<string, readonly Trait[]> = {
  Build: ['stature', 'weightKg'],
  Surface: PARAMETER_KEYS.slice(FIRST_OF_SURFACE),
  Tailoring: MEASUREMENT_KEYS.slice(PARAMETER_KEYS.length),
  Skeleton: PARAMETER_KEYS.slice(1, FIRST_OF_SURFACE),
};
const SEXES: [string, Sex | undefined][] = [
  ['Female', 'female'],
  ['Male', 'male'],
  ['Either', undefined],
];

function standingOf(
  { session }: Studio,
  trait: Trait,
): { value: number; plusMinus: number; source: string; isSet: boolean } {
  const { person, avatar } = session.now;
  if (trait !== 'weightKg') {
    const { valueMm, plusMinusMm, source } = avatar.measurements[trait];
    return {
      value: person.known[trait]?.valueMm ?? valueMm,
      plusMinus: plusMinusMm,
      source,
      isSet: trait in person.known,
    };
  }
  if (person.weightKg) return { value: person.weightKg, plusMinus: 0, source: 'entered', isSet: true };
  const { value, sigma } = infer(session.model.population, evidenceOf(person), person.sex).estimates.weightKg;
  return { value, plusMinus: SIGMAS_PER_RANGE * sigma, source: 'inferred', isSet: false };
}

function row(studio: Studio, trait: Trait, typing: { trait?: Trait; text: string }): TemplateResult {
  const { session } = studio;
  const { population } = session.model;
  const { value, plusMinus, source, isSet } = standingOf(studio, trait);
  const [unit, label] = [unitOf(studio, trait), labelOf(trait)];
  const [least, most] = trait === 'stature' ? STATURE_RANGE_MM : humanRanges(population)[trait];
  const textOf = (event: Event): string => (event.target as HTMLInputElement).value;
  const set = (text: string) =>
    session.attempt(() => {
      typing.trait = undefined;
      const amount = isBlank(text) ? undefined : parseValue(population, trait, text, unit.size);
      session.change({ person: withTrait(session.now.person, trait, amount) });
    });
  const point = (): void => {
    studio.pointed = trait === 'weightKg' ? undefined : trait;
    studio.refresh();
  };
  return html`<li data-key=${trait} data-source=${source} ?data-pointed=${studio.pointed === trait} @pointerenter=${point} @focusin=${point}>
    <label for=${trait}>${label}</label>
    <input type="range" aria-label="${label}, slider" aria-valuetext="${(value / unit.size).toFixed(1)} ${unit.name}"
      min=${least} max=${most} .value=${live(value.toFixed(0))}
      @input=${(event: Event) => session.drag(trait, Number(textOf(event)))} @change=${() => session.endDrag()}>
    <input id=${trait} type="text" inputmode="decimal" autocomplete="off"
      .value=${live(typing.trait === trait ? typing.text : (value / unit.size).toFixed(1))}
      @input=${(event: Event) => Object.assign(typing, { trait, text: textOf(event) })}
      @blur=${() => Object.assign(typing, { trait: undefined })}
      @change=${(event: Event) => set(textOf(event))}>
    <span>${unit.name}</span>
    <small>${source}${plusMinus > 0 ? ` ±${(plusMinus / unit.size).toFixed(1)}` : ''}</small>
    <button type="button" title="Infer it again" aria-label="Infer ${label.toLowerCase()}" ?disabled=${!isSet} @click=${() => set('')}>×</button>
  </li>`;
}

export function measurementPanel(studio: Studio): Panel {
  const { session } = studio;
  // The page is drawn again whenever the pointer moves to another row, and that must not wipe a half-typed number.
  const typing = { text: '' };
  const change = (person: typeof session.now.person) => session.attempt(() => session.change({ person }));
  const useUnit = (unit: Studio['unit']): void => Object.assign(studio, { unit }).refresh();
  return {
    title: 'Body',
    render: () => html`
      <div class="choices">
        <div class="chips" role="group" aria-label="Sex">
          ${SEXES.map(([text, sex]) => chip(text, () => change({ ...session.now.person, sex }), { isOn: session.now.person.sex === sex }))}
        </div>
        <div class="chips" role="group" aria-label="Unit">
          ${(['cm', 'in'] as const).map((unit) => chip(unit, () => useUnit(unit), { isOn: studio.unit === unit }))}
        </div>
        ${chip('Infer all', () => change({ sex: session.now.person.sex, known: {} }))}
      </div>
      ${Object.entries(GROUPS).map(
        ([title, traits]) => html`<h2 class="eyebrow">${title}</h2>
          <ul class="values">${traits.map((trait) => row(studio, trait, typing))}</ul>`,
      )}`,
  };
}
