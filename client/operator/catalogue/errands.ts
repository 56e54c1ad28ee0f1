// What shoppers have asked to be brought. It stands above every page of the console.
import './catalogue.css';
import { html, render } from 'lit-html';
import type { Errand } from '../../../server/web/shop-messages.ts';
import { api } from '../api.ts';
import { socket } from '../connection.ts';
import { button } from '../widgets.ts';

export const errandsBanner = Object.assign(document.createElement('div'), {
  className: 'errands',
  role: 'log',
  ariaLabel: 'Shoppers’ requests',
});
const TITLE = document.title;

function row({ id, askedAtMs, name, colour, size, sku, stock, status }: Errand): unknown {
  const answer = (answered: string) => () => api('POST', `catalogue/errands/${id}`, { status: answered });
  const time = new Date(askedAtMs).toLocaleTimeString('en-GB', { timeStyle: 'short' });
  return html`<div class="banner ${status === 'asked' ? 'fair' : 'good'}">
    <p><b>${status === 'asked' ? 'Please bring' : 'On its way:'} ${name}, ${colour}, size ${size}</b>
      <span class="note">${[sku, stock === undefined ? '' : `${stock} in stock`, `asked at ${time}`].filter(Boolean).join(' · ')}</span></p>
    <div class="actions">
      ${status === 'asked' ? button('On my way', answer('coming'), 'primary') : button('Done', answer('done'), 'primary')}
      ${button('Can’t find it', answer('unavailable'))}
    </div>
  </div>`;
}

socket.on('errands', (errands) => {
  const waiting = errands.filter(({ status }) => status === 'asked').length;
  document.title = waiting > 0 ? `(${waiting}) ${TITLE}` : TITLE;
  render(errands.map(row), errandsBanner);
});
