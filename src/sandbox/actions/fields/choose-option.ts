import { AgentError } from '../../../shared/text/errors';
import { joined, quoted, text, type Wording } from '../../../shared/text/text';
import type { Option } from '../../in-page/protocol/acting';
import { fold } from '../../in-page/protocol/words';

const MAX_LISTED = 20;

export type MatchBy = 'label' | 'value or label';

function listed(words: string[]): Wording {
  const shown = words.slice(0, MAX_LISTED).map((each) => quoted(each, { maxChars: 80 }));
  if (words.length > MAX_LISTED) shown.push(text`…`);
  return shown.length ? joined(shown, ', ') : text`none shown`;
}

export function noOption(wanted: string, options: Pick<Option, 'label'>[]): Wording {
  return text`No option ${quoted(wanted)}. Options: ${listed(options.map(({ label }) => label))}`;
}

/** Undefined when none has that value or label. A part of a label picks nothing. */
export function chooseOption(
  options: Option[],
  wanted: string,
  matchBy: MatchBy,
): Option | undefined {
  const waysToMatch: ((option: Option) => boolean)[] = [
    ({ value }) => matchBy !== 'label' && value === wanted,
    ({ label }) => label === fold(wanted),
    ({ label }) => label.toLowerCase() === fold(wanted).toLowerCase(),
  ];
  const matches =
    waysToMatch.map((fits) => options.filter(fits)).find(({ length }) => length) ?? [];
  const usable = matches.filter(({ isDisabled }) => !isDisabled);
  if (matches.length && !usable.length)
    throw new AgentError(text`The option ${quoted(wanted)} is disabled.`);
  const values = [...new Set(usable.map(({ value }) => value))];
  if (values.length > 1)
    throw new AgentError(
      text`${values.length} options have the label ${quoted(wanted)}. Give one of their values: ${listed(values)}`,
    );
  return usable[0];
}
