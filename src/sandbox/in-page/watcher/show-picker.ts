/** A headless browser draws no suggestions for `showPicker()`. The live view lists those of the field with the focus. */
import { trap } from './trap';

export function focusSuggestingFields(): void {
  trap(HTMLInputElement.prototype, 'showPicker', (_, __, self) => {
    const input = self as HTMLInputElement;
    if (input.list) input.focus();
  });
}
