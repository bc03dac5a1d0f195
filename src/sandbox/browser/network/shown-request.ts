/** Masks secrets and passwords in the parts of a request that an approval card shows. */
import { unescape } from 'node:querystring';
import { clip } from '../../../shared/text/print';
import { isPasswordName } from '../../in-page/protocol/password-names';
import { PASSWORD_MASK } from '../../in-page/protocol/reading';
import type { Browser } from '../browser';
import type { BodyField } from './body-fields';

/** Values that stay visible: a flag such as `resetPassword: true` may be the point of the card. */
const NOT_A_PASSWORD = /^(\s*|true|false|null|<secret>[\w.-]+<\/secret>)$/;
const MAX_NESTING = 4;

// The text may have been truncated, so a closing quote or bracket is optional.
const JSON_STRING = String.raw`"(?:[^"\\]|\\.)*"?`;
const JSON_MEMBER = new RegExp(
  String.raw`(${JSON_STRING})(?:(\s*:\s*)(${JSON_STRING}|-?\d[\d.]*))?`,
  'g',
);
const XML_ELEMENT = /(<([^\s<>/!?]+)(?:\s[^<>]*)?(?<!\/)>)(\s*<!\[CDATA\[.*?(?:\]\]>|$)|[^<]*)/gs;
const XML_ATTRIBUTE = /(?<=\s)([^\s<>="']+)(\s*=\s*)(["'])(.*?)(?=\3|$)/gs;
const PARAMETER = /(?<=^|[?&#;\s"'>])([^?&#;=\s"'<>]+)=([^&#\s"<]*)/g;
const LOGIN_IN_URL = /(:\/\/[^\s/:@]*:)[^\s/@<]+@/g;

function isPassword(name: string, value: string): boolean {
  return isPasswordName(name) && !NOT_A_PASSWORD.test(value);
}

/** Masks values whose name suggests a password, in JSON, XML and URLs, including nested ones. */
export function hideNamedPasswords(text: string, depth = 0): string {
  if (depth > MAX_NESTING) return text;
  /** Returns the encoded text unchanged, unless it contains a password. */
  const inside = (encoded: string, decoded: string, encode: (text: string) => string): string => {
    const hidden = hideNamedPasswords(decoded, depth + 1);
    return hidden === decoded ? encoded : encode(hidden);
  };
  const contentOf = (literal: string): string =>
    literal.replace(/^"|"$/g, '').replace(/\\(["\\/])/g, '$1');
  const insideString = (literal: string): string =>
    inside(literal, contentOf(literal), JSON.stringify);

  return text
    .replace(JSON_MEMBER, (_, key: string, colon?: string, value: string = '') => {
      if (!colon) return insideString(key);
      const isHidden = isPassword(contentOf(key), contentOf(value));
      return key + colon + (isHidden ? `"${PASSWORD_MASK}"` : insideString(value));
    })
    .replace(XML_ELEMENT, (all, tag: string, name: string, value: string) =>
      isPassword(name, value) ? tag + PASSWORD_MASK : all,
    )
    .replace(XML_ATTRIBUTE, (all, name: string, equals: string, quote: string, value: string) =>
      isPassword(name, value) ? name + equals + quote + PASSWORD_MASK : all,
    )
    .replace(PARAMETER, (all, name: string, value: string) => {
      const isXmlAttribute = /^('|\\+$)/.test(value);
      if (isXmlAttribute) return all;
      if (isPassword(unescape(name), value)) return `${name}=${PASSWORD_MASK}`;
      const encode = value.includes('%') ? encodeURIComponent : String;
      return `${name}=${inside(value, unescape(value), encode)}`;
    })
    .replace(LOGIN_IN_URL, `$1${PASSWORD_MASK}@`);
}

export function shownText({ mask, typed }: Browser, text: string, maxChars: number): string {
  return hideNamedPasswords(clip(typed.hidePasswords(mask(text)), maxChars));
}

export function shownValue(browser: Browser, [name, value]: BodyField, maxChars: number): string {
  const shown = shownText(browser, value, maxChars);
  return isPassword(name, shown) ? PASSWORD_MASK : shown;
}
