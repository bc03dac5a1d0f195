/** The live view's messages between the host and a sandbox. */
import { randomBytes } from 'node:crypto';
import { digest } from '../secrets/digest';
import { seal, unseal } from '../secrets/sealed';
import type { ShownStep } from './steps';

/** Set when the host runs `playwright-cli` to send a browser a request of its own. */
export const OP_VARIABLE = 'AGENTXIN_PW_OP';

/** Relative to the host's URL. The token goes in the fragment, so that no server logs it. */
export const VIEW_PATH = 'playwright-cli/view';

/** A link to a browser's live view. Only the host and the user keep the token. */
export interface ViewLink {
  token: string;
  session: string;
  expiresAt: number;
}

/** Identifies a link in command lines, which a backend may log, without revealing its token. */
export function linkIdOf(token: string): string {
  return digest(`id ${token}`, 32);
}

/** The key that encrypts the user's input, since that travels in command lines too. */
export function linkKeyOf(token: string): string {
  return digest(`key ${token}`, 64);
}

export function linkUrlOf(viewUrl: string, { token }: ViewLink): string {
  return `${viewUrl}/#${token}`;
}

export const MAX_UPLOAD_BYTES = 5 * 1024 * 1024;

export const MODIFIERS = ['Control', 'Alt', 'Shift'] as const;
type Modifier = (typeof MODIFIERS)[number];

/** `x` and `y` are fractions of the viewport, from 0 to 1. */
export type Input =
  | { type: 'take' | 'release' | 'back' | 'reload' }
  | { type: 'move' | 'down' | 'up'; x: number; y: number; clicks?: number; modifiers?: Modifier[] }
  | { type: 'wheel'; x: number; y: number; dx: number; dy: number }
  | { type: 'key'; key: string }
  | { type: 'text' | 'paste'; text: string }
  | { type: 'tab'; id: string }
  /** A base64 chunk of a file for this prompt. The first chunk discards any earlier attempt. */
  | {
      type: 'file';
      prompt: string;
      name: string;
      mimeType: string;
      content: string;
      isFirst?: boolean;
    }
  /** With `search`, this only filters a long list to the options that contain that text. */
  | {
      type: 'answer';
      prompt: string;
      accept: boolean;
      text?: string;
      password?: string;
      search?: string;
    };

/** A viewer numbers its inputs, so that it can safely resend those that get no reply. */
export interface InputBatch {
  viewer: string;
  first: number;
  inputs: Input[];
}

export interface ViewRequest {
  link: string;
  /** The JPEG quality. If absent, no screenshot is taken. */
  quality?: number;
  /** The screenshot, prompt and last step that the host already has. */
  has?: { picture?: string; prompt?: string; step?: number };
  /** Requests only the steps just before this step number. */
  stepsBefore?: number;
  /** An `InputBatch`, encrypted with the link's key and this salt. */
  input?: { salt: string; sealed: string };
}

/** Browser UI that screenshots do not show: a dialog, file chooser, picker or HTTP login. */
export interface Prompt {
  id: string;
  /** A dialog's type, `file`, `login`, `select`, `datalist`, or an input's type. */
  type: string;
  message: string;
  value?: string;
  min?: string;
  max?: string;
  options?: { label: string; isDisabled: boolean; group?: string }[];
  /** How many options were left out of `options`. */
  moreOptions?: number;
  /** The search text that `options` were filtered by. */
  search?: string;
  /** For a file chooser. 0 if the admin denies uploads. */
  maxBytes?: number;
  isMultiple?: boolean;
}

export interface ViewState {
  /** With `closed`, only `steps` is set. `ended` means that the link is invalid or expired. */
  state: 'live' | 'hibernating' | 'closed' | 'ended';
  isControlled?: boolean;
  /** The viewer that has control, or that had it until it expired. */
  controller?: string;
  /** The number of this viewer's last processed input. Later ones wait for an agent command. */
  taken?: number;
  /** Some of the processed inputs did not reach the page. */
  hasLostInput?: boolean;
  /** The text that a processed input copied, or why the user does not get it. */
  copied?: { text: string } | { refusal: 'nothing' | 'secret' | 'tooLong' };
  tabs?: { id: string; title: string; url: string; isShown: boolean; isPopup: boolean }[];
  /** Only the id, if the host already has this prompt. */
  prompt?: Prompt | Pick<Prompt, 'id'>;
  downloads?: { name: string; state: 'running' | 'saved' | 'failed' }[];
  steps?: ShownStep[];
  /** `jpeg` is base64, and is omitted if the viewer already has this image. */
  picture?: { id: string; jpeg?: string };
}

export function sealInput(input: InputBatch, key: string): ViewRequest['input'] {
  const salt = randomBytes(12).toString('hex');
  return { salt, sealed: seal(input, digest(key + salt, 64)).sealed.toString('base64') };
}

export function unsealInput({ input }: ViewRequest, key: string): InputBatch | undefined {
  return input
    ? unseal(Buffer.from(input.sealed, 'base64'), digest(key + input.salt, 64))
    : undefined;
}
