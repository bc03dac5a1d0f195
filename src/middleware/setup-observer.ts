import type { SetupObserver } from '../bootstrap/bootstrapper';
import type { Workspace } from '../bootstrap/workspace';
import { emit } from './audit';
import { showCard, type Card } from './chat-cards';
import { speaksChinese, type Host } from './host';
import type { Actor, ToolRequest } from './types';

/** Reports one set-up to the chat, the host's log and the audit. */
export function observeSetup(
  host: Host,
  workspace: Workspace,
  { toolCall, runtime }: ToolRequest,
  actor: Actor,
): SetupObserver {
  const title = speaksChinese(runtime) ? '正在准备浏览器' : 'Setting up the browser';
  const lines: string[] = [];
  const show = (status: Card['status']): void =>
    showCard({ id: `${toolCall.id}:setup`, title, status, output: lines.join('\n') }, runtime);
  return {
    progress(line) {
      lines.push(line);
      show('running');
    },
    finished({ install, steps, failure, replaced }, durationMs) {
      if (lines.length) show(failure ? 'fail' : 'success');
      if (replaced) {
        host.logger.warn(
          `@playwright/cli ${replaced.cliVersion} failed the probe (${replaced.reason}), so ${install?.cliVersion} was installed in its place.`,
        );
      }
      if (install?.fallbackReason)
        host.logger.warn(
          `@playwright/cli ${install.cliVersion} runs through the slower stock client: ${install.fallbackReason}`,
        );
      if (!steps.length && !failure) return;
      const { cliVersion, browser } = install ?? {};
      const fastPath = install && !install.fallbackReason;
      void emit(host, {
        type: 'playwright-cli.bootstrap',
        ...actor,
        sandboxId: workspace.sandbox.id,
        outcome: failure ? 'failed' : 'ok',
        steps,
        cliVersion,
        replacedVersion: replaced?.cliVersion,
        browser,
        fastPath,
        code: failure?.code,
        durationMs,
      });
    },
  };
}
