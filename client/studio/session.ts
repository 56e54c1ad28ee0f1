// What is being edited, and its history. Nothing here leaves the browser.
import { type Avatar, entered, followEdits, type Person, withoutInferred } from '../../models/body/avatar.ts';
import type { BodyModel } from '../../models/body/body-model.ts';
import { checkedAvatar } from '../../models/body/checked-avatar.ts';
import type { Trait } from '../../models/body/population.ts';
import { InputError } from '../../models/input-error.ts';
import type { Mannequin } from '../../models/mannequin/read-mannequin.ts';

interface Step {
  person: Person;
  mannequin?: Mannequin;
  avatar: Avatar;
}

const FIRST_PERSON: Person = { sex: 'female', known: { stature: entered(1680) } };
const MOST_UNDOS = 100;

/** Without a `value`, the trait is left to be inferred. */
export function withTrait(person: Person, trait: Trait, value?: number): Person {
  if (trait === 'weightKg') return { ...person, known: withoutInferred(person.known), weightKg: value };
  const { [trait]: _, ...others } = withoutInferred(person.known);
  return { ...person, known: value === undefined ? others : { ...others, [trait]: entered(value) } };
}

export class Session {
  now: Step;
  /** Why the last edit was refused, or what it missed. */
  message = '';
  private readonly undos: Step[] = [];
  private redos: Step[] = [];
  private follow?: (person: Person) => Avatar;
  private readonly listeners: (() => void)[] = [];

  constructor(readonly model: BodyModel) {
    this.now = { person: FIRST_PERSON, avatar: checkedAvatar(model, FIRST_PERSON) };
  }

  get canUndo(): boolean {
    return this.undos.length > 0;
  }

  get canRedo(): boolean {
    return this.redos.length > 0;
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Shows bad input as a message. Whatever `work` did not get to change stays as it was. */
  async attempt(work: () => void | Promise<void>): Promise<void> {
    this.message = '';
    try {
      await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.message = error.message;
    }
    for (const listener of this.listeners) listener();
  }

  /** One step of history. It throws on bad input, so call it within `attempt`. */
  change(changes: Partial<Omit<Step, 'avatar'>>): void {
    const { person, mannequin } = { ...this.now, ...changes };
    const avatar = checkedAvatar(mannequin ?? this.model, person);
    this.endDrag();
    this.remember();
    this.now = { person, mannequin, avatar };
    this.message = avatar.warnings.join(' ');
  }

  /** All the values of one drag make one step of history. */
  drag(trait: Trait, value: number): void {
    void this.attempt(() => {
      const model = this.now.mannequin ?? this.model;
      const person = withTrait(this.now.person, trait, value);
      const follow = this.follow ?? followEdits(model);
      const avatar = checkedAvatar(model, person, follow);
      if (!this.follow) this.remember();
      this.follow = follow;
      this.now = { ...this.now, person, avatar };
      this.message = avatar.warnings.join(' ');
    });
  }

  endDrag(): void {
    this.follow = undefined;
  }

  undo(): void {
    this.travel(this.undos, this.redos);
  }

  redo(): void {
    this.travel(this.redos, this.undos);
  }

  private travel(from: Step[], to: Step[]): void {
    void this.attempt(() => {
      const step = from.pop();
      if (!step) return;
      this.endDrag();
      to.push(this.now);
      this.now = step;
    });
  }

  private remember(): void {
    if (this.undos.push(this.now) > MOST_UNDOS) this.undos.shift();
    this.redos = [];
  }
}
