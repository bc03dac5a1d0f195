/** The pipeline's stage that fails an action if the browser's validation blocked its form. */
import { Failure } from '../../shared/text/errors';
import { inline, lines, quoted, text, type Wording } from '../../shared/text/text';
import type { TabCall } from '../actions/call';
import { fieldOf } from '../actions/fields/field';
import { elementIn, focusedField } from '../actions/targets/element';
import type { Outcome } from '../command/outcome';
import type { InvalidField } from '../in-page/protocol/watcher';
import { named } from '../snapshot/naming';
import type { TabVerb } from '../verbs/define';

const MAX_LISTED = 5;

/** The browser focuses the first invalid field, so that one can be named with its role and ref. */
async function nameOf(call: TabCall, { label, hasFocus }: InvalidField): Promise<Wording> {
  const focused = hasFocus ? await focusedField(call.tab) : undefined;
  if (focused) return named(await fieldOf(call, elementIn(focused.frame, focused)));
  return label ? quoted(label, { maxChars: 60 }) : text`A field without a label`;
}

async function lineFor(call: TabCall, field: InvalidField): Promise<Wording> {
  const name = await nameOf(call, field).catch(() => quoted(field.label, { maxChars: 60 }));
  return text`- ${name}: ${inline(field.message, { maxChars: 200, mayBeCut: true })}`;
}

export async function withStoppedForm<Result extends Outcome>(
  verb: TabVerb,
  call: TabCall,
  outcome: Result,
): Promise<Result> {
  const { tab, request, touched } = call;
  const { invalidFields } = tab.watch;
  if (verb.kind !== 'act' || verb.returnsValue || outcome.error) return outcome;
  if (!invalidFields.length || tab.closed || tab.hasModal) return outcome;
  // Setting a field may involve an Enter or a click that is not meant to submit the form.
  const onlySetsFields = touched.some(({ field }) => field) && !verb.expectsEffect?.(request);
  if (onlySetsFields) return outcome;

  const listed = await Promise.all(
    invalidFields.slice(0, MAX_LISTED).map((field) => lineFor(call, field)),
  );
  if (invalidFields.length > MAX_LISTED)
    listed.push(text`- and ${invalidFields.length - MAX_LISTED} more`);
  const cause = lines([
    text`The form was not sent, since the browser's validation stopped it:`,
    ...listed,
  ]);
  return { ...outcome, error: new Failure('FORM_INVALID', cause) };
}
