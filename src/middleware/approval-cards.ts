/** Builds the cards for `confirm` and `handover`. The host renders them as plain text. */

import type { HeldAction } from '../shared/protocol/questions';
import { entry, list, oneLine } from './card-lines';
import { cardWords } from './card-words';
import type { ApprovalCard } from './interrupt';
import { jobLines } from './job-card';
import { writesArguments, writesLines } from './writes-card';

const MAX_REASON_CHARS = 500;

export function confirmCard(held: HeldAction, inChinese: boolean): ApprovalCard {
  const { action, control, origins, around, tickedRows, totals, pageTitle } = held;
  const { writes, requests = [], causes = [], changes = [] } = held;
  const say = cardWords(inChinese);
  const name = 'playwright-cli confirm';
  const site = origins.join(', ');
  if (held.job) {
    const { name: job, rowCount: rows, sums } = held.job;
    const description = jobLines(held.job, site, inChinese).join('\n');
    return {
      name,
      args: { action, job, site, rows, sums: sums.map((sum) => sum.join(': ')) },
      description,
    };
  }
  if (writes) {
    const card = { writes, requests, causes, changes };
    const lines = writesLines(card, say);
    return {
      name,
      args: { action, site, ...writesArguments(card, say) },
      description: [say.sends, ...entry(say.page, pageTitle), ...lines].join('\n'),
    };
  }

  const values = held.values.map(([label, value]) => `${label}: ${value}`);
  const description = [
    say.acts,
    ...entry(say.page, pageTitle),
    ...entry(say.action, action),
    ...entry(say.control, control),
    ...entry(say.site, site),
    ...entry(say.around, around),
    ...list(say.values, values),
    ...list(say.ticked, tickedRows),
    ...list(say.totals, totals),
  ];
  return { name, args: { action, control, site, values }, description: description.join('\n') };
}

export function handoverCard(givenReason: string, link: string, inChinese: boolean): ApprovalCard {
  const reason = givenReason.slice(0, MAX_REASON_CHARS);
  const description = inChinese
    ? `智能体需要你在它的浏览器中完成一步：${oneLine(reason)}\n\n打开 ${link} 并点击“接管”。完成后请在此批准，否则请拒绝。`
    : `The agent needs you to do a step in its browser: ${oneLine(reason)}\n\nOpen ${link} and press "Take control". Approve here when you are done, or reject if you cannot.`;
  return { name: 'playwright-cli handover', args: { reason, link }, description };
}
