import type { Sandbox } from '../bootstrap/sandbox';
import { type Caller, LOGIN_VARIABLE } from '../shared/protocol/caller';
import { OP_VARIABLE } from '../shared/protocol/live-view';
import { shellWord } from '../shared/text/shell-word';
import { withPrefix } from '../shell/prefix';

/** Long enough to restart a hibernated browser. */
const TIMEOUT_MS = 60_000;

/**
 * Sends requests to one conversation's browsers through the backend's `execute`, unseen by the
 * chat.
 */
export class SideChannel {
  constructor(
    readonly sandbox: Sandbox,
    private readonly entryScript: string,
    private readonly caller: Caller,
    /** Needed if the request starts a browser. */
    private readonly loginKey?: string,
  ) {}

  /**
   * Resolves to `cut` if the backend truncated the reply, and to undefined if there is no reply.
   */
  async request<Reply>(
    op: 'view' | 'question' | 'spare',
    session: string,
    request: object,
  ): Promise<Reply | 'cut' | undefined> {
    const words = ['-s', session, JSON.stringify(request)].map(shellWord).join(' ');
    const login = this.loginKey ? `${LOGIN_VARIABLE}=${this.loginKey} ` : '';
    const command = withPrefix(
      `${login}${OP_VARIABLE}=${op} playwright-cli ${words}`,
      this.entryScript,
      {
        ...this.caller,
        audited: false,
        isAlone: true,
      },
    );
    const { output } = await this.sandbox.execute(command, { timeoutMs: TIMEOUT_MS });
    const reply = /^\{.*/m.exec(output)?.[0];
    try {
      return reply === undefined ? undefined : (JSON.parse(reply) as Reply);
    } catch {
      return 'cut';
    }
  }
}
