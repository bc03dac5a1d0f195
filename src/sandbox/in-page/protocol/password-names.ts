/** Recognises password fields by their label, or by their name in a form or a request. */

/** Suffixes that do not change what the field is for, as in `password_confirmation`. */
const QUALIFIER =
  /^(confirm(ation)?|again|repeat|retype|new|old|first|second|hash|md|sha|enc|encrypted|str|text|value|input|field|required)$/;
const ENDS_IN_PASSWORD = /(pass ?(words?|wd|phrase)|passcode|pwd|密码|密碼|口令)(确认|確認)?$/;
/** `pass` has other meanings, so it counts only alone or after one of these. */
const ENDS_IN_PASS =
  /(^| )(user|login|admin|account|root|auth|new|old|current|confirm|check|re|db|ftp|smtp|mail|proxy|txt) ?pass$|^pass( code)?$/;
const MAX_NAME_CHARS = 200;

export function isPasswordName(name: string): boolean {
  const spaced = name.slice(-MAX_NAME_CHARS).replace(/([a-z])([A-Z])/g, '$1 $2');
  const words: string[] = spaced.toLowerCase().match(/\p{L}+/gu) ?? [];
  while (QUALIFIER.test(words.at(-1) ?? '')) words.pop();
  const isLastInPath = /[.[:/]pass\d*\]?$/i.test(spaced);
  const phrase = words.join(' ');
  return isLastInPath || ENDS_IN_PASSWORD.test(phrase) || ENDS_IN_PASS.test(phrase);
}
