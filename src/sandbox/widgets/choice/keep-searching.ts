import { own, text } from '../../../shared/text/text';
import { Editing } from '../../actions/fields/editing';
import { type Report, unread } from '../../actions/fields/field';
import { writeText } from '../../actions/fields/typing';
import { listOf } from './state';

/** The field's own error does not count: it may only say that no option is picked yet. */
async function hasNewError(editing: Editing): Promise<boolean> {
  const { errors = [] } = (await editing.pageChange()) ?? {};
  return errors.some((error) => !editing.field.problem?.includes(error));
}

/**
 * A plain `fill` in a field with suggestions is also a search, so this reopens the suggestions
 * after the field has lost the focus. Returns undefined for any other field.
 */
export async function keepSearching(editing: Editing, report: Report): Promise<Report | undefined> {
  const accepted = report.state === 'refused' ? undefined : report;
  const { field, entry } = editing;
  const { picked } = listOf(editing);
  const isSearch =
    entry.mode === 'text' &&
    !entry.isSubmitted &&
    entry.value &&
    field.takesText &&
    listOf(editing).hasSuggested &&
    !picked.size;
  if (
    !isSearch ||
    editing.hasReloaded ||
    editing.before.takesOnlyOptions ||
    (accepted && field.hasList)
  )
    return undefined;
  // A field that takes only its options drops other text without an error, and keeps none of it.
  const isDropped = editing.isAsBefore || !field.values.some(Boolean);
  if (!accepted && (!isDropped || (await hasNewError(editing)))) return undefined;
  if (!field.closesOnBlur) {
    await writeText(editing, '');
    await writeText(editing, entry.value, { byKeys: true });
    await editing.settle();
    await editing.reread();
    const showsText = [editing.field.typed, ...editing.field.values].includes(entry.value);
    if (!accepted && (!showsText || (await editing.dialog()))) return undefined;
  }
  if (accepted)
    return accepted.words
      ? accepted
      : { state: 'accepted', words: text`shows suggestions, of which none is picked.` };
  return unread(
    text`has only searched for it, and nothing is chosen yet. Run: playwright-cli select ${own(field.ref)} '<option>'`,
  );
}
