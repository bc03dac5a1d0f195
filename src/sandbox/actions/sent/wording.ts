/** Formats the `Sent:` line. It omits bodies and queries, since they may contain secrets. */
import { groupBy } from 'es-toolkit';
import { print } from '../../../shared/text/print';
import { inline, joined, own, quoted, text, type Wording } from '../../../shared/text/text';
import { isUrl } from '../../../shared/text/url';
import type { Browser } from '../../browser/browser';
import { shownText, shownValue } from '../../browser/network/shown-request';
import type { SetField } from '../../browser/network/changed-fields';
import { hasFailed, type RecordedWrite, type WriteResult } from '../../browser/network/sent-writes';

const MAX_LISTED = 4;
const MAX_ADDRESS_CHARS = 120;
const MAX_VALUE_CHARS = 40;

/** The browser whose secrets to mask, and the URL that paths are relative to. */
export interface PageFacts {
  browser: Browser;
  pageUrl: string;
}

export function isAccepted({ result }: RecordedWrite): boolean {
  return result.state === 'answered' && result.status < 400;
}

function addressOf(url: string, { browser, pageUrl }: PageFacts): Wording {
  const { origin, host, pathname } = new URL(url);
  // Java servers put the session's id after a semicolon.
  const path = pathname.replace(/;[^/]*/g, '');
  const isSameOrigin = isUrl(pageUrl) && new URL(pageUrl).origin === origin;
  return inline(shownText(browser, isSameOrigin ? path : host + path, MAX_ADDRESS_CHARS));
}

function describeResult(result: WriteResult, page: PageFacts): Wording {
  if (result.state === 'unanswered') return text`no answer yet`;
  if (result.state === 'cancelled') return text`cancelled before its answer`;
  if (result.state === 'failed') return inline(result.cause);
  const status = own(String(result.status));
  return result.redirectsTo ? text`${status} to ${addressOf(result.redirectsTo, page)}` : status;
}

export function describeWrite(
  { method, url, result }: Pick<RecordedWrite, 'method' | 'url' | 'result'>,
  page: PageFacts,
): Wording {
  return text`${method} ${addressOf(url, page)} (${describeResult(result, page)})`;
}

/** Equal writes are counted. When some must be left out, those that failed are listed first. */
export function sentLine(writes: RecordedWrite[], page: PageFacts): Wording {
  const groups = Object.values(groupBy(writes, (write) => print(describeWrite(write, page))));
  const rank = ([write]: RecordedWrite[]): number =>
    Number(!hasFailed(write)) + Number(isAccepted(write));
  if (groups.length > MAX_LISTED) groups.sort((one, other) => rank(one) - rank(other));
  const listed = groups.slice(0, MAX_LISTED).map((group) => {
    const description = describeWrite(group[0], page);
    return group.length > 1 ? text`${description} ${group.length} times` : description;
  });
  const unlisted = groups.slice(MAX_LISTED).flat();
  const failedCount = unlisted.filter(hasFailed).length;
  const failures = failedCount ? text`, of which ${failedCount} failed` : text``;
  if (unlisted.length) listed.push(text`${unlisted.length} more${failures}`);
  return text`Sent: ${joined(listed, '; ')}`;
}

export function leftOutSentence(fields: SetField[], browser: Browser): Wording {
  const listed = fields.slice(0, MAX_LISTED).map(({ label, value }) => {
    const shown = quoted(shownValue(browser, [label, value], MAX_VALUE_CHARS));
    return label ? text`${shown} in ${quoted(label, { maxChars: MAX_VALUE_CHARS })}` : shown;
  });
  if (fields.length > MAX_LISTED) listed.push(text`${fields.length - MAX_LISTED} more`);
  return text`Typed, but not found in what was sent: ${joined(listed, ', ')}. Check the saved record.`;
}
