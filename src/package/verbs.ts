import type { SharedTraits } from '../shared/protocol/refusals';
import { packageText } from './files';

let traitsByName: Map<string, SharedTraits> | undefined;

/** From the list that the build makes of the verbs' definitions. Undefined for any other word. */
export function traitsOf(verb: string | undefined): SharedTraits | undefined {
  traitsByName ??= new Map(Object.entries(JSON.parse(packageText('dist/verbs.json'))));
  return traitsByName.get(verb ?? '');
}
