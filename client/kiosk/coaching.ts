import type { Prompt } from '../../server/web/messages.ts';
import type { KioskPage } from './page.ts';

/** A prompt must hold for this many glances, about ten a second, so that words neither flicker nor stammer. */
const STEADY_GLANCES = 3;

/** Follows the scan's prompts, and calls `onChange` with each one that lasts. */
export function steadyPrompts(page: KioskPage, onChange: (prompt: Prompt) => void): { prompt: Prompt } {
  const coaching: { prompt: Prompt } = { prompt: 'step-in' };
  let recent: Prompt[] = [];
  page.on('state', ({ stage }) => {
    if (stage !== 'scanning') [coaching.prompt, recent] = ['step-in', []];
  });
  page.on('glance', ({ prompt }) => {
    if (page.state.stage !== 'scanning') return;
    recent = [...recent, prompt].slice(-STEADY_GLANCES);
    if (prompt === coaching.prompt || recent.filter((other) => other === prompt).length < STEADY_GLANCES) return;
    coaching.prompt = prompt;
    onChange(prompt);
  });
  return coaching;
}
