import { isDrawn } from '../perception/visibility';
import { isPasswordName } from '../protocol/password-names';
import type { DocumentInspector } from './document-inspector';

/** A page may use two inputs for one password, masked and plain, and show one at a time. */
function hasHiddenTwin(input: HTMLInputElement): boolean {
  const inputs = input.parentElement?.querySelectorAll<HTMLInputElement>(':scope > input') ?? [];
  const twin = inputs.length === 2 ? [...inputs].find((each) => each !== input) : undefined;
  // A password input that is hidden only to defeat autofill is a direct child of the form.
  return twin?.type === 'password' && !isDrawn(twin) && input.parentElement !== input.form;
}

/** True even while the password is revealed. Call `watcherNotes.collect()` first. */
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
