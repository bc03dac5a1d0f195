/** Notices what the page writes to the clipboard. */
import { prototypeOf, trap } from './trap';

const MAX_CHARS = 100_000;

function selectedText(): string {
  const field = document.activeElement;
  const isField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  if (!isField) return String(getSelection());
  if (field.type === 'password') return '';
  return field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? undefined);
}

/** Returns a function that takes the latest copied text and clears it. */
export function watchClipboard(): () => string | undefined {
  let copied: string | undefined;
  const note = (text: unknown): void => {
    copied = String(text).slice(0, MAX_CHARS) || copied;
  };
  const noteItem = async ([item]: ClipboardItem[]): Promise<void> =>
    note(
      item.types.includes('text/plain')
        ? await (await item.getType('text/plain')).text()
        : `(${item.types[0]})`,
    );
  const ignore = (): void => undefined;

  trap(prototypeOf('Clipboard'), 'writeText', (writing, [text]) => {
    (writing as Promise<void>).then(() => note(text), ignore);
  });
  trap(prototypeOf('Clipboard'), 'write', (writing, [items]) => {
    (writing as Promise<void>).then(() => noteItem(items as ClipboardItem[])).catch(ignore);
  });

  const noteEvent = ({ isTrusted }: Event): void => {
    if (isTrusted) note(selectedText());
  };
  addEventListener('copy', noteEvent, true);
  addEventListener('cut', noteEvent, true);
  // A listener may copy other text instead of the selection.
  trap(DataTransfer.prototype, 'setData', (_, [type, text]) => {
    const isCopy = /^(copy|cut)$/.test(window.event?.type ?? '') && window.event?.isTrusted;
    if (isCopy && /^text(\/plain)?$/i.test(String(type))) note(text);
  });

  return () => {
    const text = copied;
    copied = undefined;
    return text;
  };
}
