import type { Prompt } from '../../server/web/messages.ts';
import type { KioskPage } from './page.ts';

/** A prompt must be the only one for this long, so that words neither flicker nor stammer. */
const STEADY_MS = 250;

/** Follows the scan's prompts, and calls `onChange` with each one that lasts. */
export function steadyPrompts(page: KioskPage, onChange: (prompt: Prompt) => void): { prompt: Prompt } {
  const coaching: { prompt: Prompt } = { prompt: 'step-in' };
  let next: { prompt: Prompt; timer: number } | undefined;
  page.on('state', ({ stage }) => {
    if (stage === 'scanning') return;
    clearTimeout(next?.timer);
    [coaching.prompt, next] = ['step-in', undefined];
  });
  page.on('glance', ({ prompt }) => {
    if (page.state.stage !== 'scanning' || prompt === next?.prompt) return;
    clearTimeout(next?.timer);
    const adopt = (): void => {
      if (prompt === coaching.prompt) return;
      coaching.prompt = prompt;
      onChange(prompt);
    };
    next = { prompt, timer: window.setTimeout(adopt, STEADY_MS) };
  });
  return coaching;
}
