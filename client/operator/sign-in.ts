import { html, type TemplateResult } from 'lit-html';
import { api } from './api.ts';
import { field, form, submit } from './widgets.ts';

export const passwordInput = (name: string, autocomplete: 'current-password' | 'new-password'): TemplateResult =>
  html`<input name=${name} type="password" required autocomplete=${autocomplete}>`;

export const newPasswordFields = (): TemplateResult => html`
  ${field('New password', passwordInput('password', 'new-password'), 'At least 8 characters.')}
  ${field('The same again', passwordInput('again', 'new-password'))}`;

export function checkRepeated({ password, again }: Record<string, string>): void {
  if (password !== again) throw new Error('The two passwords differ.');
}

export function signInScreen(needsSetup: boolean, enter: () => Promise<void>): TemplateResult {
  const setUp = form(
    html`<p>The kiosk printed a setup code in its terminal when it started. It shows that this computer is yours.</p>
      ${field('Setup code', html`<input name="code" required autocomplete="off" autocapitalize="characters" spellcheck="false">`)}
      ${newPasswordFields()} ${submit('Set the password')}`,
    async (values) => {
      checkRepeated(values);
      await api('POST', '/api/access/setup', values);
      await enter();
    },
  );
  const signIn = form(
    html`${field('Password', passwordInput('password', 'current-password'))}
      <label class="tick"><input name="isAtDesk" type="checkbox"> This is the staff’s desk. Stay signed in for shoppers’ requests.</label>
      ${submit('Sign in')}`,
    async ({ password, isAtDesk }) => {
      await api('POST', '/api/access/sign-in', { password, isAtDesk: Boolean(isAtDesk) });
      await enter();
    },
  );
  return html`<main class="gate"><div class="card">
    <p class="eyebrow">fitkiosk operator</p>
    <h1>${needsSetup ? 'Choose a password' : 'Sign in'}</h1>
    ${needsSetup ? setUp : signIn}
    <p class="note">Lost the ${needsSetup ? 'code' : 'password'}? Run <code>fitkiosk reset-password</code> on the kiosk's computer.</p>
  </div></main>`;
}
