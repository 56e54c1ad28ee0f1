import type { ChildPart } from 'lit-html';
import { Directive, directive } from 'lit-html/directive.js';
import { clearPart, setCommittedValue } from 'lit-html/directive-helpers.js';

class Afresh extends Directive {
  private key: unknown;

  render(_key: unknown, content: unknown): unknown {
    return content;
  }

  override update(part: ChildPart, [key, content]: [unknown, unknown]): unknown {
    if (key !== this.key) {
      clearPart(part);
      setCommittedValue(part);
    }
    this.key = key;
    return content;
  }
}

/**
 * Builds its content anew whenever the key changes. lit-html's own `keyed` does not clear the part first, so it keeps
 * old elements alive if they hold a directive such as `until`, and with them whatever a shopper was shown.
 */
export const afresh = directive(Afresh);
