import type { Settings } from '../../shared/protocol/settings';
import { quoted, text, Wording } from '../../shared/text/text';
import { Tab } from '../browser/tabs/tab';

/** Notes on sign-in obstacles that a headless browser does not show. Each is reported once. */
export function signInNotes({ gates, watch }: Tab, { viewUrl }: Settings): Wording[] {
  const notes: Wording[] = [];
  const { httpLogin, refusedBy } = gates;
  if (watch.hasDeclinedPasskey)
    notes.push(
      text`The page asked for a passkey or a security key. This browser has none, so that was declined. Use the page's other way to sign in.`,
    );
  if (httpLogin && !httpLogin.isTold) {
    const byUser = viewUrl
      ? text`To let the user enter it, run: playwright-cli handover 'Sign in to the site'. Or an`
      : text`An`;
    notes.push(
      text`${new URL(httpLogin.url).origin} asks for HTTP authentication (${quoted(httpLogin.realm, { maxChars: 80 })}). ${byUser} admin can set \`httpCredentials\` in \`contextOptions\`. A login that the user has given you goes in the address, as in https://name:password@host/.`,
    );
    httpLogin.isTold = true;
  }
  if (refusedBy)
    notes.push(
      text`${refusedBy} answered its first page with 403. It may refuse automated browsers, and this one is not disguised. Tell the user: the site's owner can allow it, or may offer an API.`,
    );
  watch.hasDeclinedPasskey = false;
  gates.refusedBy = undefined;
  return notes;
}
