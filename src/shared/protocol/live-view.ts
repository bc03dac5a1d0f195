/** What the host and a sandbox say to each other about a live view. */
import { randomBytes } from 'node:crypto';
import { digest } from '../secrets/digest';
import { seal, unseal } from '../secrets/sealed';
import type { ShownStep } from './steps';

/** The host runs `playwright-cli` with this set, to reach a browser beside the agent's commands. */
export const OP_VARIABLE = 'AGENTXIN_PW_OP';

/** Below the host's address. A link has its token in the fragment, which reaches no server's log. */
export const VIEW_PATH = 'playwright-cli/view';

/** A link that a browser has given out. Only the host and the person keep its token. */
export interface ViewLink {
  token: string;
  session: string;
  expiresAt: number;
}

/** Names a link in a command line, which a backend may log. */
export function linkIdOf(token: string): string {
  return digest(`id ${token}`, 32);
}

/** Encrypts what the person types, for the same reason. */
export function linkKeyOf(token: string): string {
  return digest(`key ${token}`, 64);
}

export function linkUrlOf(viewUrl: string, { token }: ViewLink): string {
  return `${viewUrl}/#${token}`;
}

export const MAX_UPLOAD_BYTES = 5 * 1024 * 1024;

export const MODIFIERS = ['Control', 'Alt', 'Shift'] as const;
type Modifier = (typeof MODIFIERS)[number];

/** `x` and `y` are shares of the viewport, from 0 to 1. */
export type Input =
  | { type: 'take' | 'release' | 'back' | 'reload' }
  | { type: 'move' | 'down' | 'up'; x: number; y: number; clicks?: number; modifiers?: Modifier[] }
  | { type: 'wheel'; x: number; y: number; dx: number; dy: number }
  | { type: 'key'; key: string }
  | { type: 'text' | 'paste'; text: string }
  | { type: 'tab'; id: string }
  /** A piece of a file for the prompt with this id, in base64. The first replaces any earlier attempt. */
  | {
      type: 'file';
      prompt: string;
      name: string;
      mimeType: string;
      content: string;
      isFirst?: boolean;
    }
  /** With `search`, it asks a long list for the options that contain this text. */
  | {
      type: 'answer';
      prompt: string;
      accept: boolean;
      text?: string;
      password?: string;
      search?: string;
    };

/** A viewer numbers its inputs, so that it can send them again when no answer comes. */
export interface InputBatch {
  viewer: string;
  first: number;
  inputs: Input[];
}

export interface ViewRequest {
  link: string;
  /** A JPEG quality. Without one, no picture is taken. */
  quality?: number;
  /** The picture, the prompt and the last step that the host has already. */
  has?: { picture?: string; prompt?: string; step?: number };
  /** It asks for the steps just before this number, and for nothing else. */
  stepsBefore?: number;
  /** A `InputBatch`, sealed with the link's key and this salt. */
  input?: { salt: string; sealed: string };
}

/** What a browser would draw above its page: a dialog, a chooser, a picker or an HTTP login. */
export interface Prompt {
  id: string;
  /** A dialog's type, `file`, `login`, `select`, `datalist`, or an input's type. */
  type: string;
  message: string;
  value?: string;
  min?: string;
  max?: string;
  options?: { label: string; isDisabled: boolean; group?: string }[];
  /** So many more options are not listed. */
  moreOptions?: number;
  /** What the options were searched for. */
  search?: string;
  /** For a file chooser. It is 0 where the admin denies uploads. */
  maxBytes?: number;
  isMultiple?: boolean;
}

export interface ViewState {
  /** `closed` comes with steps alone. `ended` stands for a link that is wrong or has expired. */
  state: 'live' | 'hibernating' | 'closed' | 'ended';
  isControlled?: boolean;
  /** The viewer that has control, or that had it until it lapsed. */
  controller?: string;
  /** The number of the viewer's last input that has been dealt with. The rest wait for a command of the agent's. */
  taken?: number;
  /** Some of those did not reach the page. */
  hasLostInput?: boolean;
  /** What one of those has copied, or why the person does not get it. */
  copied?: { text: string } | { refusal: 'nothing' | 'secret' | 'tooLong' };
  tabs?: { id: string; title: string; url: string; isShown: boolean; isPopup: boolean }[];
  /** Only its id, when the host has it. */
  prompt?: Prompt | Pick<Prompt, 'id'>;
  downloads?: { name: string; state: 'running' | 'saved' | 'failed' }[];
  steps?: ShownStep[];
  /** `jpeg` is in base64, and is left out when the viewer has it. */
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
