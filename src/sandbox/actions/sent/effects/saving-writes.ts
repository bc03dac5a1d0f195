/** Separates writes that save something from reads that use POST. No I/O. */
import { operationOf } from '../../../command/suggest-exception';
import type { Effect, EffectWrite } from '../../../session/steps';
import { routeOf, segmentsOf } from './patterns';

const READING_WORD =
  /^(get|read|search|list|find|query|fetch|load|count|page|lookup|suggest(ions?)?|autocomplete|preview|validate|onchange|查询|列表|搜索)$/;
const SAVING_WORD =
  /^(save|create|add|new|insert|update|edit|write|set|mark|delete|remove|submit|send|approve|import|upload)$/;

/** What an RPC call or a form's handler is asked to do, as in `model.party.party.create`. */
export function operationNameOf({ url, fields }: EffectWrite): string {
  const operation = operationOf([{ fields: [...new URL(url).searchParams, ...fields] }]);
  return operation === 'unclear' ? '' : [...new Set(operation.map(([, name]) => name))].join(' ');
}

/** Judges by the last part of the name: `search_read` reads, and `price.list.create` does not. */
function isNamedAsRead(write: EffectWrite): boolean {
  const name = operationNameOf(write) || segmentsOf(routeOf(write.url)).findLast(Boolean) || '';
  const lastPart = name.replace(/\.(do|action|php|aspx?|ashx|jsp|json)$/, '').replace(/.*\./, '');
  const words = lastPart
    .replace(/on_?change/i, 'onchange')
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .split(/[^\p{L}]+/u);
  return (
    words.some((word) => READING_WORD.test(word)) && !words.some((word) => SAVING_WORD.test(word))
  );
}

export function isSaving(write: EffectWrite): boolean {
  return !write.isThirdParty && (write.method !== 'POST' || !isNamedAsRead(write));
}

export function isAnsweredWell({ status }: EffectWrite): boolean {
  return status !== undefined && status < 400;
}

/** Whether the action saved something, and the page showed no message. */
export function savesSilently(effect: Effect): boolean {
  return !effect.message && requiredWritesOf(effect).length > 0;
}

/** The writes that a replay of this step must repeat. One that failed in the example saved nothing. */
export function requiredWritesOf({ writes }: Effect): EffectWrite[] {
  return writes.filter((write) => isSaving(write) && (write.status ?? 0) < 400);
}
