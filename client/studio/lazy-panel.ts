import { html } from 'lit-html';
import type { Panel, Studio } from './panel.ts';

export type StagePanel = Required<Pick<Panel, 'render' | 'open' | 'close'>>;

/** A tab that takes the stage, and whose code is fetched when it is first opened. */
export const lazyPanel =
  (title: string, load: () => Promise<(studio: Studio) => StagePanel>) =>
  (studio: Studio): Panel => {
    let panel: StagePanel | undefined;
    let isOpen = false;
    let note = 'Loading…';
    return {
      title,
      takesStage: true,
      render: () => panel?.render() ?? html`<p class="note">${note}</p>`,
      async open() {
        isOpen = true;
        if (panel) return panel.open();
        const make = await load().catch(() => undefined);
        if (panel || !isOpen) return;
        if (!make)
          note = 'This tab did not load. Check that the kiosk is running, save your values, and reload the page.';
        panel = make?.(studio);
        panel?.open();
        studio.refresh();
      },
      close() {
        isOpen = false;
        panel?.close();
      },
    };
  };
