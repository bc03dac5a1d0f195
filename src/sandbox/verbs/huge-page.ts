import type { Locator } from 'playwright-core';
import { AgentError } from '../../contract/errors';
import type { Tab } from '../daemon/tab';
import type { Query } from '../snapshot/query';

/** What stands in for snapshots on a page that is too large for one. It has no refs, so targets are locators. */

const ADVICE = `Use role queries such as 'role=button name="Save"', CSS selectors, query, or snapshot --within=<target>.`;

export function tooLarge(tab: Tab): string {
  return `The page has ${tab.watch.latest?.elements} elements, too many for a snapshot. ${ADVICE}`;
}

/** The text of what the action changed, or the start of the page. */
export async function hugePageDigest(tab: Tab, isNew: boolean): Promise<string> {
  const text = isNew
    ? await tab.page.evaluate(() => document.body.innerText.slice(0, 800))
    : (tab.watch.latest?.changedTexts ?? []).map((line) => `~ ${line}`).join('\n');
  return `${text || '(no text changed)'}\n(${tooLarge(tab)})`;
}

export function locatorFor({ page }: Tab, { role, name, partial }: Query): Locator {
  const exact = name === undefined ? undefined : !partial;
  return role
    ? page.getByRole(role as 'button', { name, exact })
    : page.getByText(name as string, { exact }).filter({ visible: true });
}

/** A target and the text for each of the first matches. */
export async function listMatches(
  tab: Tab,
  query: Query,
  limit: number,
): Promise<{ targets: string[]; text: string }> {
  const locator = locatorFor(tab, query);
  const texts = await locator.evaluateAll((elements) =>
    elements.map((element) => (element.textContent ?? '').trim().slice(0, 100)),
  );
  if (!texts.length)
    throw new AgentError(`No element matches ${query.text}. Try part of its name: 'name~="text"'`);
  const targets =
    texts.length === 1
      ? [String(locator)]
      : texts.slice(0, Math.max(limit, 2)).map((_, index) => String(locator.nth(index)));
  const lines = targets.slice(0, limit).map((target, index) => `- ${target}: ${texts[index]}`);
  return {
    targets,
    text: [
      ...lines,
      ...(texts.length > limit ? [`(${texts.length - limit} more of ${texts.length})`] : []),
    ].join('\n'),
  };
}
