import { isSwitchedOn, splitArguments, type Arguments } from '../../shared/protocol/arguments';
import { AgentError } from '../../shared/text/errors';
import { screenRefusal } from '../../shared/protocol/refusals';
import { own, text } from '../../shared/text/text';
import type { Catalog, Syntax } from './catalog';
import { checkArgumentCount, checkFlagWords, sessionIn, partitionFlags } from './check';
import type { Declaration } from './declaration';
import { UsageError } from './errors';
import { failed, summarized, type Outcome } from './outcome';
import type { Format, CommandRequest } from './request';
import { mostSimilar } from './similarity';

export interface Command<Verb extends Declaration = Declaration> {
  verb: Verb;
  syntax: Syntax;
  request: CommandRequest;
}

/** The result of a command line that needs no browser: help, the version or a usage error. */
export interface EarlyOutcome {
  outcome: Outcome;
  format: Format;
  /** Empty for an unknown verb. */
  verbName: string;
}

interface ParseContext {
  /** The value of PLAYWRIGHT_CLI_SESSION. */
  sessionVariable: string;
  cliVersion: string;
}

/** Rejoins an unquoted `role=button name="Save"`, which the shell has split in two. */
function joinQueries(args: string[]): string[] {
  const joined: string[] = [];
  for (const arg of args) {
    const [, operator, name] = /^(name~?=)(.*)$/s.exec(arg) ?? [];
    const followsRole = /^((exists|gone):)?role=[a-z]+$/.test(joined.at(-1) ?? '');
    if (operator && followsRole) {
      const quotedName = /^["']/.test(name) ? name : JSON.stringify(name);
      joined[joined.length - 1] += ` ${operator}${quotedName}`;
    } else {
      joined.push(arg);
    }
  }
  return joined;
}

function formatIn(given: Arguments, verb: Declaration, syntax: Syntax | undefined): Format {
  if (isSwitchedOn(given, 'json')) return 'json';
  if (verb.printsFile) return 'file';
  if (isSwitchedOn(given, 'raw')) return 'raw';
  return syntax?.raw ? 'bare' : 'text';
}

function unknownVerb(name: string, names: string[]): UsageError {
  const [guess] = mostSimilar(name, names, (other) => other, 1);
  const hint = own(guess ? ` Did you mean \`${guess}\`?` : '');
  return new UsageError(
    text`Unknown command: ${name}.${hint} \`playwright-cli --help\` lists them all.`,
  );
}

function helpOrVersion(
  given: Arguments,
  catalog: Catalog<Declaration>,
  version: string,
): Outcome | undefined {
  const [name, topic] = given.words;
  if (isSwitchedOn(given, 'version')) return summarized(own(version), { version });
  if (!isSwitchedOn(given, 'help') && name !== undefined && name !== 'help') return undefined;
  const help = (catalog.syntax(name) ?? catalog.syntax(topic))?.help ?? catalog.help;
  return summarized(own(help), { help });
}

export function parseCommandLine<Verb extends Declaration>(
  argv: string[],
  catalog: Catalog<Verb>,
  { sessionVariable, cliVersion }: ParseContext,
): Command<Verb> | EarlyOutcome {
  const given = splitArguments(argv, (flag) => catalog.takesValue(flag));
  const [name, ...words] = given.words;
  const verb = catalog.verb(name);
  const syntax = catalog.syntax(name);
  const format = formatIn(given, verb, syntax);
  const verbName = verb.isUnknown ? '' : name;
  try {
    const refusal = screenRefusal(given, verb);
    if (refusal) throw refusal;
    checkFlagWords(given, catalog);
    const answer = helpOrVersion(given, catalog, cliVersion);
    if (answer) return { outcome: answer, format, verbName };
    if (!syntax) throw unknownVerb(name, catalog.names);

    const args = verb.argsAre === 'command' ? words : joinQueries(words);
    const named = sessionIn(given) || sessionVariable;
    const request: CommandRequest = {
      verb: name,
      args,
      ...partitionFlags(given, syntax, catalog.listsFlags),
      session: named || (verb.argsAre === 'session' && args[0]) || 'default',
      namesSession: Boolean(named),
      format,
    };
    if (catalog.listsFlags) checkArgumentCount(request, syntax);
    return { verb: (verb.insteadFor?.(args) as Verb | undefined) ?? verb, syntax, request };
  } catch (error) {
    if (!(error instanceof AgentError)) throw error;
    return { outcome: failed(error), format, verbName };
  }
}
