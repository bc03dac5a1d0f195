/** What the host and a sandbox say to each other about a live view. */
import { randomBytes } from 'node:crypto';
import { digest } from '../secrets/digest';
import { seal, unseal } from '../secrets/sealed';

/** The host runs `playwright-cli` with this set, to reach a browser beside the agent's commands. */
export const OP_VARIABLE = 'AGENTXIN_PW_OP';

/** Below the host's address, and followed by a link's token. */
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

/** `x` and `y` are shares of the viewport, from 0 to 1. */
export type Input =
  | { type: 'take' | 'release' | 'back' | 'reload' }
  | { type: 'move' | 'down' | 'up'; x: number; y: number; clicks?: number }
  | { type: 'wheel'; x: number; y: number; dx: number; dy: number }
  | { type: 'key'; key: string }
  | { type: 'text'; text: string }
  | { type: 'tab'; id: string }
  | { type: 'dialog'; accept: boolean; text?: string };

export interface ViewRequest {
  link: string;
  /** A JPEG quality. Without one, no picture is taken. */
  quality?: number;
  /** The picture that the viewer has already. */
  has?: string;
  /** A list of `Input`, sealed with the link's key and this salt. */
  input?: { salt: string; sealed: string };
}

export interface ViewState {
  /** `ended` stands for a link that is wrong, has expired, or whose browser was closed. */
  state: 'live' | 'hibernating' | 'ended';
  isControlled?: boolean;
  /** The input was not taken, since a command of the agent's is still running. */
  isAgentBusy?: boolean;
  tabs?: { id: string; title: string; url: string; isShown: boolean }[];
  lastAction?: string;
  dialog?: { type: string; message: string };
  /** `jpeg` is in base64, and is left out when the viewer has it. */
  picture?: { id: string; jpeg?: string };
}

export function sealInput(input: Input[], key: string): ViewRequest['input'] {
  const salt = randomBytes(12).toString('hex');
  return { salt, sealed: seal(input, digest(key + salt, 64)).sealed.toString('base64') };
}

export function unsealInput({ input }: ViewRequest, key: string): Input[] {
  return input ? unseal(Buffer.from(input.sealed, 'base64'), digest(key + input.salt, 64)) : [];
}
