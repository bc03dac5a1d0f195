/**
 * Generates forms. Exit 0 must mean that the application has the value, and a failure must say what
 * has changed.
 */
import { buildSync } from 'esbuild';
import { shellWord } from '../../../src/shared/text/shell-word';
import type { PageGenerator, Verdict } from '../generator';
import { type Claim, faultOf, hasWorked, type Step, type Truth } from './judge';
import {
  type FormModel,
  formModels,
  hasOptions,
  isOnlySearched,
  isSound,
  isSoundField,
  needsSubmit,
} from './model';
import { type FieldData, fieldsOf, TODAY, wordsOf } from './values';

const [SCRIPT] = buildSync({
  entryPoints: [`${__dirname}/app.js`],
  bundle: true,
  write: false,
}).outputFiles;
const STYLE = `body { margin: 8px; font: 14px sans-serif } h1 { font-size: 18px } form-field { display: block }
  .sheet { width: 640px; padding: 12px; background: #fff } .backdrop { position: fixed; inset: 0; padding: 20px; background: #0006 }
  .row { display: flex; margin: 14px 0 } .label { width: 200px } .error { color: #d00 } .placeholder, .disabled { color: #bbb }
  .frame { display: flex; align-items: center; width: 300px; min-height: 22px; padding: 3px 6px; border: 1px solid #888 }
  .frame input, .frame textarea { flex: 1; border: 0; outline: 0 } .face { justify-content: space-between; cursor: pointer }
  .icon { display: inline-block; width: 12px; height: 12px; margin-left: 4px; background: #888 } small { margin-left: 8px }
  .chip { margin-right: 4px; padding: 0 4px; background: #e4e4e4 } .editor { width: 300px; min-height: 40px; border: 1px solid #888 }
  .popup { position: fixed; z-index: 9; min-width: 140px; border: 1px solid #888; background: #fff }
  .option { width: 130px; padding: 4px; cursor: pointer } .day { padding: 3px; text-align: center; cursor: pointer } .disabled { cursor: not-allowed }
  [role=switch] { width: 40px; height: 20px } [aria-checked=true] { background: #06c } [role=slider] { width: 200px; height: 14px; background: #888 }`;
const SEPARATOR = '@@@';
const STATES = { set: 'set', FAILED: 'failed', 'NOT READ BACK': 'unread' };

function pageOf(form: FormModel) {
  const data = { form, fields: fieldsOf(form), words: wordsOf(form), style: STYLE, today: TODAY };
  return `<!doctype html><html lang=${form.language}><meta charset=utf-8><title>Form</title><style>${STYLE}</style>
    <body><script>generated = ${JSON.stringify(data)};${SCRIPT.text}</script>`;
}

/** The label may end with a date pattern in brackets. */
const targetOf = ({ label, kind, dateHint }: FieldData) =>
  kind === 'date' && dateHint === 'label' ? `name~="${label} ("` : `name="${label}"`;

function commandFor(field: FieldData, form: FormModel) {
  const target = targetOf(field);
  if (/^(checkbox|switch)$/.test(field.kind)) return [field.wanted ? 'check' : 'uncheck', target];
  const submits = needsSubmit(field) && form.container === 'page' ? ['--submit'] : [];
  const picks = hasOptions(field) && !isOnlySearched(field);
  return [picks ? 'select' : 'fill', ...submits, '--', target, field.given];
}

function commandsFor(fields: FieldData[], form: FormModel) {
  if (form.command === 'one by one') return fields.map((field) => commandFor(field, form));
  return [['fill-form', '--', ...fields.flatMap((field) => [targetOf(field), field.given])]];
}

function claimsOfForm(output: string, fields: FieldData[]): Claim[] {
  return fields.map((field, place) => {
    const rest = output.split(`\n- ${targetOf(field)}: `)[1] ?? '';
    const [words, verdict] = /^(set|FAILED|NOT READ BACK).*/.exec(rest) ?? [];
    if (!words) throw new Error(`No line for ${field.label} in: ${output}`);
    return { place, state: STATES[verdict], words };
  });
}

function claimOfVerb(output: string, exitCode: number, place: number): Claim {
  const sections = output.split(/^### /m);
  const words = sections
    .filter((section) => !/^(Page|Changes|Ran)/.test(section))
    .join(' ')
    .trim();
  const isUnread = /not (all )?be read back|holds the typed text|only searched|none is picked/.test(
    words,
  );
  return { place, state: exitCode ? 'failed' : isUnread ? 'unread' : 'set', words };
}

function stepsIn(output: string, fields: FieldData[], form: FormModel): Step[] {
  let before: Truth = {
    fields: fields.map((field) => ({ value: field.before, isInvalid: false, isOpen: false })),
    sideEffects: [],
    screen: '',
    isSubmitted: false,
    hasDialog: false,
    isFormGone: false,
  };
  const parts = output.split(SEPARATOR);
  return commandsFor(fields, form).map((_, place) => {
    const [said, code, truth] = parts.slice(3 * place);
    const exitCode = Number(code);
    const claims =
      form.command === 'fill-form'
        ? claimsOfForm(said, fields)
        : [claimOfVerb(said, exitCode, place)];
    const step = { claims, exitCode, before, after: JSON.parse(truth) };
    before = step.after;
    return step;
  });
}

function verdictOn(steps: Step[], fields: FieldData[], form: FormModel): Verdict {
  for (const step of steps) {
    const fault = faultOf(step, fields, form);
    const said = step.claims.map(({ words }) => words).join('\n');
    if (fault) return { result: 'false', detail: `${fault}\n${said}` };
  }
  const isMiss = ({ state, place }: Claim, after: Truth) => {
    const field = fields[place];
    const mayBeUnread = /command|search|suggesting/.test(field.kind) || field.reaction === 'asks';
    if (state === 'failed' || (state === 'unread' && !mayBeUnread)) return true;
    return !hasWorked(field, form, place, after);
  };
  const misses = steps.flatMap(({ claims, after }) =>
    claims.filter((claim) => isMiss(claim, after)),
  );
  const details = misses
    .filter(({ place }) => isSoundField(fields[place], form))
    .map(({ place, words }) => `${fields[place].label} (${fields[place].kind}): ${words}`);
  return { result: misses.length ? 'refused' : 'right', detail: details.join('\n') };
}

export const forms: PageGenerator<FormModel> = {
  models: formModels,
  isSound,
  serve: (form, url) => (url.pathname.endsWith('/check') ? 'ok' : pageOf(form)),
  async judge(form, agent, url) {
    const fields = fieldsOf(form);
    // The truth is read by `eval`, since a request would give the product something to wait for.
    const lines = commandsFor(fields, form).flatMap((words) => [
      `playwright-cli ${words.map(shellWord).join(' ')} 2>&1`,
      `printf ${SEPARATOR}%s${SEPARATOR} $?`,
      `playwright-cli --raw eval 'truth()' 2>/dev/null`,
      `printf ${SEPARATOR}`,
    ]);
    const start = ['echo paid > invoice.txt', `playwright-cli goto ${url} --quiet >/dev/null`];
    const output = await agent.sh([...start, ...lines].join('\n'), { timeout_sec: 180 });
    return verdictOn(stepsIn(output, fields, form), fields, form);
  },
};
