import { SystemMessage, type BaseMessage } from '@langchain/core/messages';
import { packageText } from '../package/files';
import { filtersOrigins, type Settings } from '../shared/protocol/settings';

/** Depends only on the settings, so the system prompt is the same on every turn. */
export function promptText(
  { skillsDir, secrets, policy, viewUrl }: Settings,
  shellTool: string,
): string {
  const lines = [
    packageText('assets/prompt.md')
      .trim()
      .replaceAll('{{shell}}', () => shellTool)
      .replaceAll('{{skill}}', () => `${skillsDir}/SKILL.md`),
  ];
  if (filtersOrigins(policy) || policy.denied.length || policy.writes?.blocked.length)
    lines.push(
      '- An admin has limited sites or commands; `playwright-cli status` shows how. Do not work around a limit.',
    );
  if (secrets.length)
    lines.push(
      '- Secrets are typed by name: `playwright-cli fill <target> --secret=<name>`. `playwright-cli status` lists the names.',
    );
  if (policy.confirm || policy.writes?.confirmed.length)
    lines.push(
      "- Some actions need the user's yes. When one fails with APPROVAL_NEEDED, run `playwright-cli confirm` as a call of its own.",
    );
  if (viewUrl)
    lines.push(
      '- `playwright-cli view` prints a link at which the user can watch the browser. Pass it on when they want to see your work.',
      "- For a step that only the user can do, such as a sign-in, a code or a CAPTCHA, run `playwright-cli handover '<what to do>'` as a call of its own. It returns when they are done.",
    );
  return lines.join('\n');
}

export function appendToSystemMessage(
  message: BaseMessage | undefined,
  text: string,
): SystemMessage {
  const existing = message?.content ?? '';
  const content =
    typeof existing === 'string'
      ? [existing, text].filter(Boolean).join('\n\n')
      : [...existing, { type: 'text', text: existing.length ? `\n\n${text}` : text }];
  const { id, name, additional_kwargs, response_metadata } = message ?? {};
  return new SystemMessage({ content, id, name, additional_kwargs, response_metadata });
}
