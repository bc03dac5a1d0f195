/** What the host, which reads exceptions, and the sandbox, which suggests them, both ask of one. */
import type { WriteRule } from './settings';
import { matchesWildcard } from './wildcard';

/** A site is on one of these unless its entry names another. */
const WEB_PORTS = [80, 443];

function coversHost(exception: WriteRule, site: WriteRule): boolean {
  if (exception.host.startsWith('*')) return site.host.endsWith(exception.host.slice(1));
  return exception.host === site.host;
}

function coversPort({ port }: WriteRule, site: WriteRule): boolean {
  if (port === undefined) return true;
  return site.port === undefined ? WEB_PORTS.includes(port) : port === site.port;
}

/** A plain path covers those below it too. One with a `*` must match the whole path. */
export function coversPath({ path: pattern = '' }: WriteRule, path: string): boolean {
  const asFolder = (each: string): string => each.replace(/\/?$/, '/');
  if (pattern.includes('*')) return matchesWildcard(asFolder(pattern), asFolder(path));
  return `${path}/`.startsWith(asFolder(pattern));
}

/** As in `/api/*` followed by more stars and slashes, which narrow it by no name. */
function withoutOpenEnd(rule: WriteRule): WriteRule {
  return { ...rule, path: rule.path?.replace(/\/\*[/*]*$/, '') };
}

/** Whether the exception leaves nothing of this entry guarded. */
export function undoesEntry(exception: WriteRule, site: WriteRule): boolean {
  return (
    new URLSearchParams(exception.query).size === 0 &&
    coversHost(exception, site) &&
    coversPort(exception, site) &&
    coversPath(withoutOpenEnd(exception), site.path ?? '')
  );
}
