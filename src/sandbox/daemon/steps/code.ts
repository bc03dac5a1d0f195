/** The Playwright code that replays a step. */
import type { Mask } from '../../../shared/secrets/mask';
import { print } from '../../../shared/text/print';
import type { Touched } from '../../actions/call';
import { IN_RECORD, throwing } from '../../actions/scripts';
import { parseRowTarget } from '../../actions/targets/rows/syntax';
import type { TypedValues } from '../../browser/typed-values';
import { isCodeSection, type Outcome } from '../../command/outcome';
import { isByPosition } from '../../snapshot/lasting';
import type { Execution } from '../execution';
import type { StepDraft } from './draft';

const LAST_LITERAL = /'(?:[^'\\]|\\.)*'(?=\);$)|"(?:[^"\\]|\\.)*"(?=\);$)/;

/** Replaces a password's string literal with its variable, however it is quoted and escaped. */
function withVariables(line: string, passwords: string[], typed: TypedValues): string {
  const bare = (words: string): string => words.replaceAll('\\', '');
  return line.replace(LAST_LITERAL, (literal) => {
    const content = bare(literal.slice(1, -1));
    const known = passwords.find((value) =>
      [value, JSON.stringify(value).slice(1, -1)].map(bare).includes(content),
    );
    return known ? `process.env.${typed.variableFor(known).variable}` : literal;
  });
}

/** Code that finds the element by the texts of its record, if its target is a row. */
function codeInRecord({ role, name }: Touched, target: string | undefined): string | undefined {
  const row = target === undefined ? undefined : parseRowTarget(target);
  if (!row || row.position) return undefined;
  const literal = (value: unknown): string => JSON.stringify(value);
  const byRole = name
    ? `getByRole(${literal(role)}, { name: ${literal(name)}, exact: true })`
    : `getByRole(${literal(role)})`;
  const byText = `getByText(${literal(row.query?.name ?? name)}, { exact: true })`;
  const byQuery = role === 'generic' ? byText : byRole;
  const inner = row.selector ? `locator(${literal(row.selector)})` : byQuery;
  const texts = row.words.map((words) => words.name);
  return `${IN_RECORD}(page, ${literal(texts)}, page.${inner})`;
}

function withRecordsNamed(line: string, { touched }: Execution, { targets }: StepDraft): string {
  return touched
    .filter(({ code }) => isByPosition(code))
    .reduce((result, element) => {
      const named = codeInRecord(element, targets.get(element.argument ?? ''));
      return named ? result.replaceAll(`page.${element.code}`, () => named) : result;
    }, line);
}

export function codeOf(
  execution: Execution,
  draft: StepDraft,
  outcome: Outcome,
  mask: Mask,
): string[] {
  const { touched, call } = execution;
  const { typed } = call.browser;
  if (draft.pageTurns) return draft.pageTurns.code.map((line) => mask(line));
  const printed = outcome.sections
    .filter(isCodeSection)
    .flatMap(({ body }) => print(body, { mask, exact: true }).split('\n'));
  const values = [...touched.map(({ field }) => field?.value ?? ''), ...call.request.args];
  const passwords = values.filter((value) => typed.isPassword(value));
  const code = printed
    // Stock repeats typed text in a comment.
    .filter((line) => !passwords.length || !line.startsWith('//'))
    .map((line) => withVariables(withRecordsNamed(line, execution, draft), passwords, typed));
  const hidesPassword = values.some(
    (value) => !typed.isPassword(value) && typed.hasTypedPassword(value),
  );
  return hidesPassword ? [throwing('This step has a password inside a longer text.')] : code;
}
