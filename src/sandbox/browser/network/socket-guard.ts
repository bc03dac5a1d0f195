/** Blocks WebSockets to sites whose writes are guarded, since their messages cannot be checked. */
import { once } from 'es-toolkit';
import type { BrowserContext, WebSocketRoute } from 'playwright-core';
import { ruleText, type WriteList } from '../../../shared/protocol/settings';
import { type Destination, destinationOf } from '../../command/origin-policy';
import { isCovered } from '../../command/write-policy';
import { type Admission, closeWhenInvalid, type Permit } from './permit';

const POLICY_VIOLATION = { code: 1008 };

interface SocketRules {
  confirmed: WriteList[];
  blocked: WriteList[];
  isPersonInControl(): boolean;
  onStopped(url: string, why: 'cannot be judged' | 'control has ended'): void;
}

export class SocketGuard {
  /** Destinations of sockets whose full URL has been allowed, and that are about to connect. */
  private readonly admitted: string[] = [];

  constructor(private readonly rules: SocketRules) {}

  /**
   * Our proxy sees only a socket's host. If any rule has a path, check the URL in the page first.
   */
  async watchPaths(context: BrowserContext): Promise<void> {
    const lists = [...this.rules.blocked, ...this.rules.confirmed];
    const rules = lists.flatMap(({ sites, exceptions }) => [...sites, ...exceptions]);
    if (!rules.some(({ path }) => path)) return;
    await context.routeWebSocket(
      (url) => isCovered(lists, destinationOf(url.href) as Destination),
      (socket) => this.route(socket),
    );
  }

  /** Called by the proxy, which every WebSocket goes through. */
  admit(destination: Destination): Admission {
    const place = this.admitted.indexOf(ruleText(destination));
    if (place < 0) return this.judge(destination);
    this.admitted.splice(place, 1);
    return 'allowed';
  }

  private async route(socket: WebSocketRoute): Promise<void> {
    const destination = destinationOf(socket.url()) as Destination;
    const admission = this.judge(destination, new URL(socket.url()));
    if (admission === 'refused') return socket.close(POLICY_VIOLATION);
    this.admitted.push(ruleText(destination));
    const server = socket.connectToServer();
    if (admission === 'allowed') return;

    const stopChecking = closeWhenInvalid(admission, () => {
      void Promise.allSettled([server.close(), socket.close(POLICY_VIOLATION)]);
    });
    socket.onMessage((message) => {
      if (admission.isValid()) server.send(message);
    });
    server.onClose((code, reason) => {
      stopChecking();
      socket.close({ code, reason }).catch(() => undefined);
    });
  }

  private judge(destination: Destination, url?: URL): Admission {
    const { blocked, confirmed, isPersonInControl, onStopped } = this.rules;
    const address = url?.href ?? `ws://${ruleText(destination)}`;
    if (!isCovered([...blocked, ...confirmed], destination, url)) return 'allowed';
    if (isPersonInControl() && !isCovered(blocked, destination, url))
      return this.permitForPerson(address);
    onStopped(address, 'cannot be judged');
    return 'refused';
  }

  /** A person needs no approval, but the agent must not inherit a socket that they opened. */
  private permitForPerson(address: string): Permit {
    const { isPersonInControl, onStopped } = this.rules;
    const report = once(() => onStopped(address, 'control has ended'));
    let hasEnded = false;
    return {
      isValid() {
        hasEnded ||= !isPersonInControl();
        if (hasEnded) report();
        return !hasEnded;
      },
    };
  }
}
