/** Checks that the live view's route works before a link is handed out. */
import { LRUCache } from 'lru-cache';
import { Failure } from '../../shared/text/errors';
import { own, text } from '../../shared/text/text';

const TIMEOUT_MS = 3_000;
const workingUrls = new LRUCache<string, true>({ max: 100, ttl: 5 * 60_000 });

const CAUSES: Record<number, string> = {
  403: 'The host refuses it, as it does when the plugin is installed for one organisation, or for a tenant that is not the default one. An admin must install it in the default tenant.',
  404: 'Nothing serves it. An admin must correct liveViewUrl, or restart the host so that it mounts the route.',
};

/** Throws only on 403, 404 or 500. A timeout or a sign-in page says nothing about the route. */
export async function requireWorkingRoute(viewUrl: string): Promise<void> {
  if (workingUrls.has(viewUrl)) return;
  const response = await fetch(`${viewUrl}/`, {
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => undefined);
  await response?.body?.cancel();
  const { status = 0 } = response ?? {};
  const cause =
    CAUSES[status] ??
    (status === 500 ? 'The host fails on it. An admin must restart the host.' : undefined);
  if (cause)
    throw new Failure(
      'LIVE_VIEW_OFF',
      text`A link would not work, since ${own(viewUrl)} answers ${status}.`,
      own(cause),
    );
  workingUrls.set(viewUrl, true);
}
