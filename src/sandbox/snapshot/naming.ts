/** How messages name elements. */
import { AgentError } from '../../shared/text/errors';
import { lines, own, quoted, text, type Wording } from '../../shared/text/text';
import type { Description } from '../in-page/protocol/reading';

const MAX_LISTED = 8;

export function named({ role, name, ref }: Description): Wording {
  const label = name ? text` ${quoted(name, { maxChars: 60 })}` : text``;
  return text`${own(role)}${label} [ref=${own(ref)}]`;
}

export function severalElementsError(elements: Description[]): AgentError {
  const count = elements.length > MAX_LISTED ? `More than ${MAX_LISTED}` : `${elements.length}`;
  return new AgentError(
    text`${own(count)} elements match. Use one of their refs:`,
    lines(elements.slice(0, MAX_LISTED).map((element) => text`- ${named(element)}`)),
  );
}
