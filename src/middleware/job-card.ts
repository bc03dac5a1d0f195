/** The card that asks for one yes to a whole run of a job. */
import { chunk } from 'es-toolkit';
import type { JobCard, JobCardWrite } from '../shared/protocol/questions';
import { entry, item, list, remark, section } from './card-lines';

type Step = JobCard['steps'][number];
type Sentence = (first: string, second: string) => string;

const ENGLISH = {
  intro: (rows: number): string =>
    `The agent asks to run a job for ${rows === 1 ? '1 row' : `${rows} rows`}. Nothing has run yet.`,
  again: 'These rows will be sent EVEN IF THEY WERE SENT BEFORE.',
  job: 'Job',
  site: 'Site',
  file: 'File',
  steps: 'For each row',
  writes: 'Each row may send this once. Any other write needs its own yes',
  exampleWrites: 'The example sent',
  setByPage: 'Set by the page',
  moreFields: (more: number): string => `… and ${more} more fields`,
  sums: 'Sums',
  rows: 'Rows',
  line: (line: number): string => `line ${line}`,
  moreRows: (more: number): string =>
    `… and ${more} more rows, which the count and the sums include`,
  thenEnter: ', then press Enter',
  verbs: {
    goto: (url) => `Go to ${url}`,
    click: (target) => `Click ${target}`,
    dblclick: (target) => `Double-click ${target}`,
    hover: (target) => `Point at ${target}`,
    fill: (target, value) => `Set ${target} to ${value}`,
    'fill-rows': (target, file) => `Enter the lines of ${file} in ${target}`,
    select: (target, value) => `Choose ${value} for ${target}`,
    check: (target) => `Tick ${target}`,
    uncheck: (target) => `Untick ${target}`,
    type: (value) => `Type ${value}`,
    press: (key) => `Press ${key}`,
    upload: (file) => `Upload ${file}`,
    wait: (condition) => `Wait for ${condition}`,
    'dialog-accept': (answer) => `Accept the dialog ${answer}`,
    'dialog-dismiss': () => 'Dismiss the dialog',
  } as Record<string, Sentence | undefined>,
};

const CHINESE: typeof ENGLISH = {
  intro: (rows) => `智能体请求对 ${rows} 行数据运行一个批量任务，目前尚未开始。`,
  again: '这些行即使以前已发送过，也会再次发送。',
  job: '任务',
  site: '站点',
  file: '文件',
  steps: '每一行的步骤',
  writes: '每一行可发送以下请求各一次，其他写入仍需另行批准',
  exampleWrites: '示例发送了',
  setByPage: '由页面填写',
  moreFields: (more) => `……另有 ${more} 个字段`,
  sums: '合计',
  rows: '数据',
  line: (line) => `第 ${line} 行`,
  moreRows: (more) => `……另有 ${more} 行，已计入行数与合计`,
  thenEnter: '，然后按回车',
  verbs: {
    goto: (url) => `打开 ${url}`,
    click: (target) => `点击 ${target}`,
    dblclick: (target) => `双击 ${target}`,
    hover: (target) => `指向 ${target}`,
    fill: (target, value) => `在 ${target} 中填写 ${value}`,
    'fill-rows': (target, file) => `将 ${file} 的各行录入 ${target}`,
    select: (target, value) => `在 ${target} 中选择 ${value}`,
    check: (target) => `勾选 ${target}`,
    uncheck: (target) => `取消勾选 ${target}`,
    type: (value) => `输入 ${value}`,
    press: (key) => `按下 ${key}`,
    upload: (file) => `上传 ${file}`,
    wait: (condition) => `等待 ${condition}`,
    'dialog-accept': (answer) => `确认对话框 ${answer}`,
    'dialog-dismiss': () => '取消对话框',
  },
};

type Words = typeof ENGLISH;

/** A verb without a sentence is shown as its command. */
function stepSentence({ verb, args, flags }: Step, say: Words): string {
  const sentence = say.verbs[verb === 'fill-form' ? 'fill' : verb];
  if (!sentence) return [verb, ...args, ...flags].join(' ');
  const pairs = verb === 'fill-form' ? chunk(args, 2) : [args];
  const clauses = pairs.map(([first = '', second = '', ...more]) => {
    // Such as the `right` of a click, or a second file.
    const unworded = sentence.length < 2 ? [second, ...more] : more;
    return [sentence(first, second), ...unworded].join(' ').trim();
  });
  const others = flags.filter((flag) => flag !== '--submit');
  const ending = others.length < flags.length ? say.thenEnter : '';
  return [clauses.join('; '), ...others].join(' ') + ending;
}

function writeLines(write: JobCardWrite, say: Words): string[] {
  const { method, url, fields, moreFields, setByPage } = write;
  const details = [
    ...fields.map(([name, value]) => (name ? `${name}: ${value}` : value)),
    ...(moreFields ? [say.moreFields(moreFields)] : []),
    ...entry(say.setByPage, setByPage),
  ];
  return [item(`${method} ${url}`), ...details.map((detail) => remark(`- ${detail}`))];
}

export function jobLines(card: JobCard, site: string, inChinese: boolean): string[] {
  const say = inChinese ? CHINESE : ENGLISH;
  const rows = card.rows.map(({ line, cells }) =>
    item(`${card.file ? `${say.line(line)}: ` : ''}${cells.join(' | ')}`),
  );
  const unlisted = card.rowCount - card.rows.length;
  return [
    say.intro(card.rowCount),
    ...(card.isAgain ? [say.again] : []),
    ...entry(say.job, card.name),
    ...entry(say.site, site),
    ...entry(say.file, card.file),
    ...list(
      say.steps,
      card.steps.map((step) => stepSentence(step, say)),
    ),
    ...section(
      card.limitsWrites ? say.writes : say.exampleWrites,
      card.writes.flatMap((write) => writeLines(write, say)),
    ),
    ...list(
      say.sums,
      card.sums.map((sum) => sum.join(': ')),
    ),
    ...entry(say.rows, `${card.rowCount} (${card.columns.join(' | ')})`),
    ...rows,
    ...(unlisted ? [remark(say.moreRows(unlisted))] : []),
  ];
}
