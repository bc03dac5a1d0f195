import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI_DIR, makeSandbox, useAgent } from '../support/platform';
import { useSite } from '../support/site';

const site = useSite({
  '/api': () => '{"ok":true}',
  '/app': `<title>App</title><link rel=icon href="data:,"><h1>App</h1><input id=text aria-label=Text><input id=box type=checkbox aria-label=Box>
    <select id=pick aria-label=Pick><option>a<option>b</select><input id=file type=file aria-label=File>
    <button id=send onclick="fetch('/api', { method: 'POST', body: 'hi' }).then((r) => r.text()).then((text) => console.log(out.textContent = text))">Send</button>
    <button id=ask onclick="out.textContent = prompt('Name?')">Ask</button>
    <p id=from draggable=true>From</p><p id=to ondragover="event.preventDefault()" ondrop="event.preventDefault(); out.textContent = 'dropped'">To</p><p id=out></p>`,
});
const t = useAgent();

/** Our intended differences. docs/commands.md has the same list, by these names. */
const DIFFERENCES: Record<string, { verbs?: string[]; skips?: string[]; erase?: RegExp }> = {
  'Added sections': { erase: /\n?### (Changes|Page content|Notes)\n[^]*/g },
  'Lean results': {},
  'More in a snapshot': {},
  'One tab in a result': { erase: /### Open tabs\n(- .*\n)+/g },
  'Tab ids': { erase: / id=t\d+ owner=\w+/g },
  'Usage errors': {},
  'Error text': { erase: /\u001b\[\d+m|\n +at .*/g }, // eslint-disable-line no-control-regex
  'Page text': {},
  'Checked actions': {},
  'Bounded history': {},
  'Masked passwords': {},
  'Paths and URLs': {},
  Reopening: {},
  'Private sessions': { verbs: ['list', 'config-print'], skips: ['kill-all'] },
  'No screen': { skips: ['show', 'tray'] },
  'Nothing to install': { skips: ['install'] },
  'Test runs': { skips: ['attach', 'pause-at', 'step-over'] },
};

const STEPS = (url: string) => [
  '--version',
  'snapshot',
  'detach',
  `open ${url}/app`,
  'snapshot',
  '--json snapshot',
  '--raw snapshot --depth=1',
  `snapshot '#send'`,
  'find Send',
  'list',
  'config-print',
  `fill '#text' 007`,
  `--json fill '#text' -5 --submit`,
  'type abc',
  'press Enter',
  'keydown Shift',
  'keyup Shift',
  `check '#box'`,
  `uncheck '#box'`,
  `select '#pick' b`,
  `--raw click '#send'`,
  'console',
  'requests',
  'request-body 2',
  'request-headers 2',
  'response-body 2',
  'response-headers 2',
  'request 2',
  `dblclick '#to'`,
  `hover '#from'`,
  `drag '#from' '#to'`,
  `drop '#to' --data=text/plain=x`,
  `click '#ask'`,
  'snapshot',
  'dialog-accept Ada',
  `click '#ask'`,
  'dialog-dismiss',
  `click '#file'`,
  'upload note.txt',
  'mousemove 5 5',
  'mousedown',
  'mouseup',
  'mousewheel 0 -5',
  'resize 800 600',
  `eval document.title`,
  `--json eval 'el => el.id' '#to'`,
  `run-code 'async page => page.title()'`,
  `--json run-code '() => { throw new Error("no") }'`,
  '--raw click e999',
  `--json click '#nothing'`,
  `eval 'nope()'`,
  `generate-locator '#send'`,
  `highlight '#send'`,
  'highlight --hide',
  'screenshot --filename=./a.png',
  'pdf',
  'cookie-set a 1',
  'cookie-get a',
  'cookie-list',
  'state-save s.json',
  'cookie-delete a',
  'cookie-clear',
  'state-load s.json',
  ...['local', 'session'].flatMap((kind) =>
    ['set k v', 'get k', 'list', 'delete k', 'clear'].map((words) => `${kind}storage-${words}`),
  ),
  ...[
    'color-scheme dark',
    'reduced-motion reduce',
    'forced-colors active',
    'contrast more',
    'media print',
  ].flatMap((words) => [`set-${words}`, `clear-${words.split(' ')[0]}`]),
  `route '**/api' --body=x`,
  'route-list',
  'unroute',
  'network-state-set offline',
  'network-state-set online',
  'webmcp-list',
  'webmcp-call missing',
  'resume',
  'tracing-start',
  'tracing-stop',
  'recording-start',
  'recording-stop',
  'video-start ./v.webm',
  'video-chapter One --duration=10',
  'video-show-actions',
  'video-hide-actions',
  'video-stop',
  `goto ${url}/`,
  'go-back',
  'go-forward',
  'reload',
  `--raw tab-new ${url}/app`,
  'tab-list',
  '--json tab-list',
  '--raw tab-select 0',
  '--raw tab-close 1',
  'install-browser chromium --dry-run',
  '--json close',
  'close',
  '--json close-all',
  'delete-data',
];

const verbOf = (step: string) => step.split(' ').find((word) => !word.startsWith('-'));

/** Whether each of stock's lines, and so each of its nodes and refs, starts one of ours, in order. */
function holdsAllOf(ours: string, stock: string) {
  const ourLines = ours.split('\n');
  let next = 0;
  return stock.split('\n').every((line) => {
    const [head, body = ''] = line.replace(/[:,]$/, '').split(/(?<=\]): /);
    const isTwin = (other: string) => other.startsWith(head) && other.includes(body);
    next = ourLines.findIndex((other, index) => index >= next && isTwin(other)) + 1;
    return next > 0;
  });
}

test('every command is compared, or listed with a reason', () => {
  const { commands } = JSON.parse(
    readFileSync(
      join(CLI_DIR, 'node_modules/playwright-core/lib/tools/cli-client/help.json'),
      'utf8',
    ),
  );
  const covered = [
    ...STEPS('').map(verbOf),
    ...Object.values(DIFFERENCES).flatMap(({ skips = [] }) => skips),
  ];
  expect(Object.keys(commands).filter((name) => !covered.includes(name))).toEqual([]);
  const section = readFileSync('docs/commands.md', 'utf8').split('## Differences from stock')[1];
  expect([...section.matchAll(/^\| \*\*(.*?)\*\*/gm)].map(([, name]) => name)).toEqual(
    Object.keys(DIFFERENCES),
  );
});

test('our launcher and the stock client give the same exit codes and output', async () => {
  await t.agent.ok('--version');
  const theirs = makeSandbox({ env: { NO_UPDATE_NOTIFIER: '1' } });
  const config = {
    ...JSON.parse(t.sandbox.read('.agentxin/playwright-cli/cli.config.json')),
    filePaths: 'absolute',
  };

  await theirs.execute('mkdir .playwright');
  writeFileSync(theirs.path('.playwright/cli.config.json'), JSON.stringify(config));
  // A config that sets `codegen` keeps stock's code lines and snapshot files.
  await t.sandbox.execute(
    `mkdir .playwright && echo '{"codegen": "typescript"}' > .playwright/cli.config.json`,
  );
  for (const sandbox of [theirs, t.sandbox]) writeFileSync(sandbox.path('note.txt'), 'x');
  const browsers = t.sandbox.path('.agentxin/playwright-cli/browsers');

  const steady = (text: string, directory: string) =>
    Object.values(DIFFERENCES)
      .reduce((rest, { erase }) => (erase ? rest.replace(erase, '') : rest), text)
      .replaceAll(browsers, '<browsers>')
      .replaceAll(directory, '.')
      .replace(/\/[\w/-]+\/logs\/\w+/g, './.playwright-cli')
      .replace(/\/[\w/-]+\/output\/\w+/g, './.playwright-cli')
      .replace(/[./\w-]*\/s\.json/g, 's.json')
      .replace(/\d{4}-\d\d-\d\dT[\d-]+Z|(?<=pid |trace-|duration: +)\d+|(?<=date: ).*/g, '<varies>')
      .trimEnd();

  const differing = [];
  for (const step of STEPS(site.url)) {
    const [ours, stock] = await Promise.all([
      t.agent.sh(`playwright-cli ${step}${/^--(raw|json)/.test(step) ? ' 2>/dev/null' : ''}`),
      theirs
        .execute(
          `XDG_CACHE_HOME=$PWD PLAYWRIGHT_BROWSERS_PATH=${browsers} node ${CLI_DIR}/playwright-cli.js ${step}`,
        )
        .then(({ exitCode, output }) => (exitCode ? `Exit code ${exitCode}\n${output}` : output)),
    ]);
    const exitOnly = Object.values(DIFFERENCES).some(({ verbs }) => verbs?.includes(verbOf(step)!));
    const compared = [
      steady(ours, t.sandbox.workingDirectory),
      steady(stock, theirs.workingDirectory),
    ].map((text) => (exitOnly ? /^Exit code \d+/.exec(text)?.[0] : text));
    const showsTree = /^(snapshot|find)$/.test(verbOf(step)!);
    if (showsTree ? !holdsAllOf(compared[0]!, compared[1]!) : compared[0] !== compared[1])
      differing.push({ step, ours: compared[0], stock: compared[1] });
    // With --raw or --json, nothing is added.
    if (/^--(raw|json)/.test(step))
      expect(ours).not.toMatch(/### (Changes|Page content|Notes)| id=t/);
  }
  expect(differing).toEqual([]);
}, 900_000);
