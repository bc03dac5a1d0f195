/** Stock's commands that we only pass on. A row gives some names, and the traits that they share. */
import { INSTEAD_OF_CODEGEN } from '../../contract/refusals';
import type { BrowserVerb, TabVerb, Verb } from './define';
import { runUntilPaused } from './support/paused-test';

type Traits = Omit<BrowserVerb, 'name'> | Omit<TabVerb, 'name'>;

const READS = { needsTab: true, kind: 'read' } as const;
const ACTS = { needsTab: true, kind: 'act' } as const;
const HAS_EFFECT = { ...ACTS, expectsEffect: () => true };
const TABLESS = { needsTab: false } as const;

const storeVerbs = (store: string): string =>
  ['list', 'get', 'set', 'delete', 'clear'].map((action) => `${store}-${action}`).join(' ');
const EMULATION_VERBS = ['color-scheme', 'reduced-motion', 'forced-colors', 'contrast', 'media']
  .map((feature) => `set-${feature} clear-${feature}`)
  .join(' ');

const ROWS: [names: string, traits: Traits][] = [
  ['dblclick', { ...HAS_EFFECT, worksOnLabels: true }],
  ['hover check uncheck', { ...ACTS, worksOnLabels: true }],
  ['drag dialog-accept dialog-dismiss', HAS_EFFECT],
  ['drop', { ...HAS_EFFECT, flagCapabilities: { path: 'upload' }, fileFlags: ['path'] }],
  ['upload', { ...HAS_EFFECT, capability: 'upload', argsAre: 'files' }],
  ['type', { ...ACTS, expectsEffect: ({ stockFlags }) => stockFlags.submit === true }],
  ['press', { ...ACTS, expectsEffect: ({ args }) => args[0] === 'Enter' }],
  ['keydown keyup mousemove mousedown mouseup mousewheel go-back go-forward resize', ACTS],
  ['webmcp-call', { ...ACTS, returnsValue: true }],
  [
    'eval',
    { ...ACTS, capability: 'eval', returnsValue: true, runsScript: true, deadline: 'PAGE_SCRIPT' },
  ],

  ['find screenshot pdf generate-locator highlight webmcp-list', READS],
  ['request request-headers response-headers', READS],
  ['request-body response-body', { ...READS, printsFile: true }],
  ['recording-start recording-stop video-chapter video-show-actions video-hide-actions', READS],
  [EMULATION_VERBS, READS],
  [storeVerbs('localstorage'), { ...READS, capability: 'storage' }],
  [storeVerbs('sessionstorage'), { ...READS, capability: 'storage' }],

  [storeVerbs('cookie'), { ...TABLESS, capability: 'storage' }],
  ['route route-list unroute network-state-set', { ...TABLESS, capability: 'network-mock' }],
  ['config-print tracing-start tracing-stop video-stop', TABLESS],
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

/** A command that a newer CLI has added counts as an action. */
export function unknownVerb(name: string): Verb {
  return { ...ACTS, name, isUnknown: true };
}
