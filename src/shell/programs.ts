import { posix } from 'node:path';
import type { Command } from 'unbash';

/** The program that a simple command runs, once wrappers and package runners are removed. */
export interface Program {
  name: string;
  args: string[];
  /** The programs in front of it, such as `timeout` or `npx`. */
  wrappers: string[];
}

export const CLI = 'playwright-cli';

/**
 * Programs that run the rest of their command line, each with a pattern for its options that take a
 * value.
 */
const WRAPPERS: Record<string, RegExp | undefined> = {
  env: /^(-u|-C|--unset|--chdir)$/,
  timeout: /^(-k|-s|--kill-after|--signal)$/,
  nice: /^(-n|--adjustment)$/,
  xargs: /^-[adEILnPs]$/,
  sudo: /^-[ugCDp]$/,
  stdbuf: /^-[ioe]$/,
  exec: /^-a$/,
  time: /^-[fo]$/,
  'xvfb-run': /^-[efnps]$/,
  npx: /^(-p|--package|--registry|--prefix|--cache)$/,
  pnpx: /^--package$/,
  bunx: /^(-p|--package)$/,
  nohup: undefined,
  setsid: undefined,
  command: undefined,
};

const PACKAGE_MANAGERS = ['npm', 'pnpm', 'yarn', 'bun'];

/** Programs that take text as data and never run it. */
const INERT = new Set(
  (
    ': [ true false test echo printf cat tac tee head tail less more wc sort uniq cut tr nl paste column fold rev grep egrep fgrep rg sed jq yq ' +
    'diff cmp ls tree stat file du df cd pwd mkdir rmdir touch cp mv rm ln chmod chown basename dirname realpath readlink date sleep wait ' +
    'git gh curl wget tar zip unzip gzip base64 md5sum sha256sum ps pgrep export local declare readonly unset set read exit return break continue shift'
  ).split(' '),
);

function programName(word: string): string {
  return /^@playwright\/cli(@.*)?$/.test(word)
    ? CLI
    : posix.basename(word).replace(/^@playwright\/test|^(playwright(?:-cli)?)@.*$/, '$1');
}

/** The words after a wrapper's own options. */
function afterOptions(wrapper: string, args: string[]): string[] {
  const takesValue = WRAPPERS[wrapper];
  let index = 0;
  while (index < args.length && /^-|^\w+=/.test(args[index]))
    index += takesValue?.test(args[index]) ? 2 : 1;
  return args.slice(wrapper === 'timeout' ? index + 1 : index);
}

function wrapped(name: string, args: string[]): string[] | undefined {
  if (name === 'command' && /^-[vV]$/.test(args[0] ?? '')) return undefined;
  if (Object.hasOwn(WRAPPERS, name)) return afterOptions(name, args);
  if (name === CLI) return args[0] === 'exec' && args[1] === '--' ? args.slice(2) : undefined;
  if (!PACKAGE_MANAGERS.includes(name)) return undefined;
  const [subcommand, ...rest] = afterOptions('npx', args);
  if (['exec', 'x', 'dlx'].includes(subcommand)) {
    const [target, ...others] = afterOptions('npx', rest);
    return target ? [target, ...(others[0] === '--' ? others.slice(1) : others)] : [];
  }
  return name !== 'npm' && /^playwright(-cli)?$/.test(subcommand ?? '')
    ? [subcommand, ...rest]
    : undefined;
}

export function wordsOf({ name, args }: Command): string[] {
  return [name?.value ?? '', ...args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text))];
}

export function programOf(words: string[], maxWrappers: number, wrappers: string[] = []): Program {
  const name = programName(words[0]);
  const args = words.slice(1);
  const inner = wrappers.length < maxWrappers ? wrapped(name, args) : undefined;
  return inner?.length
    ? programOf(inner, maxWrappers, [...wrappers, name])
    : { name, args, wrappers };
}

export function isInert({ name, args }: Program): boolean {
  if (name === 'find') return !args.some((word) => /^-(exec|ok)/.test(word));
  if (PACKAGE_MANAGERS.includes(name))
    return /^(i|install|add|rm|remove|uninstall|ls|list|view|info|show|search|outdated|why)$/.test(
      afterOptions('npx', args)[0] ?? '',
    );
  return INERT.has(name);
}

export function isShell({ name }: Program): boolean {
  return /^(ba|da|z|k|a)?sh$/.test(name);
}

/** The script that `bash -c` or `eval` is given. */
export function inlineScript(program: Program): string | undefined {
  if (program.name === 'eval') return program.args.join(' ');
  const flag = isShell(program)
    ? program.args.findIndex((word) => /^-[a-z]*c[a-z]*$/.test(word))
    : -1;
  return flag < 0 ? undefined : program.args.slice(flag + 1).find((word) => !word.startsWith('-'));
}
