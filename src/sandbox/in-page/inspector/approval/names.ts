/** Collects every text that a person could take as a control's name. */

import { closest, selfAndAncestors } from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { joinedWords, type SeenText, seenTextsIn } from '../../perception/seen-text';
import { withoutGlyphs } from '../../perception/text-flow';
import { isDrawn } from '../../perception/visibility';
import { fold } from '../../protocol/words';
import { DocumentInspector } from '../document-inspector';
import { isNear } from '../fields/popups';
import { hintFor } from '../hints';

const MAX_NAME_CHARS = 100;
const MAX_QUESTION_CHARS = 400;
const TIP_ATTRIBUTE = /^(title|alt|data-.*(title|tip).*)$/;
const DECLINES =
  /^(cancel|close|no|not now|back|keep|don['’]t|do not)\b|^(取消|关闭|否|不|返回|暂不|再想想)/i;

function tooltipsOf(control: Element): string[] {
  const wrappers = [...selfAndAncestors(control)]
    .slice(1, 3)
    .filter(
      (each) =>
        each.childElementCount === 1 && each.textContent?.trim() === control.textContent?.trim(),
    );
  const elements = [control, ...wrappers, ...[...control.querySelectorAll('*')].slice(0, 5)];
  const scope = control.getRootNode() as Document;
  const described = elements
    .flatMap((each) => each.getAttribute('aria-describedby')?.split(/\s+/) ?? [])
    .flatMap((id) => scope.getElementById(id) ?? []);
  const isBeside = (tip: Element): boolean => isDrawn(tip) && isNear(boxOf(tip), boxOf(control));
  const shown = control.matches(':not(head):hover')
    ? [...document.querySelectorAll('[role=tooltip], [class*=tooltip]')].filter(isBeside)
    : [];
  return [
    ...elements.flatMap(({ attributes }) =>
      [...attributes].filter(({ name }) => TIP_ATTRIBUTE.test(name)).map(({ value }) => value),
    ),
    ...[...described, ...shown]
      .map(({ textContent }) => fold(textContent ?? ''))
      .filter(({ length }) => length <= MAX_NAME_CHARS),
  ];
}

/**
 * The question in a button's dialog, since that is what "OK" agrees to. Empty for a button that
 * declines.
 */
function questionAnsweredBy(control: Element, name: string): string[] {
  if (
    !control.matches('button, [role=button], [type=submit], [type=button], a') ||
    !/\p{L}/u.test(name) ||
    DECLINES.test(name.replace(/(?<=\p{sc=Han}) /gu, ''))
  )
    return [];
  const floats = (box: Element): boolean =>
    /absolute|fixed/.test(getComputedStyle(box).position) &&
    (box.textContent?.length ?? 0) <= MAX_QUESTION_CHARS &&
    box.querySelectorAll('button, a, [role=button]').length <= 4;
  const around = [...selfAndAncestors(control)].slice(1);
  const dialog =
    around.find((box) =>
      box.matches('dialog, [role=dialog], [role=alertdialog], [role=tooltip]'),
    ) ?? around.find(floats);
  if (!dialog) return [];
  const isQuestion = ({ holder }: SeenText): boolean =>
    !closest(holder, 'button, a, [role=button], label, th, td');
  const question = joinedWords(seenTextsIn(dialog).filter(isQuestion));
  return [question.slice(0, question.length > MAX_QUESTION_CHARS ? MAX_NAME_CHARS : undefined)];
}

export function namesOf(control: Element, page: DocumentInspector): string[] {
  if (control instanceof HTMLOptionElement) return [control.label];
  if (control instanceof HTMLSelectElement) return [page.builder.nameOf(control)];
  const { name } = page.identify(control);
  // `textContent` includes text that appears only on hover.
  const shown = control.matches('input:is([type=button], [type=submit])')
    ? (control as HTMLInputElement).value
    : fold(withoutGlyphs(control.textContent ?? '')).slice(0, MAX_NAME_CHARS);
  const hint = /\p{L}/u.test(shown)
    ? ''
    : (hintFor(control, []) ?? '').replace(/(\p{Ll})(\p{Lu})|[-_]/gu, '$1 $2');
  return [name, shown, ...tooltipsOf(control), ...questionAnsweredBy(control, name), hint].filter(
    Boolean,
  );
}
