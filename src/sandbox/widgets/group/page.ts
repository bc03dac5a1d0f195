/** Radio buttons, checkboxes or the buttons of a segmented control, which share a label. */

import {
  DECLARED,
  hasDescendant,
  isChecked,
  isRadio,
} from '../../in-page/inspector/fields/controls';
import { isMarkedOn } from '../../in-page/inspector/fields/drawn-state';
import { accessibleNameOf } from '../../in-page/inspector/fields/labels';
import type {
  LabelOf,
  Match,
  Member,
  PageField,
  PageWidget,
} from '../../in-page/inspector/fields/widget';
import { classesOf, isWithin } from '../../in-page/perception/flat-tree';
import { linesOf, seenTextsIn } from '../../in-page/perception/seen-text';
import { wordsIn } from '../../in-page/perception/text';
import { RATING_CLASS } from '../rating/page';
import { buttonsIn } from './page-buttons';

/** Checkboxes in table rows, and switches, are separate fields and form no group. */
function gather(root: Element, fields: PageField[]): Match | undefined {
  const parts = fields.map(({ control }) => control);
  const isLikeFirst = ({ widget, control }: PageField): boolean =>
    widget.isCheckable === true && isRadio(control) === isRadio(parts[0]);
  const isGroup =
    fields.every(isLikeFirst) && !hasDescendant(root, 'tr, [role=row], [role=switch]');
  return isGroup ? { control: root, root, parts } : undefined;
}

function areButtons({ root, parts }: Match): boolean {
  return buttonsIn(root)?.[0] === parts[0] && !parts.some(isRadio);
}

/** Stars have no labels, one label for all, or labels that only number them, as `star 4` does. */
function isRating({ root, parts }: Match, labels: string[]): boolean {
  if (!isRadio(parts[0])) return false;
  if (new Set(labels.slice(1)).size === 1 && (!labels[1] || labels[0] === labels[1])) return true;
  const stem = labels[0].replace(/1$/, '');
  const areNumbered = labels.every((label, at) => label === `${stem}${at + 1}`);
  return areNumbered && RATING_CLASS.test(classesOf(root));
}

/** A member's name may also have a description, or the label of its group. */
function firstLineOf(part: Element, root: Element): string[] {
  const sources = [
    ...(part.ariaLabelledByElements ?? []),
    ...((part as HTMLInputElement).labels ?? []),
    part,
  ];
  const inGroup = sources.filter((source) => isWithin(source, root));
  return linesOf(inGroup.flatMap(seenTextsIn)).slice(0, 1);
}

function membersOf(match: Match, labelOf: LabelOf): Member[] {
  const { parts } = match;
  if (areButtons(match))
    return parts.map((part) => ({ label: wordsIn(part), isChecked: isMarkedOn(part) }));
  const labels = parts.map(labelOf);
  if (!isRating(match, labels))
    return parts.map((part, at) => ({
      label: labels[at],
      lines: labels[at].includes(' ') ? firstLineOf(part, match.root) : undefined,
      isChecked: isChecked(part),
    }));
  // Every star up to the chosen one may be marked as checked.
  const chosen = parts.findLastIndex(isChecked);
  return parts.map((_, at) => ({ label: String(at + 1), isChecked: at === chosen }));
}

export const group: PageWidget = {
  kind: 'group',
  gather,
  mayBe: (element) => buttonsIn(element) !== undefined,
  recognise(control) {
    const parts = control.matches(DECLARED) ? undefined : buttonsIn(control);
    return parts && { control, root: control, parts };
  },
  membersOf,
  read(match, labelOf) {
    const values = membersOf(match, labelOf)
      .filter((member) => member.isChecked)
      .map(({ label }) => label);
    return { values, isMultiple: areButtons(match) ? values.length > 1 : !isRadio(match.parts[0]) };
  },
  facts: (match) => ({ mayTakeSeveral: areButtons(match) }),
  // A cell or list item takes its accessible name from its content, which is the members' labels.
  nameOf: ({ root }, builder) =>
    root.matches('fieldset, [aria-label], [aria-labelledby], [title]')
      ? accessibleNameOf(root, builder)
      : '',
  roleOf: ({ parts }) => (isRadio(parts[0]) ? 'radiogroup' : 'group'),
};
