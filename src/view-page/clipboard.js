// Puts what the person has copied in the browsed page on their own clipboard.
import { texts } from './texts.js';

/** `navigator.clipboard` is missing without HTTPS, and in a chat's pane that does not allow it. */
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

export function clipboardOf(say) {
  /** Some browsers let a page copy only while a key is being pressed. */
  let waiting;

  function copy(text) {
    waiting = write(text) ? undefined : text;
    say(waiting ? texts.copyAgain : texts.copied);
  }

  addEventListener('pointerdown', () => (waiting = undefined));
  return {
    take: ({ text, refusal }) => (refusal ? say(texts.notCopied[refusal]) : copy(text)),
    /** True when a text was waiting for this press of Ctrl+C. */
    retry() {
      const text = waiting;
      if (text) copy(text);
      return Boolean(text);
    },
  };
}
