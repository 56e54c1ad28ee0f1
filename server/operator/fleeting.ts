const FORGET_AFTER_MS = 15 * 60_000;

/** Holds what was seen of a person between two steps of the staff's work, and forgets it if they never take the next. */
export class Fleeting<Value> {
  private held?: { value: Value; timer: NodeJS.Timeout };

  get value(): Value | undefined {
    return this.held?.value;
  }

  keep(value: Value): void {
    this.forget();
    this.held = { value, timer: setTimeout(() => this.forget(), FORGET_AFTER_MS).unref() };
  }

  forget(): void {
    clearTimeout(this.held?.timer);
    this.held = undefined;
  }
}
