/** Stock commands that we only pass through. Each row lists verb names and their shared traits. */
import { INSTEAD_OF_CODEGEN } from '../../shared/protocol/refusals';
import type { BrowserVerb, TabVerb, Verb } from './define';
import { keyTouch } from '../actions/approval';
import { runUntilPaused } from '../actions/paused-test';

type Traits = Omit<BrowserVerb, 'name' | 'kind'> | Omit<TabVerb, 'name'>;

const READS = { needsTab: true, kind: 'read' } as const;
const ACTS = { needsTab: true, kind: 'act' } as const;
const HAS_EFFECT = { ...ACTS, expectsEffect: () => true };
const KEY: Omit<TabVerb, 'name'> = { ...ACTS, touches: ({ args }) => keyTouch(args[0]) };
const TABLESS = { needsTab: false } as const;
const MOCKS = { ...TABLESS, capability: 'network-mock' } as const;

const STORE = { capability: 'storage' } as const;
/** Storage may contain the login that all of a browser's agents share. */
const CLEARS_STORE = { ...STORE, subAgents: 'if-unshared' } as const;

const accessVerbs = (store: string): string => `${store}-list ${store}-get ${store}-set`;
const deleteVerbs = (store: string): string => `${store}-delete ${store}-clear`;
const EMULATION_VERBS = ['color-scheme', 'reduced-motion', 'forced-colors', 'contrast', 'media']
  .map((feature) => `set-${feature} clear-${feature}`)
  .join(' ');

const ROWS: [names: string, traits: Traits][] = [
  ['dialog-accept', HAS_EFFECT],
  ['dialog-dismiss', { ...HAS_EFFECT, touches: 'nothing' }],
  ['drop', { ...HAS_EFFECT, flagCapabilities: { path: 'upload' } }],

  ['press', { ...KEY, expectsEffect: ({ args }) => args[0] === 'Enter' }],
  ['keydown keyup', KEY],
  ['mousedown mouseup', { ...ACTS, touches: () => ({ by: 'button' }) }],
  ['mousemove mousewheel', { ...ACTS, touches: 'nothing' }],
  ['resize', { ...ACTS, touches: 'nothing', runsOnUnseenPage: () => true }],
  ['webmcp-call', { ...ACTS, returnsValue: true }],
  [
    'eval',
    {
      ...ACTS,
      capability: 'eval',
      returnsValue: true,
      runsScript: true,
      deadline: 'PAGE_SCRIPT',
    },
  ],

  ['pdf generate-locator highlight webmcp-list', READS],
  ['request request-headers response-headers', READS],
  ['request-body response-body', { ...READS, printsFile: true }],
  ['recording-start', { ...READS, recordsUntil: 'recording-stop' }],
  ['recording-stop video-chapter video-show-actions video-hide-actions', READS],
  [EMULATION_VERBS, { ...READS, setting: ({ verb }) => verb.replace(/^(set|clear)-/, '') }],
  [accessVerbs('localstorage'), { ...READS, ...STORE }],
  [accessVerbs('sessionstorage'), { ...READS, ...STORE }],
  [deleteVerbs('localstorage'), { ...READS, ...CLEARS_STORE }],
  [deleteVerbs('sessionstorage'), { ...READS, ...CLEARS_STORE }],

  [accessVerbs('cookie'), { ...TABLESS, ...STORE }],
  [deleteVerbs('cookie'), { ...TABLESS, ...CLEARS_STORE }],
  ['route-list', MOCKS],
  [
    'route unroute',
    { ...MOCKS, setting: ({ verb, args, stockFlags }) => JSON.stringify([verb, args, stockFlags]) },
  ],
  ['network-state-set', { ...MOCKS, setting: ({ verb }) => verb }],
  ['tracing-start', { ...TABLESS, recordsUntil: 'tracing-stop', writesLogin: true }],
  ['tracing-stop', { ...TABLESS, writesLogin: true }],
  ['config-print video-stop', TABLESS],
  [
    'pause-at resume step-over',
    { ...TABLESS, capability: 'attach', deadline: 'PLAYWRIGHT_SCRIPT', run: runUntilPaused },
  ],

  ['show tray', { ...TABLESS, needsScreen: {} }],
  ['codegen', { ...TABLESS, needsScreen: { instead: INSTEAD_OF_CODEGEN } }],
];

export const STOCK_VERBS: Verb[] = ROWS.flatMap(([names, traits]) =>
  names.split(' ').map((name) => ({ ...traits, name })),
);

/** A command that a newer CLI has added is treated as an action. */
export function unknownVerb(name: string): Verb {
  return { ...ACTS, name, isUnknown: true };
}
