// Renders one step as a sentence that expands to show details.
import { element } from './parts.js';
import { stepTexts as say } from './step-texts.js';
import { language } from './texts.js';

/** Verbs whose parts form one action, such as a drag's start and end, not one action each. */
const SINGLE_ACTS = ['drag', 'fill-rows'];
const CHANGE_KINDS = ['added', 'changed', 'removed'];

const roleName = (role) => (Object.hasOwn(say.roles, role) ? say.roles[role] : undefined);

function describePart({ label = '', role, value }) {
  const unnamed = roleName(role) ? say.unnamed(roleName(role)) : say.unknownTarget;
  return { label, value, target: label || unnamed };
}

function sentenceOf({ verb, parts, outcome }) {
  const act = say.verbs[verb] ?? say.verbs.other;
  const all = (parts.length ? parts : [{}]).map(describePart);
  const isSingle = SINGLE_ACTS.includes(verb) || act === say.verbs.other;
  return say.sentences[outcome](isSingle ? [act(...all)] : all.map((part) => act(part)));
}

function changeLine({ label, value, isChecked, error }) {
  const state = isChecked ? say.ticked : say.unticked;
  const words = isChecked === undefined ? value || say.empty : state;
  const line = label ? say.entry(label, words) : words;
  return error ? `${line} — ${error}` : line;
}

/** The lines of a step's details, keyed by label. */
function factsOf(step) {
  const { parts, changes = [] } = step;
  const controls = parts.filter(({ label, role, value }) => label && role && value === undefined);
  const fields = parts.filter(({ value }) => value !== undefined);
  const changesOf = (kind) => changes.filter((change) => change.kind === kind).map(changeLine);
  return {
    page: [step.page],
    control: controls.map(({ role, label }) => `${roleName(role) ?? ''} ${label}`.trim()),
    site: [step.site],
    around: [step.around],
    values: fields.map((field) => say.entry(describePart(field).target, field.value || say.empty)),
    requests: step.requests ?? [],
    opened: [step.opened],
    messages: step.messages ?? [],
    ...Object.fromEntries(CHANGE_KINDS.map((kind) => [kind, changesOf(kind)])),
  };
}

function detailsOf(step) {
  if (step.detail && step.detail !== '(none)') return element('pre', 'facts', step.detail);
  const list = element('dl', 'facts');
  for (const [name, given] of Object.entries(factsOf(step))) {
    const lines = given.filter(Boolean).map((line) => element('dd', '', line));
    if (lines.length) list.append(element('dt', '', say.labels[name]), ...lines);
  }
  if (step.moreChanges) list.append(element('dd', '', say.moreChanges));
  return list.childElementCount ? list : element('p', 'facts', say.nothingSeen);
}

export function itemOf(step) {
  const { outcome, problem = 'other', at } = step;
  const summary = element('summary', '', element('span', 'words', sentenceOf(step)));
  if (outcome === 'failed') summary.append(element('span', 'problem', say.problems[problem]));
  summary.append(
    element('span', `outcome ${outcome}`, say.outcomes[outcome]),
    element('time', '', new Date(at).toLocaleTimeString(language, { hour12: false })),
  );
  const details = element('details', '', summary, detailsOf(step));
  details.name = 'step';
  const item = element('li', '', details);
  item.value = step.number;
  return item;
}
