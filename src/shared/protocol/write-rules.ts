/** What the host, which reads exceptions, and the sandbox, which suggests them, both ask of one. */
import type { WriteRule } from './settings';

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

/** Whether `path` is the rule's own, or lies below it. */
export function coversPath(rule: WriteRule, path: string): boolean {
  const folder = (rule.path ?? '').replace(/\/?$/, '/');
  return `${path}/`.startsWith(folder);
}

/** Whether the exception leaves nothing of this entry guarded. */
export function undoesEntry(exception: WriteRule, site: WriteRule): boolean {
  return (
    new URLSearchParams(exception.query).size === 0 &&
    coversHost(exception, site) &&
    coversPort(exception, site) &&
    coversPath(exception, site.path ?? '')
  );
}
