import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { coreFile, HELP_FILE } from '../stock/launch/cli-files';
import { writeAtomic } from '../system/files';
import { catalogFor } from '../verbs';
import { parseCommandLine } from './parse';
import { testedFlagsOf } from './tested-flags';

const pinnedHelp = () =>
  JSON.parse(readFileSync(coreFile('node_modules/@playwright/cli', HELP_FILE), 'utf8'));

/** A CLI that has one more command, and the flag --extra on every command. */
const newerCli = mkdtempSync(join(tmpdir(), 'newer-cli-'));
beforeAll(() => {
  const help = pinnedHelp();
  help.commands.teleport = { help: 'playwright-cli teleport' };
  for (const command of Object.values<any>(help.commands)) {
    command.flags = { ...command.flags, extra: 'string' };
    if (!command.help.includes('\nOptions:')) command.help += '\nOptions:';
    command.help += '\n  --extra                     something new';
  }
  writeAtomic(join(newerCli, 'node_modules/playwright-core', HELP_FILE), JSON.stringify(help));
});
afterAll(() => rmSync(newerCli, { recursive: true }));

const parse = (line: string, usesStockClient = false): any =>
  parseCommandLine(line.split(' '), catalogFor(newerCli, usesStockClient), {
    sessionVariable: '',
    cliVersion: '9.9.9',
  });

test('the table has the flags of the pinned version, and no others', () => {
  for (const [name, { flags = {} }] of Object.entries<any>(pinnedHelp().commands))
    expect([name, testedFlagsOf(name)]).toEqual([name, Object.keys(flags)]);
});

test.each(['tab-new', 'click e1', 'route **', 'detach', 'open'])(
  'a flag that stock adds to `%s` is refused, and is not in its help',
  (line) => {
    expect(parse(`${line} --extra=甲`).outcome.error.message).toContain('not support --extra');
    const { help } = parse(`${line} --help`).outcome.summary.fields;
    expect(help).not.toMatch(/--extra|Options:$/);
  },
);

test('a command that stock adds keeps all its flags', () => {
  expect(parse('teleport --extra=甲').request.stockFlags).toEqual({ extra: '甲' });
});

test("stock's client gets a new flag, unless we run the verb ourselves", () => {
  for (const verb of ['tab-new', 'open'])
    expect(parse(`${verb} --extra=甲`, true).request.stockFlags).toEqual({ extra: '甲' });
  expect(parse('detach --extra=甲', true).outcome.error.message).toContain('not support --extra');
});
