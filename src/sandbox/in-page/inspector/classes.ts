/** What a page says only through its class names. */

const STATE_CLASS =
  /(?:^|[-_])(selected|active|checked|current|pressed|open|expanded|disabled|done|completed|unread)$/i;
/**
 * Classes that only seem to name a state: a negation (`not-active`), a word about the children
 * (`has-selected`), a utility for a later state (`hover:active`), or an icon's name (`fa-folder-open`).
 */
const NO_STATE = /(?:^|[-_])(?:not?|non|un|in|has)[-_]|:|^(?:fa|bi|mdi|icon|glyphicon)-/i;
/** The usual words for a box with a message, which many pages give no role. */
const NOTICE_CLASS =
  /(?:^|[\s_-])(?:notice|alert|errors?|errorlist|warning|success|flash|toast|snackbar|notification|feedback)(?:$|[\s_-])/i;

export function stateInClasses(classes: string): string | undefined {
  if (!classes) return undefined;
  const tokens = classes.split(/\s+/).filter((token) => !NO_STATE.test(token));
  const states = tokens.flatMap((token) => STATE_CLASS.exec(token)?.[1].toLowerCase() ?? []);
  return [...new Set(states)].join(',') || undefined;
}

export function isNoticeClass(classes: string): boolean {
  return NOTICE_CLASS.test(classes);
}
