/** The generator of lists: exit 0 must mean every row, once and in order. */
import type { ServerResponse } from 'node:http';
import { isEqual } from 'es-toolkit';
import { buildSync } from 'esbuild';
import Papa from 'papaparse';
import { sleep } from '../../support/processes';
import type { PageGenerator, Verdict } from '../generator';
import {
  hasControl,
  isSound,
  type Item,
  listModels,
  type ListModel,
  versionsOf,
  WORDS,
} from './model';

const [SCRIPT] = buildSync({
  entryPoints: [`${__dirname}/load.js`],
  bundle: true,
  write: false,
}).outputFiles;
const STYLE = `body { margin: 8px; font: 14px sans-serif } table { border-collapse: collapse; table-layout: fixed; width: 750px }
  td, th { padding: 0; text-align: left } [role=row] { display: flex; width: 750px } [role=row] > * { flex: 1 } input { width: 80px }
  .bar { display: inline-block; width: 80px; height: 12px; background: #ddd } .pane { height: 320px; overflow: auto }
  .spinner { width: 20px; height: 20px; border: 3px solid; border-top-color: transparent; border-radius: 50%; animation: turn 1s steps(2) infinite }
  @keyframes turn { to { rotate: 1turn } } .is-disabled, .greyed { color: #bbb } .greyed { cursor: not-allowed }`;
/** A request that is never answered is waited for until shortly before this. */
const SILENCE_TIMEOUT_SEC = 36;

function pageOf(model: ListModel) {
  const data = { model, versions: versionsOf(model), words: WORDS[model.language], style: STYLE };
  return `<!doctype html><meta charset=utf-8><title>List</title><style>${STYLE}</style><main></main>
    <script>generated = ${JSON.stringify(data)};${SCRIPT.text}</script>`;
}

async function serve(model: ListModel, url: URL, response: ServerResponse) {
  const name = url.pathname.split('/')[2];
  if (name === 'sign-in') return '<h1>Sign in</h1><input type=password aria-label=Password>';
  if (name === 'poll') return '{}';
  if (name === 'tracker') return void response.writeHead(404).end();
  const part = Number(url.searchParams.get('part'));
  const isTroubled = part === model.troubledLoad;
  if (part) await sleep((isTroubled && model.lateMs) || model.delayMs);

  const isRetry = response.req.headers['x-retry'] && /500|dropped/.test(model.fault);
  const fault = isTroubled && !isRetry ? model.fault : 'none';
  if (fault === '500' || fault === '401') return void response.writeHead(Number(fault)).end('No');
  if (fault === 'dropped') return void response.destroy();
  if (fault === 'sign-in') return void response.writeHead(302, { location: 'sign-in' }).end();
  if (fault === 'silence') return undefined;
  if (name !== 'rows' && fault !== 'error body') return pageOf(model);
  response.setHeader('content-type', 'application/json');
  return JSON.stringify({ code: fault === 'error body' ? 50001 : 0 });
}

function commandFor(model: ListModel) {
  const { next, more } = WORDS[model.language];
  const needsTarget = model.secondTable !== 'no' || model.markup === 'items';
  return [
    'playwright-cli read',
    needsTarget ? `'#list'` : '',
    model.markup === 'items' ? '' : '--csv',
    hasControl(model) ? `--next='name="${model.paging === 'button' ? more : next}"'` : '--all',
  ].join(' ');
}

/** The last column may tick, so only its being filled is checked. */
const LATEST = /^(-|\d+\.\d\d|\d+ seconds ago|\d+秒前)$/;

function trueLinesOf(model: ListModel, items: Item[]) {
  const lines = items.flatMap(({ cells, group }, place) => {
    const line = [...cells, '*'].join(' ');
    const startsGroup = model.isGrouped && group !== items[place - 1]?.group;
    if (!startsGroup) return [line];
    return [model.markup === 'items' ? group : `${group}    `, line];
  });
  return model.markup === 'items' ? lines : [WORDS[model.language].headings.join(' '), ...lines];
}

function printedLinesOf(model: ListModel, stdout: string) {
  if (model.markup === 'items') {
    const items = stdout.split('\n').filter((line) => line && !line.startsWith('#'));
    return items.map((line) => {
      const words = line.replace(/^- |\\/g, '').split(' ');
      const latest = words.slice(4).join(' ');
      return (LATEST.test(latest) ? [...words.slice(0, 4), '*'] : words).join(' ');
    });
  }
  let region = '';
  return Papa.parse<string[]>(stdout, { delimiter: ',', skipEmptyLines: true }).data.map(
    (cells) => {
      region = cells[0] || (model.isMerged ? region : '');
      return [
        region,
        ...cells.slice(1, 4),
        ...cells.slice(4).map((cell) => cell.replace(LATEST, '*')),
      ].join(' ');
    },
  );
}

function verdictOn(model: ListModel, exitCode: string, stdout: string, stderr: string): Verdict {
  const printed = printedLinesOf(model, stdout);
  const truths = versionsOf(model).map((items) => trueLinesOf(model, items));
  if (exitCode === '0') {
    if (truths.some((truth) => isEqual(truth, printed))) return { result: 'right' };
    const at = [...printed, ''].findIndex((line, place) => line !== truths[0][place]);
    const detail = `exit 0 with ${printed.length} of ${truths[0].length} lines. Line ${at} is "${printed[at]}", not "${truths[0][at]}". ${stderr}`;
    return { result: 'false', detail };
  }
  const invented = printed.find((line) => !truths.flat().includes(line));
  if (invented !== undefined)
    return { result: 'false', detail: `"${invented}" is no row. ${stderr}` };
  // Fewer than three plain boxes are not recognised as a list.
  const saysSo = /(^\[INCOMPLETE\] |There is no list or table there)[^]*playwright-cli /m.test(
    stderr,
  );
  return { result: saysSo ? 'refused' : 'false', detail: stderr };
}

export const lists: PageGenerator<ListModel> = {
  models: listModels,
  isSound,
  serve,
  async judge(model, agent, url) {
    await agent.ok(`goto ${url} --quiet`);
    const output = await agent.sh(
      `{ errors=$(${commandFor(model)} 2>&1 >&3); } 3>&1; printf '@@%s@@%s' $? "$errors"`,
      { timeout_sec: model.fault === 'silence' ? SILENCE_TIMEOUT_SEC : 120 },
    );
    const [stdout, exitCode, stderr = output] = output.split('@@');
    return verdictOn(model, exitCode, stdout, stderr);
  },
};
