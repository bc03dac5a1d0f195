/** Checks on write exceptions, shared by the host (validating) and the sandbox (suggesting). */
import type { WriteRule } from './settings';
import { matchesWildcard } from './wildcard';

/** The ports assumed for a site whose entry names none. */
const WEB_PORTS = [80, 443];

function coversHost(exception: WriteRule, site: WriteRule): boolean {
  if (exception.host.startsWith('*')) return site.host.endsWith(exception.host.slice(1));
  return exception.host === site.host;
}

function coversPort({ port }: WriteRule, site: WriteRule): boolean {
  if (port === undefined) return true;
  return site.port === undefined ? WEB_PORTS.includes(port) : port === site.port;
}

/** A plain path also covers the paths below it. A path with `*` must match in full. */
export function coversPath({ path: pattern = '' }: WriteRule, path: string): boolean {
  const asFolder = (each: string): string => each.replace(/\/?$/, '/');
  if (pattern.includes('*')) return matchesWildcard(asFolder(pattern), asFolder(path));
  return `${path}/`.startsWith(asFolder(pattern));
}

/** Drops trailing wildcard segments, which narrow nothing: `/api/*` becomes `/api`. */
function withoutTrailingWildcard(rule: WriteRule): WriteRule {
  return { ...rule, path: rule.path?.replace(/\/\*[/*]*$/, '') };
}

/** Whether the exception covers the whole of `site`, leaving none of it guarded. */
export function coversWholeSite(exception: WriteRule, site: WriteRule): boolean {
  return (
    new URLSearchParams(exception.query).size === 0 &&
    coversHost(exception, site) &&
    coversPort(exception, site) &&
    coversPath(withoutTrailingWildcard(exception), site.path ?? '')
  );
}
