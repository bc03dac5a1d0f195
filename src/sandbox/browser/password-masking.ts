import type { Frame, Page } from 'playwright-core';
import { hasFilledField, maskJson, maskYaml } from '../snapshot/passwords';
import { hookSnapshots } from '../stock/snapshot-hook';
import { valueOr } from '../system/waiting';

const SUBFRAME_PATIENCE_MS = 2_000;

function passwordsIn(frame: Frame): Promise<string[]> {
  return frame.evaluate(() => {
    const inside = (root: Document | ShadowRoot): string[] => {
      const fields = [...root.querySelectorAll<HTMLInputElement>('input[type=password]')];
      const shadowRoots = [...root.querySelectorAll('*')].flatMap((host) => host.shadowRoot ?? []);
      return [...fields.map(({ value }) => value), ...shadowRoots.flatMap(inside)];
    };
    return inside(document);
  });
}

async function passwordsOn(page: Page): Promise<string[]> {
  const subframes = page.frames().filter((frame) => frame !== page.mainFrame() && frame.url());
  const values = await Promise.all([
    passwordsIn(page.mainFrame()).catch(() => []),
    ...subframes.map((frame) => valueOr([], SUBFRAME_PATIENCE_MS, passwordsIn(frame))),
  ]);
  return values.flat();
}

/** Every snapshot, whoever takes it, hides its password fields and leaves the page's refs valid. */
export function guardSnapshots(sample: Page, isHuge: (page: Page) => boolean): void {
  hookSnapshots(sample, async (snapshot, { page, forgotOtherRefs }) => {
    const passwords = hasFilledField(snapshot) ? await passwordsOn(page) : [];
    if (forgotOtherRefs && !isHuge(page)) await page.ariaSnapshot({ mode: 'ai' });
    if (typeof snapshot === 'string') return maskYaml(snapshot, passwords);
    maskJson([snapshot].flat(), passwords);
    return snapshot;
  });
}
