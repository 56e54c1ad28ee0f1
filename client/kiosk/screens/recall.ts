import { heading } from '../controls.ts';
import { EntryForm, submitButton } from '../entry-form.ts';
import { t } from '../locale.ts';
import type { KioskPage, View } from '../page.ts';

const CODE_KEYS = '1234567890ABCDEFGHJKMNPQRSTVWXYZ';
const LONGEST_CODE = 40;

export function recallScreen(page: KioskPage): View {
  const form = new EntryForm(page, LONGEST_CODE);
  return () => [
    heading(
      t('Welcome back', '欢迎回来'),
      t('Type or scan your code', '请输入或扫描您的代码'),
      t('It opens your profile, which you can then update or delete.', '打开档案后，您可以更新或删除。'),
    ),
    form.render(
      [form.field('code', t('Code', '代码'), 'FK-XXXX-XXXX-XXXX-XXXX'), form.keypad(CODE_KEYS)],
      submitButton(t('Open my profile', '打开我的档案')),
      () => ({ kind: 'recall', code: form.texts.get('code') ?? '' }),
    ),
  ];
}
