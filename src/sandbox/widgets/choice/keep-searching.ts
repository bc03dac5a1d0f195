import { own, text } from '../../../shared/text/text';
import { Editing } from '../../actions/fields/editing';
import { type Report, unread } from '../../actions/fields/field';
import { writeText } from '../../actions/fields/typing';
import { listOf } from './state';

/**
 * A plain `fill` in a field with suggestions is also a search, so they are shown again after the
 * field has been left. Undefined for any other.
 */
export async function keepSearching(editing: Editing, report: Report): Promise<Report | undefined> {
  const held = report.state === 'refused' ? undefined : report;
  const { field, entry } = editing;
  const { picked } = listOf(editing);
  const isSearch =
    entry.manner === 'text' &&
    !entry.isSubmitted &&
    entry.value &&
    field.takesText &&
    listOf(editing).hasSuggested &&
    !picked.size;
  if (
    !isSearch ||
    editing.hasReloaded ||
    editing.before.takesOnlyOptions ||
    (held && field.hasList)
  )
    return undefined;
  if (!field.isFleeting) {
    await writeText(editing, '');
    await writeText(editing, entry.value, { byKeys: true });
    await editing.settle();
  }
  if (held)
    return held.words
      ? held
      : { state: 'held', words: text`shows suggestions, of which none is picked.` };
  return unread(
    text`has only searched for it, and nothing is chosen yet. Run: playwright-cli select ${own(field.ref)} '<option>'`,
  );
}
