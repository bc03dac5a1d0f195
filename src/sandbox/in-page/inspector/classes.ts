/** States and notices that a page marks only with class names. */

const STATE_CLASS =
  /(?:^|[-_])(selected|active|checked|current|pressed|open|expanded|disabled|done|completed|unread)$/i;
/**
 * Classes that only look like a state: a negation (`not-active`), a description of the children
 * (`has-selected`), a utility variant (`hover:active`), or an icon's name (`fa-folder-open`).
 */
const NO_STATE = /(?:^|[-_])(?:not?|non|un|in|has)[-_]|:|^(?:fa|bi|mdi|icon|glyphicon)-/i;
/** Common class names for a message box, which often has no role. */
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
