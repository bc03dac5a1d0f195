import { dispatchCustomEvent } from '@langchain/core/callbacks/dispatch';
import type { Runtime } from './types';

export interface Card {
  id: string;
  title: string;
  status: 'running' | 'success' | 'fail';
  output: string;
  artifact?: object;
}

/** Draws or updates a card in the chat. Outside a graph run there is no chat, which is no fault. */
export function showCard(
  { id, title, status, output, artifact }: Card,
  runtime: Runtime | undefined,
): void {
  const payload = {
    id,
    category: 'Tool',
    type: 'program',
    tool: 'playwright-cli',
    title,
    status,
    ...(artifact && { artifact }),
    data: { code: '', output },
    ...(status === 'fail' ? { error: output } : {}),
  };
  dispatchCustomEvent('on_tool_message', payload, runtime).catch(() => undefined);
}

export function openInPane(url: string, runtime: Runtime | undefined): void {
  const payload = { type: 'workbench.browser.preview', url };
  dispatchCustomEvent('on_chat_event', payload, runtime).catch(() => undefined);
}
