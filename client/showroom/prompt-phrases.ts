// Shows the phrase of gestures that the operator has attached to the prompt on the screen. With none, it does nothing.
import type { PhrasePrompt } from '../../models/showroom/file-terms.ts';
import type { ShowroomPlan } from '../../server/web/showroom-messages.ts';
import { steadyPrompts } from '../kiosk/coaching.ts';
import { byId, type KioskPage } from '../kiosk/page.ts';
import { Projector } from './projector.ts';

/** Returns a function that takes each new plan. */
export function showPhrases(page: KioskPage): (plan: ShowroomPlan) => void {
  const frame = Object.assign(document.createElement('div'), { id: 'signer', ariaHidden: 'true' });
  const coaching = steadyPrompts(page, update);
  let signing: { plan: ShowroomPlan; projector: Projector; isReady: boolean; prompt?: string } | undefined;

  function promptNow(): PhrasePrompt {
    const { stage, leavingInS, refusal = 'interrupted' } = page.state;
    if (leavingInS !== undefined) return 'leaving';
    return stage === 'scanning' ? coaching.prompt : stage === 'refused' ? refusal : stage;
  }

  function update(): void {
    const prompt = page.absence ? '' : promptNow();
    if (!signing?.isReady || prompt === signing.prompt) return;
    const { phrases, gestures } = signing.plan;
    const names = phrases[prompt] ?? [];
    signing.prompt = prompt;
    frame.dataset.phrase = names.join(', ');
    signing.projector.work.sign(
      names,
      gestures.filter(({ name }) => names.includes(name)),
    );
  }

  page.on('update', update);
  return (plan) => {
    signing?.projector.close();
    signing = undefined;
    frame.remove();
    if (!Object.values(plan.phrases).some((names) => names?.length)) return;
    const projector = new Projector(frame);
    const started = { plan, projector, isReady: false };
    signing = started;
    frame.dataset.phrase = '';
    frame.append(projector.canvas);
    byId('overlay').after(frame);
    projector.showSigner(plan).then(
      () => {
        started.isReady = true;
        update();
      },
      (error: Error) => console.warn(`Phrases cannot be shown. ${error.message}`),
    );
  };
}
