import { html } from 'lit-html';
import type { Panel, Studio } from './panel.ts';

export type StagePanel = Required<Pick<Panel, 'render' | 'open' | 'close'>>;

/** A tab that takes the stage, and whose code is fetched when it is first opened. */
export const lazyPanel =
  (title: string, load: () => Promise<(studio: Studio) => StagePanel>) =>
  (studio: Studio): Panel => {
    let panel: StagePanel | undefined;
    let isOpen = false;
    return {
      title,
      takesStage: true,
      render: () => panel?.render() ?? html`<p class="note">Loading…</p>`,
      async open() {
        isOpen = true;
        if (panel) return panel.open();
        const make = await load();
        if (panel || !isOpen) return;
        panel = make(studio);
        panel.open();
        studio.refresh();
      },
      close() {
        isOpen = false;
        panel?.close();
      },
    };
  };
