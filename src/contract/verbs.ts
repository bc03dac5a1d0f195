import type { Capability } from './settings';

/**
 * How a command runs:
 * - `launcher`: starts, stops or needs no browser
 * - `tabs`: reads or changes the list of tabs, and waits for no page
 * - `browser`: concerns the whole browser; it needs no tab
 * - `read`: runs in one tab's queue
 * - `act`: the same, then waits for the page to settle and shows what changed
 * - `navigate`: the same; it gives a sub-agent its own tab, or replaces a frozen page
 */
type Kind = 'launcher' | 'tabs' | 'browser' | 'read' | 'act' | 'navigate';

interface Category {
  kind: Kind;
  capability?: Capability;
}

export interface Flag {
  type: 'string' | 'boolean' | 'integer';
  help: string;
}

interface Declaration {
  /** Present for a verb of our own; absent when we only add flags to a stock verb. */
  own?: Category & { usage: string; summary: string; details?: string };
  flags?: Record<string, Flag>;
}

const text = (help: string): Flag => ({ type: 'string', help });
const toggle = (help: string): Flag => ({ type: 'boolean', help });
const integer = (help: string): Flag => ({ type: 'integer', help });

export const TAB_FLAG = text('the tab to use: an id, a label or an index');

export const WAIT_CONDITIONS =
  'Conditions: network-idle, exists:<query>, gone:<query>, text:<text>, url-contains:<text>';

/** Our verbs, and our flags on stock verbs. Parsing, `--help` and the policy follow from this table. */
export const DECLARATIONS: Record<string, Declaration> = {
  open: { flags: { 'base-url': text('resolve paths such as /orders against this url') } },
  snapshot: {
    flags: {
      'interactive-only': toggle('only the controls'),
      within: text('only this element and what is inside it'),
      limit: integer('at most this many elements'),
      'max-chars': integer('at most this many characters'),
      diff: toggle('only what changed since your last snapshot'),
    },
  },
  click: {
    flags: {
      force: toggle('click even if the element is covered or moving'),
      trial: toggle('check that it can be clicked, without clicking'),
      timeout: integer('milliseconds to wait for the element'),
    },
  },
  fill: { flags: { secret: text('type the secret with this name, in place of <text>') } },
  select: { flags: { label: text('pick the option with this visible text, in place of <val>') } },
  console: {
    flags: {
      count: toggle('only the totals'),
      level: text('the lowest level to show: error, warning, info or debug'),
    },
  },
  requests: {
    flags: {
      limit: integer('only the latest requests'),
      'url-contains': text('only urls that contain this text'),
    },
  },
  'run-code': {
    flags: { state: text('use the shared `state` object with this name, in place of your own') },
  },
  'tab-new': { flags: { label: text('a name for --tab') } },
  query: {
    own: {
      kind: 'read',
      usage: '<query>',
      summary: 'list the elements that match, with refs',
      details:
        'Queries: role=button, role=button name="Save", role=button name~="sav", name~="sav"',
    },
    flags: { limit: integer('at most this many matches, 20 by default') },
  },
  wait: {
    own: {
      kind: 'act',
      usage: '<condition>',
      summary: 'wait until the page meets a condition',
      details: WAIT_CONDITIONS,
    },
    flags: { timeout: integer('milliseconds, 10000 by default') },
  },
  scroll: {
    own: {
      kind: 'act',
      usage: '<where>',
      summary: 'scroll up, down, to the top, to the bottom or to a target',
    },
  },
  'fill-form': {
    own: {
      kind: 'act',
      usage: '<target> <value> [more...]',
      summary: 'set several fields of any kind',
      details:
        'Give true or false for a checkbox, the label for a select or a radio group, and a path for a file input.',
    },
    flags: { submit: toggle('press Enter in the last text field, if every field was set') },
  },
  status: {
    own: {
      kind: 'tabs',
      usage: '',
      summary: 'show the session, tabs, dialogs, errors and state keys',
    },
  },
  reset: {
    own: {
      kind: 'launcher',
      usage: '',
      summary: 'restart a wedged browser, keeping its login and tabs',
    },
  },
  exec: {
    own: {
      kind: 'launcher',
      usage: '-- <command...>',
      summary: 'run a script or a test that uses playwright-cli',
    },
  },
  doctor: {
    own: {
      kind: 'launcher',
      usage: '',
      summary: 'check this sandbox, with a remedy for each problem',
    },
  },
};

const STORES = ['cookie', 'localstorage', 'sessionstorage'];
const operations = (store: string): string =>
  ['list', 'get', 'set', 'delete', 'clear'].map((name) => `${store}-${name}`).join(' ');
const emulation = ['color-scheme', 'reduced-motion', 'forced-colors', 'contrast', 'media']
  .map((name) => `set-${name} clear-${name}`)
  .join(' ');

const STOCK_CATEGORIES: [Category, string][] = [
  [
    { kind: 'launcher' },
    'open close close-all kill-all list delete-data install install-browser show tray',
  ],
  [{ kind: 'launcher', capability: 'attach' }, 'attach detach'],
  [{ kind: 'tabs' }, 'tab-list tab-select tab-close'],
  [{ kind: 'navigate' }, 'goto reload tab-new'],
  [
    { kind: 'act' },
    'click dblclick fill type press keydown keyup drag drop hover select check uncheck go-back go-forward resize',
  ],
  [
    { kind: 'act' },
    'mousemove mousedown mouseup mousewheel dialog-accept dialog-dismiss webmcp-call',
  ],
  [{ kind: 'act', capability: 'upload' }, 'upload'],
  [{ kind: 'act', capability: 'eval' }, 'eval'],
  [{ kind: 'act', capability: 'run-code' }, 'run-code'],
  [
    { kind: 'read' },
    `snapshot find console screenshot pdf generate-locator highlight webmcp-list ${emulation}`,
  ],
  [
    { kind: 'read' },
    'requests request request-headers request-body response-headers response-body',
  ],
  [{ kind: 'read' }, 'video-chapter video-show-actions video-hide-actions'],
  [{ kind: 'read', capability: 'storage' }, STORES.slice(1).map(operations).join(' ')],
  [{ kind: 'browser', capability: 'storage' }, `state-load state-save ${operations(STORES[0])}`],
  [{ kind: 'browser', capability: 'network-mock' }, 'route route-list unroute network-state-set'],
  [{ kind: 'browser', capability: 'attach' }, 'pause-at resume step-over'],
  [
    { kind: 'browser' },
    'config-print recording-start recording-stop tracing-start tracing-stop video-start video-stop',
  ],
];

const CATEGORIES = new Map<string, Category>([
  ...STOCK_CATEGORIES.flatMap(([category, verbs]) =>
    verbs.split(' ').map((verb): [string, Category] => [verb, category]),
  ),
  ...Object.entries(DECLARATIONS).flatMap(([verb, { own }]): [string, Category][] =>
    own ? [[verb, own]] : [],
  ),
]);

/** Undefined for a command that a newer CLI has added. */
export function categoryOf(verb: string): Category | undefined {
  return CATEGORIES.get(verb);
}
