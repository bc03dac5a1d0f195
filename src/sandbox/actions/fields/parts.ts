import { AgentError } from '../../../shared/text/errors';
import { own, text, type Wording } from '../../../shared/text/text';
import { named } from '../../snapshot/naming';
import type { TabCall } from '../call';
import { type Field, fieldOf } from './field';

/**
 * The part that the command targets, for a value that fits only one part. `whole` describes the
 * complete value in the error message.
 */
export async function namedPartOf(
  call: TabCall,
  field: Field,
  whole: Wording = text`its whole value`,
): Promise<Field> {
  const { parts, namedId } = field;
  if (parts.some(({ id }) => id === namedId)) return fieldOf(call, { ...field, id: namedId }, true);
  const refs = own(parts.map(({ ref }) => ref).join(', '));
  throw new AgentError(
    text`${named(field)} has ${parts.length} parts. Give ${whole}, or name one part: ${refs}`,
  );
}
