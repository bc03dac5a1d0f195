import type { BrowserContext } from 'playwright-core';
import type { Mask } from '../../shared/secrets/mask';
import { quoted, text, type Wording } from '../../shared/text/text';
import { Tab } from './tabs/tab';

const MAX_SHOWN_CHARS = 1_000;

/** Grants write access only, so that no page can read what another has copied. */
export async function allowCopying(context: BrowserContext): Promise<void> {
  // Only Chromium supports this permission.
  await context.grantPermissions(['clipboard-write']).catch(() => undefined);
}

/** A copied secret could be pasted on any site, so clear it from the clipboard at once. */
export async function keepSecretsOffClipboard(
  { watch, looks, page }: Tab,
  mask: Mask,
): Promise<void> {
  const { copied } = watch;
  if (copied !== undefined && mask(copied) !== copied)
    await looks.inspector.call(page.mainFrame(), 'clearClipboard');
}

export function clipboardNotes({ watch }: Tab, mask: Mask): Wording[] {
  const { copied } = watch;
  watch.copied = undefined;
  if (copied === undefined) return [];
  if (mask(copied) !== copied)
    return [text`What was copied held a secret, so the clipboard was cleared.`];
  return [text`Copied to the clipboard: ${quoted(copied, { maxChars: MAX_SHOWN_CHARS })}`];
}
