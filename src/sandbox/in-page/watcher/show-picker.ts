/**
 * A headless browser shows no suggestions for `showPicker()`. Focus the field instead, so that the
 * live view lists them.
 */
import { trap } from './trap';

export function focusSuggestingFields(): void {
  trap(HTMLInputElement.prototype, 'showPicker', (_, __, self) => {
    const input = self as HTMLInputElement;
    if (input.list) input.focus();
  });
}
