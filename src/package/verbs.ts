import type { SharedTraits } from '../shared/protocol/refusals';
import { packageText } from './files';

let traitsByName: Map<string, SharedTraits> | undefined;

/**
 * A verb's traits, from the list that the build generates. Undefined for a word that is not listed.
 */
export function traitsOf(verb: string | undefined): SharedTraits | undefined {
  traitsByName ??= new Map(Object.entries(JSON.parse(packageText('dist/verbs.json'))));
  return traitsByName.get(verb ?? '');
}
