import { html, svg } from 'lit-html';
import { api } from '../api.ts';
import { inWords } from '../format.ts';
import type { Page } from '../pages.ts';
import { card, download, table } from '../widgets.ts';

interface Usage {
  rows: { day: string; event: string; count: number }[];
  savedProfiles: number | null;
}

const DAYS = 30;
const HEADLINES = { started: 'Visits', scanned: 'Scans', typed: 'Typed in', 'walked-away': 'Walked away' };

function dayOf(daysAgo: number): Date {
  const date = new Date();
  date.setDate(date.getDate() - daysAgo);
  return date;
}
/** Swedish dates are written YYYY-MM-DD, in local time. */
const keyOf = (date: Date): string => date.toLocaleDateString('sv');

export const usagePage: Page = async ({ show }) => {
  const { rows, savedProfiles } = await api<Usage>('GET', 'usage');
  const total = (event: string, from: string, to = '9999'): number =>
    rows.reduce((sum, row) => sum + (row.event === event && row.day >= from && row.day <= to ? row.count : 0), 0);
  const dates = Array.from({ length: DAYS }, (_, index) => dayOf(DAYS - 1 - index));
  const days = dates.map(keyOf);
  const visits = days.map((day) => total('started', day, day));
  const most = Math.max(1, ...visits);
  const bars = visits.map((count, index) => {
    const [x, height] = [30 * index + 15, 1 + (110 * count) / most];
    const label = index % 5 === 2 ? dates[index].toLocaleDateString('en-GB', { day: 'numeric', month: 'short' }) : '';
    return svg`<rect x=${x - 11} y=${130 - height} width="22" height=${height}/><text x=${x} y=${124 - height}>${count || ''}</text><text x=${x} y="148">${label}</text>`;
  });
  const figures = [
    ...Object.entries(HEADLINES).map(([event, title]) => [title, total(event, days[0])]),
    ['Profiles kept now', savedProfiles ?? 'Unknown'],
  ];
  const events = [...new Set(rows.map(({ event }) => event))].sort();
  show(html`
    ${card(
      `The last ${DAYS} days`,
      html`
      <dl class="figures">${figures.map(([title, value]) => html`<div><dt>${title}</dt><dd>${value}</dd></div>`)}</dl>
      <svg class="bars" viewBox="0 0 900 154" role="img" aria-label="Visits each day: ${visits.join(', ')}">${bars}</svg>`,
    )}
    ${card(
      'Everything counted',
      html`
      ${table(
        ['Event', 'Today', '7 days', `${DAYS} days`, 'Ever'],
        events.map((event) => [
          inWords(event.replace(':', ': ')),
          ...[keyOf(dayOf(0)), keyOf(dayOf(6)), days[0], ''].map((from) => total(event, from)),
        ]),
      )}
      <p class="note">These are counts for each day. No time, measurement or person is kept with them.</p>
      <div class="actions">${download('Download as CSV', 'usage.csv')}</div>`,
    )}`);
};
