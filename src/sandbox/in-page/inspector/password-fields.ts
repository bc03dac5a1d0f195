import { isDrawn } from '../perception/visibility';
import { isPasswordName } from '../protocol/password-names';
import type { DocumentInspector } from './document-inspector';

/** A page may keep two inputs for one password, and show one of them at a time. */
function hasHiddenTwin(input: HTMLInputElement): boolean {
  const inputs = input.parentElement?.querySelectorAll<HTMLInputElement>(':scope > input') ?? [];
  const twin = inputs.length === 2 ? [...inputs].find((each) => each !== input) : undefined;
  // A password input that is hidden only to stop autofill stands in the form itself.
  return twin?.type === 'password' && !isDrawn(twin) && input.parentElement !== input.form;
}

/** True also while its text is shown. The watcher's notes must have been collected. */
export function isPasswordField(element: Element, page: DocumentInspector): boolean {
  if (!(element instanceof HTMLInputElement)) return false;
  if (element.type === 'password') return true;
  if (!/^(text|tel|number)$/.test(element.type)) return false;
  const names = [page.builder.nameOf(element), element.placeholder, element.name, element.id];
  return (
    page.watcherNotes.has(element, 'shown password') ||
    element.autocomplete.endsWith('current-password') ||
    /disc|circle|square/.test(
      getComputedStyle(element).getPropertyValue('-webkit-text-security'),
    ) ||
    names.some(isPasswordName) ||
    hasHiddenTwin(element)
  );
}
