// Puts text that the person copied in the remote page on their own clipboard.
import { texts } from './texts.js';

/**
 * Uses `execCommand`, since `navigator.clipboard` needs HTTPS and an embedding page's permission.
 */
function write(text) {
  const fill = (event) => {
    event.preventDefault();
    event.clipboardData.setData('text/plain', text);
  };
  document.addEventListener('copy', fill);
  const isWritten = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return isWritten;
}

export function clipboardOf(showToast) {
  /** Text that could not be written yet: some browsers allow copying only during a key press. */
  let pendingText;

  function copy(text) {
    pendingText = write(text) ? undefined : text;
    showToast(pendingText ? texts.copyAgain : texts.copied);
  }

  addEventListener('pointerdown', () => (pendingText = undefined));
  return {
    receive: ({ text, refusal }) => (refusal ? showToast(texts.notCopied[refusal]) : copy(text)),
    /** Writes the pending text, on a second Ctrl+C. False if there is none. */
    retry() {
      const text = pendingText;
      if (text) copy(text);
      return Boolean(text);
    },
  };
}
