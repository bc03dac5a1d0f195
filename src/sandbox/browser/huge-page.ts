/** What stands in for snapshots on a page that is too large for one. It has no refs, so targets are locators. */
import type { Locator } from 'playwright-core';
import { AgentError } from '../../contract/errors';
import { block, inline, lines, text, type Text } from '../../contract/text';
import type { Query } from '../snapshot/query';
import type { Tab } from './tab';

/** More is read than is shown, so that a secret at the cut is still recognised. */
const READ_CHARS = 2_000;

export function tooLarge(tab: Tab): Text {
  const elements = Number(tab.watch.latest?.elements);
  return text`The page has ${elements} elements, too many for a snapshot. Use role queries such as 'role=button name="Save"', CSS selectors, query, or snapshot --within=<target>.`;
}

export async function hugePageStart(tab: Tab): Promise<Text> {
  const start = await tab.page.evaluate((end) => document.body.innerText.slice(0, end), READ_CHARS);
  return text`${block(start, { maxChars: 800 })}\n(${tooLarge(tab)})`;
}

export function hugePageChanges(tab: Tab): Text {
  const changedTexts = tab.watch.latest?.changedTexts ?? [];
  const changes = changedTexts.map((changed) => text`~ ${inline(changed, { maxChars: 140 })}`);
  return text`${changes.length ? lines(changes) : text`(no text changed)`}\n(${tooLarge(tab)})`;
}

export function locatorFor({ page }: Tab, { role, name, partial }: Query): Locator {
  const exact = name === undefined ? undefined : !partial;
  if (role) return page.getByRole(role as 'button', { name, exact });
  return page.getByText(name as string, { exact }).filter({ visible: true });
}

/** The number of matches, and a target and the text for each of the first ones. */
export async function listMatches(
  tab: Tab,
  query: Query,
  limit: number,
): Promise<{ count: number; list: Text }> {
  const locator = locatorFor(tab, query);
  const count = await locator.count();
  if (!count) {
    throw new AgentError(
      text`No element matches ${query.text}. Try part of its name: 'name~="text"'`,
    );
  }
  const contents = await locator.evaluateAll(
    (elements, [most, end]) =>
      elements.slice(0, most).map((element) => (element.textContent ?? '').trim().slice(0, end)),
    [limit, READ_CHARS],
  );
  const rows = contents.map((content, index) => {
    const target = String(count === 1 ? locator : locator.nth(index));
    return text`- ${target}: ${inline(content, { maxChars: 100 })}`;
  });
  if (count > limit) rows.push(text`(${count - limit} more of ${count})`);
  return { count, list: lines(rows) };
}
