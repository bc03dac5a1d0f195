/** What the person is asked. The host draws it as plain text. */

import type { HeldAction } from '../shared/protocol/questions';
import type { ApprovalCard } from './interrupt';

const MAX_REASON_CHARS = 500;

const WORDS = {
  en: {
    acts: 'The agent asks to do this in its browser.',
    sends: 'The page is about to send this. Nothing has left the browser yet.',
    action: 'Action',
    byPage: 'none; the page started it by itself',
    control: 'Control',
    site: 'Site',
    page: 'Page',
    around: 'Beside it',
    values: 'Fields',
    ticked: 'Ticked rows',
    totals: 'Totals',
    request: 'Request',
    body: 'Body',
    moreFields: (count: number): string => `… and ${count} more fields that are not shown`,
    unseen: '… and content from a file or a stream, which cannot be shown',
  },
  zh: {
    acts: '智能体请求执行以下操作。',
    sends: '页面即将发送以下内容，目前尚未发出。',
    action: '操作',
    byPage: '无，由页面自行发起',
    control: '控件',
    site: '站点',
    page: '页面',
    around: '所在位置',
    values: '表单内容',
    ticked: '已勾选的行',
    totals: '合计',
    request: '请求',
    body: '内容',
    moreFields: (count: number): string => `……另有 ${count} 个字段未显示`,
    unseen: '……另有来自文件或数据流的内容，无法显示',
  },
};

/** Outside text can then neither start a line of the card nor turn one round. */
function oneLine(words: string): string {
  return words
    .replace(/[\p{Cc}\u2028\u2029]+/gu, ' ')
    .replace(/\p{Cf}/gu, '')
    .trim();
}

function entry(label: string, value: string | undefined): string[] {
  return value ? [`${label}: ${oneLine(value)}`] : [];
}

function list(label: string, items: string[] = []): string[] {
  return items.length ? [`${label}:`, ...items.map((item) => `  • ${oneLine(item)}`)] : [];
}

export function confirmCard(held: HeldAction, inChinese: boolean): ApprovalCard {
  const { action, control, origins, around, tickedRows, totals, pageTitle, writes } = held;
  const say = WORDS[inChinese ? 'zh' : 'en'];
  const site = origins.join(', ');
  const values = held.values.map(([label, value]) => `${label}: ${value}`);
  const requests = writes?.map(({ method, url, fields, moreFields, hasUnseenPart }) => ({
    request: `${method} ${url}`,
    body: [
      ...fields.map(([name, value]) => (name ? `${name}: ${value}` : value)),
      ...(moreFields ? [say.moreFields(moreFields)] : []),
      ...(hasUnseenPart ? [say.unseen] : []),
    ],
  }));
  const description = [
    requests ? say.sends : say.acts,
    ...entry(say.page, pageTitle),
    ...entry(say.action, action || say.byPage),
    ...entry(say.control, control),
    ...entry(say.site, requests ? undefined : site),
    ...entry(say.around, around),
    ...list(say.values, values),
    ...list(say.ticked, tickedRows),
    ...list(say.totals, totals),
    ...(requests ?? []).flatMap(({ request, body }) => [
      '',
      ...entry(say.request, request),
      ...list(say.body, body),
    ]),
  ];
  return {
    name: 'playwright-cli confirm',
    args: requests ? { action, site, requests } : { action, control, site, values },
    description: description.join('\n'),
  };
}

export function handoverCard(givenReason: string, link: string, inChinese: boolean): ApprovalCard {
  const reason = givenReason.slice(0, MAX_REASON_CHARS);
  const description = inChinese
    ? `智能体需要你在它的浏览器中完成一步：${oneLine(reason)}\n\n打开 ${link} 并点击“接管”。完成后请在此批准，否则请拒绝。`
    : `The agent needs you to do a step in its browser: ${oneLine(reason)}\n\nOpen ${link} and press "Take control". Approve here when you are done, or reject if you cannot.`;
  return { name: 'playwright-cli handover', args: { reason, link }, description };
}
