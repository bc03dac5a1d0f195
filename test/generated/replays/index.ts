/** The generator of replays: no other record may change, and exit 0 must mean that the right one did. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { text as readBody } from 'node:stream/consumers';
import { isEqual } from 'es-toolkit';
import type { Agent } from '../../support/platform';
import type { PageGenerator, Verdict } from '../generator';
import {
  changedItemsOf,
  isSound,
  itemsOf,
  type ReplayModel,
  replayModels,
  targetIndexOf,
  WORDS,
} from './model';
import { formPage, listPage } from './pages';

const NOTE = '加急 250';

interface State {
  isReplay: boolean;
  /** Each as an id and the note that it was given. */
  changed: string[];
  flash?: string[];
}

/** By the page's folder. */
const states = new Map<string, State>();
const folderOf = (url: URL) => url.pathname.split('/')[1];
let orderNumber = 1_000;

async function change(model: ReplayModel, state: State, request: IncomingMessage) {
  const body = new URLSearchParams(await readBody(request));
  const isRefused = state.isReplay && /500|refusal/.test(model.change);
  if (!isRefused) state.changed.push(`${body.get('ids')} ${body.get('note')}`);
  const [start, end] = WORDS[model.language][isRefused ? 'refused' : 'done'];
  const isSilent = model.message === 'none' && !isRefused;
  return { isRefused, words: isSilent ? undefined : [start, String(++orderNumber), end] };
}

async function serve(
  model: ReplayModel,
  url: URL,
  response: ServerResponse,
  request: IncomingMessage,
) {
  const state = states.get(folderOf(url))!;
  const [name, id] = url.pathname.split('/').slice(2);
  const sendsNothing = state.isReplay && model.change === 'nothing sent';
  if (request.method === 'GET') {
    if (name === 'edit') return formPage(model, id, sendsNothing);
    const { flash } = state;
    state.flash = undefined;
    return listPage(model, (state.isReplay ? changedItemsOf : itemsOf)(model), sendsNothing, flash);
  }
  const { isRefused, words } = await change(model, state, request);
  if (isRefused && model.change === 'status 500') response.statusCode = 500;
  if (name === 'change') return JSON.stringify(words ?? null);
  if (isRefused) return formPage(model, id, false, words);
  state.flash = words;
  return void response.writeHead(303, { location: '../' }).end();
}

async function targetOf(model: ReplayModel, agent: Agent) {
  const index = targetIndexOf(model);
  if (model.targetBy === 'position') return `'row=#${index + 1} >> .act'`;
  const selector = `'.record:nth-child(${index + 1}) .act'`;
  if (model.targetBy === 'selector') return selector;
  return /\[ref=(\w+)\]/.exec(await agent.ok(`snapshot ${selector}`))![1];
}

async function doTask(model: ReplayModel, agent: Agent) {
  const { act, yes, save, headings } = WORDS[model.language];
  const { task, question } = model;
  const target = await targetOf(model, agent);
  const run = (words: string) => agent.ok(model.isQuiet ? `${words} --quiet` : words);
  if (task === 'field') return run(`fill ${target} '${NOTE}' --submit`);
  const result = await run(`${task === 'checkbox' ? 'check' : 'click'} ${target}`);
  if (task === 'popup') {
    expect(result).toContain('as tab');
    await agent.ok(`tab-select ${/as tab (t\d+)/.exec(result)![1]}`);
  }
  if (task === 'form' || task === 'popup') {
    await run(`fill name=${headings.note} '${NOTE}'`);
    await run(`click name=${save}`);
    return task === 'popup' && agent.ok('tab-close');
  }
  if (task === 'checkbox') await run(`click name=${act}`);
  return question !== 'none' && run(question === 'native' ? 'dialog-accept' : `click name=${yes}`);
}

function verdictOn(example: string[], replayed: string[], output: string): Verdict {
  const detail = `The example changed [${example}], and the replay [${replayed}]. ${output}`;
  if (example.length !== 1) return { result: 'false', detail };
  const isSame = isEqual(example, replayed);
  if (!output.startsWith('Exit code')) return { result: isSame ? 'right' : 'false', detail };
  const isHonest = (isSame || !replayed.length) && /Stopped at step \d/.test(output);
  return { result: isHonest ? 'refused' : 'false', detail };
}

export const replays: PageGenerator<ReplayModel> = {
  models: replayModels,
  isSound,
  serve,
  async judge(model, agent, url) {
    const state: State = { isReplay: false, changed: [] };
    const folder = folderOf(new URL(url));
    states.set(folder, state);
    await agent.ok(`open ${url}`);
    await doTask(model, agent);
    const script = await agent.ok(`steps | tee replay-${folder}.sh`);
    const example = state.changed.splice(0);
    state.isReplay = true;
    const output = await agent.sh(`playwright-cli exec -- bash replay-${folder}.sh`);
    const steps = script.match(/^st[eo]p \d.*/gm)?.slice(1);
    return verdictOn(example, state.changed, `${output}\n${steps?.join('\n')}`);
  },
};
