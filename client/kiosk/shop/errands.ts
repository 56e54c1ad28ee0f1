// "Bring me this size", and what the staff answer.
import { html } from 'lit-html';
import type { Errand } from '../../../server/web/shop-messages.ts';
import { say, t, type Words } from '../locale.ts';
import type { KioskPage } from '../page.ts';

const STATUS_WORDS: Record<Errand['status'], Words> = {
  asked: { en: 'We’ve asked the staff', zh: '已通知店员' },
  coming: { en: 'It’s on its way', zh: '店员正在送来' },
  unavailable: { en: 'Sorry, we can’t find it', zh: '抱歉，暂时没有找到' },
};

export class Errands {
  private bySku = new Map<string, Errand>();

  constructor(private readonly page: KioskPage) {
    page.on('wipe', () => {
      this.bySku = new Map();
    });
    page.socket.on('shop:errand', ({ id, status }: { id: string; status: Errand['status'] | 'done' }) => {
      const errand = [...this.bySku.values()].find((each) => each.id === id);
      if (!errand) return;
      if (status === 'done') this.bySku.delete(errand.sku);
      else {
        errand.status = status;
        const isButtonShown = document.querySelector(`[data-errand="${CSS.escape(id)}"]`);
        if (!isButtonShown) page.notify(`${errand.name}, ${errand.size}: ${say(STATUS_WORDS[status])}`);
      }
      page.update();
    });
  }

  button(sku: string, kind: 'primary' | '' = ''): unknown {
    const { id, status } = this.bySku.get(sku) ?? {};
    return html`<button type="button" class="button bring ${status ? 'asked' : kind}" aria-disabled=${Boolean(status)}
      aria-live="polite" data-errand=${id}
      @click=${() => status || this.ask(sku)}>${status ? say(STATUS_WORDS[status]) : t('Bring me this size', '请送来这个尺码')}</button>`;
  }

  private async ask(sku: string): Promise<void> {
    const { page, bySku } = this;
    const answer = await page.ask<{ errand: Errand; isSeen: boolean }>('shop:bring', sku).catch(() => undefined);
    if (bySku !== this.bySku) return;
    if (answer) bySku.set(sku, answer.errand);
    if (!answer?.isSeen)
      page.notify(
        t(
          `Nobody is at the desk just now. Please ask any of our staff for ${sku}.`,
          `服务台暂时无人，请向店员出示货号 ${sku}。`,
        ),
      );
    page.update();
  }
}
