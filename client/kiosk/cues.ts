// Tones and spoken cues. They never say a measurement, since the whole shop can hear them.
import type { VisitState } from '../../server/web/messages.ts';
import { steadyPrompts } from './coaching.ts';
import { languageTag, say, t } from './locale.ts';
import type { KioskPage } from './page.ts';
import { PROMPT_WORDS } from './words.ts';

const LOWEST_HZ = 440;
const PAST_HALFWAY = 0.55;
const CHIME_HZ = [659, 880, 1109];

export function addCues(page: KioskPage): void {
  let audio: AudioContext | undefined;
  const isHeard = (): boolean => page.isSoundOn && !page.state.isReplay;

  function tone(frequency: number, lengthS: number, delayS = 0): void {
    if (!isHeard()) return;
    audio ??= new AudioContext();
    // A browser keeps it suspended until the page is touched. Tones would pile up, and all sound at once.
    if (audio.state !== 'running') return void audio.resume();
    const startS = audio.currentTime + delayS;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0.15, startS).exponentialRampToValueAtTime(0.001, startS + lengthS);
    note.connect(volume).connect(audio.destination);
    note.start(startS);
    note.stop(startS + lengthS);
  }

  function speak(text: string): void {
    speechSynthesis.cancel();
    if (isHeard()) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: languageTag() }));
  }

  steadyPrompts(page, (prompt) => speak(say(PROMPT_WORDS[prompt])));

  let reached = 0;
  page.on('glance', ({ progress }) => {
    if (page.state.stage !== 'scanning' || progress <= reached) return;
    // The pitch climbs an octave over the turn, so the ear can follow the ring.
    tone(LOWEST_HZ * 2 ** progress, 0.12);
    if (reached < PAST_HALFWAY && progress >= PAST_HALFWAY && !page.state.wearing.frontOnly)
      speak(t('Halfway. Keep turning.', '已过一半，请继续转。'));
    reached = progress;
  });

  let before: Pick<VisitState, 'stage' | 'leavingInS'> = page.state;
  page.on('state', ({ stage, leavingInS, refusal }) => {
    if (leavingInS !== undefined && before.leavingInS === undefined) speak(t('Are you still there?', '您还在吗？'));
    if (stage !== before.stage) {
      reached = 0;
      if (stage === 'scanning') speak(say(PROMPT_WORDS['step-in']));
      if (stage === 'refused')
        speak(`${t('Let’s try once more.', '请再试一次。')} ${say(PROMPT_WORDS[refusal ?? 'interrupted'])}`);
      if (stage === 'invitation') speechSynthesis.cancel();
      if (stage === 'fitting') {
        for (const [index, frequency] of CHIME_HZ.entries()) tone(frequency, 0.7, 0.12 * index);
        speak(t('That’s it. You can relax.', '完成了，可以放松了。'));
      }
    }
    before = { stage, leavingInS };
  });
}
