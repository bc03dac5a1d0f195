/** Writes an effect as the arguments of `steps --check`, and reads them back. No I/O. */
import { uniq } from 'es-toolkit';
import { AgentError } from '../../../../shared/text/errors';
import { own, quoted, text } from '../../../../shared/text/text';
import { isUrl } from '../../../../shared/text/url';
import type { Effect, EffectWrite } from '../../../session/steps';
import { routeOf } from './patterns';
import { operationNameOf, requiredWritesOf } from './saving-writes';

export const CHECKS =
  'Checks: sent:<method> <url> [operation], message:<whole text>, address:<url>. Numbers in them may differ. `before` only reads the page, for the next check to compare with.';
export const BEFORE = 'before';

function withoutParameters(url: string): string {
  return new URL(url).origin + routeOf(url);
}

function checkOfWrite(write: EffectWrite): string {
  return `sent:${write.method} ${withoutParameters(write.url)} ${operationNameOf(write)}`.trim();
}

export function checksOf(effect: Effect): string[] {
  const { message, url } = effect;
  return uniq([
    ...requiredWritesOf(effect).map(checkOfWrite),
    ...(message?.split('\n') ?? []).map((line) => `message:${line}`),
    ...(url?.startsWith('http') ? [`address:${withoutParameters(url)}`] : []),
  ]);
}

export function effectIn(checks: string[]): Effect {
  const effect: Effect = { writes: [] };
  for (const check of checks) {
    const [, kind, value = ''] = /^([a-z]+):(.+)$/s.exec(check) ?? [];
    const [method, url = '', ...operations] = value.split(' ');
    if (kind === 'sent' && isUrl(url))
      effect.writes.push({
        method,
        url,
        fields: operations.map((name) => ['operation', name]),
        status: 200,
      });
    else if (kind === 'address' && isUrl(value)) effect.url = value;
    else if (kind === 'message')
      effect.message = effect.message ? `${effect.message}\n${value}` : value;
    else throw new AgentError(text`Cannot check ${quoted(check)}. ${own(CHECKS)}`);
  }
  return effect;
}
