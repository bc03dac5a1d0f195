/**
 * Stock's flags in the tested CLI version. Other flags are refused, since our verbs would ignore
 * them and the policy could not check them. Before adding one, make sure that its verb honours it.
 */
const TESTED_FLAGS: Record<string, string> = {
  open: 'browser config device headed idle-timeout mobile persistent profile',
  attach: 'cdp endpoint extension config session idle-timeout',
  type: 'submit',
  click: 'modifiers',
  dblclick: 'modifiers',
  fill: 'submit',
  drop: 'path data',
  snapshot: 'filename depth boxes',
  find: 'regex filename',
  eval: 'filename',
  console: 'clear',
  'run-code': 'filename',
  screenshot: 'filename type full-page hires',
  pdf: 'filename',
  'cookie-list': 'domain path',
  'cookie-set': 'domain path expires httpOnly secure sameSite',
  requests: 'static filter clear',
  request: 'filename',
  'request-headers': 'filename',
  'request-body': 'filename',
  'response-headers': 'filename',
  'response-body': 'filename',
  route: 'status body content-type header remove-header',
  install: 'skills global',
  'install-browser': 'with-deps dry-run list force only-shell no-shell',
  'video-start': 'size fps cursor',
  'video-chapter': 'description duration',
  'video-show-actions': 'duration position cursor point-style highlight-style title-style',
  show: 'port host annotate kill',
  highlight: 'hide style',
  list: 'all',
  'webmcp-call': 'params frame',
};

export function testedFlagsOf(verb: string): string[] {
  return TESTED_FLAGS[verb]?.split(' ') ?? [];
}
