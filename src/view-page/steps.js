// Lists the agent's steps in words, the latest first. Opening one shows what it changed.
import { element, part } from './parts.js';
import { language, texts } from './texts.js';

const MAX_STEPS = 200;

function sentenceOf({ verb, parts }) {
  const say = texts.verbs[verb];
  if (!say) return [texts.verbs.other(verb), ...parts.map(({ label }) => label)].join(' ');
  if (verb === 'drag') return say(parts[0]?.label ?? '', parts[1]?.label);
  return (parts.length ? parts : [{}])
    .map(({ label = '', value }) => say(label, value))
    .join(texts.between);
}

function itemOf(step) {
  const time = element(
    'time',
    '',
    new Date(step.at).toLocaleTimeString(language, { hour12: false }),
  );
  const summary = element(
    'summary',
    '',
    element('span', 'words', sentenceOf(step)),
    element('span', `outcome ${step.outcome}`, texts.outcomes[step.outcome]),
    time,
  );
  const hasChanged = step.detail && step.detail !== '(none)';
  const details = element(
    'details',
    '',
    summary,
    element('pre', '', hasChanged ? step.detail : texts.nothingSeen),
  );
  details.name = 'step';
  return element('li', '', details);
}

export function addSteps(steps) {
  const list = part('steps');
  list.prepend(...steps.map(itemOf).reverse());
  while (list.childElementCount > MAX_STEPS) list.lastElementChild.remove();
  part('no-steps').hidden = list.childElementCount > 0;
}
