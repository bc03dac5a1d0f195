/** What the person is asked. A chat may draw it as Markdown, so outside text is set as code. */
import type { HeldAction } from '../shared/protocol/questions';
import type { ApprovalCard } from './interrupt';

const MAX_REASON_CHARS = 500;

function asCode(words: string): string {
  return `\`${
    words
      .replace(/[\p{Cc}\p{Cf}\u2028\u2029]+/gu, ' ')
      .replaceAll('`', "'")
      .trim() || ' '
  }\``;
}

export function confirmCard(
  { action, control, origins, values }: HeldAction,
  inChinese: boolean,
): ApprovalCard {
  const site = origins.join(', ');
  const [intro, actionLabel, controlLabel, siteLabel, valuesLabel] = inChinese
    ? ['智能体请求执行以下操作。', '操作', '控件', '站点', '表单内容']
    : ['The agent asks to do this in its browser.', 'Action', 'Control', 'Site', 'The form holds'];
  const description = [
    intro,
    `- ${actionLabel}: ${asCode(action)}`,
    ...(control ? [`- ${controlLabel}: ${asCode(control)}`] : []),
    `- ${siteLabel}: ${asCode(site)}`,
    ...(values.length ? [`- ${valuesLabel}:`] : []),
    ...values.map(([label, value]) => `  - ${asCode(label)}: ${asCode(value)}`),
  ];
  return {
    name: 'playwright-cli confirm',
    args: { action, control, site, values: values.map(([label, value]) => `${label}: ${value}`) },
    description: description.join('\n'),
  };
}

export function handoverCard(givenReason: string, link: string, inChinese: boolean): ApprovalCard {
  const reason = givenReason.slice(0, MAX_REASON_CHARS);
  const description = inChinese
    ? `智能体需要你在它的浏览器中完成一步：${asCode(reason)}\n\n打开 ${link} 并点击“接管”。完成后请在此批准，否则请拒绝。`
    : `The agent needs you to do a step in its browser: ${asCode(reason)}\n\nOpen ${link} and press "Take control". Approve here when you are done, or reject if you cannot.`;
  return { name: 'playwright-cli handover', args: { reason, link }, description };
}
