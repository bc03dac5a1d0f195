import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { AgentError } from '../../../shared/text/errors';
import { text, word } from '../../../shared/text/text';

/** U+FFFD replaces undecodable bytes. NUL appears when UTF-16 is read in another encoding. */
const UNDECODED = ['\ufffd', '\0'];

/** A byte-order mark overrides `encoding`. */
export function decode(bytes: Uint8Array, path: string, encoding: string): string {
  const content = legacyHookDecode(bytes, encoding);
  if (!UNDECODED.some((character) => content.includes(character))) return content;
  throw new AgentError(
    text`It is not ${encoding} text, so its words would be wrong. Save it as "CSV UTF-8" or as .xlsx, or convert it from its encoding. For Chinese Excel's, run: iconv -f GB18030 -t UTF-8 ${word(path)} > ${word(path.replace(/(\.\w+)?$/, '.utf8$1'))}`,
  );
}
