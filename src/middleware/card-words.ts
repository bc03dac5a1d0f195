/** The fixed text of approval cards, in English and Chinese. */

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

const ENGLISH = {
  acts: 'The agent asks to do this in its browser.',
  sends: 'The page is about to send this. Nothing has left the browser yet.',
  action: 'Action',
  earlierAction: 'Before that',
  byPage: 'none; the page started it by itself',
  control: 'Control',
  site: 'Site',
  page: 'Page',
  row: 'Row',
  around: 'Beside it',
  values: 'Fields',
  ticked: 'Ticked rows',
  totals: 'Totals',
  changes: 'Changed by the agent',
  unlabelled: '(no label)',
  blank: '(blank)',
  sentAsShown: '(sent as shown)',
  sent: (value: string): string => `(sent as ${value})`,
  differs: (value: string): string => `(NOT SENT SO: the request has ${value})`,
  unproved: (value: string): string => `(not confirmed: the request has ${value} under its name)`,
  untied: '(could not be matched to the request)',
  was: 'was',
  inRow: 'row',
  inRequest: 'in the request',
  request: 'Request',
  body: 'Body',
  otherBody: 'Rest of the body',
  sharedBody: 'In each of them',
  differences: 'Where they differ',
  path: 'path',
  repeats: (times: number): string =>
    `The page has made this same request ${times} times. A yes sends all ${times} repeats.`,
  alike: (times: number): string => `There are ${times} like requests. A yes sends all ${times}.`,
  repeated: (times: number): string => `repeated: sent ${times} times`,
  moreFields: (more: number): string => `… and ${more} more fields that are not shown`,
  moreColumns: (more: number): string => `… and they differ in ${more} more fields, not shown`,
  tokens: (tokens: number): string => `… and ${count(tokens, 'token')}`,
  blanks: (blanks: number): string => `… and ${count(blanks, 'blank field')}`,
  unseen: '… and content from a file or a stream, which cannot be shown',
  unpacked: (packing: string): string => `It is sent compressed (${packing}), and shown unpacked.`,
  packed: (packing: string, maxMb: number): string =>
    `It is sent compressed (${packing}), and could not be unpacked within ${maxMb} MB.`,
};

const CHINESE: CardWords = {
  acts: '智能体请求执行以下操作。',
  sends: '页面即将发送以下内容，目前尚未发出。',
  action: '操作',
  earlierAction: '此前的操作',
  byPage: '无，由页面自行发起',
  control: '控件',
  site: '站点',
  page: '页面',
  row: '所在行',
  around: '所在位置',
  values: '表单内容',
  ticked: '已勾选的行',
  totals: '合计',
  changes: '智能体修改的字段',
  unlabelled: '（无标签）',
  blank: '（空）',
  sentAsShown: '（按原样发送）',
  sent: (value) => `（发送为 ${value}）`,
  differs: (value) => `（未按此发送：请求中为 ${value}）`,
  unproved: (value) => `（未能确认：请求中的同名字段为 ${value}）`,
  untied: '（未能与请求对应）',
  was: '原值',
  inRow: '所在行',
  inRequest: '请求字段',
  request: '请求',
  body: '内容',
  otherBody: '其余内容',
  sharedBody: '相同的内容',
  differences: '不同之处',
  path: '路径',
  repeats: (times) => `页面重复发起了 ${times} 次相同的请求。同意后 ${times} 次都会发出。`,
  alike: (times) => `共有 ${times} 个同类请求。同意后 ${times} 个都会发出。`,
  repeated: (times) => `重复：发送 ${times} 次`,
  moreFields: (more) => `……另有 ${more} 个字段未显示`,
  moreColumns: (more) => `……另有 ${more} 个字段不同，未显示`,
  tokens: (tokens) => `……另有 ${tokens} 个令牌`,
  blanks: (blanks) => `……另有 ${blanks} 个空字段`,
  unseen: '……另有来自文件或数据流的内容，无法显示',
  unpacked: (packing) => `内容经压缩（${packing}）发送，此处为解压后的内容。`,
  packed: (packing, maxMb) => `内容经压缩（${packing}）发送，未能在 ${maxMb} MB 以内解压。`,
};

export type CardWords = typeof ENGLISH;

export function cardWords(inChinese: boolean): CardWords {
  return inChinese ? CHINESE : ENGLISH;
}
