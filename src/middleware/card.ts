import { dispatchCustomEvent } from '@langchain/core/callbacks/dispatch';
import { speaksChinese } from './host';
import { shellStatus } from './shell-result';
import type { Runtime, ToolRequest } from './types';

export interface Card {
  id: string;
  title: string;
  status: 'running' | 'success' | 'fail';
  output: string;
  artifact?: object;
}

/** Outside a graph run there is no chat, which is no fault. */
function send(event: string, payload: object, runtime: Runtime | undefined): Promise<void> {
  return dispatchCustomEvent(event, payload, runtime).catch(() => undefined);
}

/** Draws or updates a card in the chat. */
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
  void send('on_tool_message', payload, runtime);
}

/** As a card of its own, and in the chat's browser pane where there is one. */
export async function showLiveView(url: string, { toolCall, runtime }: ToolRequest): Promise<void> {
  const title = speaksChinese(runtime) ? '实时浏览器' : 'Live browser';
  const card = {
    id: `${toolCall.id}-view`,
    category: 'Computer',
    type: 'iframe',
    title,
    status: 'success',
    // The console's side panel stays empty without `filePath`.
    data: { url, title, filePath: title },
  };
  await Promise.all([
    send('on_tool_message', card, runtime),
    send('on_chat_event', { type: 'workbench.browser.preview', url }, runtime),
  ]);
}

/** Cards merge by id. So the shell's own card gets the model's command back, with this output. */
function shellCard({ toolCall }: ToolRequest, command: string, output: string): object {
  return {
    id: toolCall.id,
    category: 'Tool',
    type: 'program',
    input: { ...toolCall.args, command },
    output,
    data: { code: command, output },
  };
}

/** `output` is the result that the model got. */
export function restoreShellCard(
  request: ToolRequest,
  command: string,
  output: string,
): Promise<void> {
  const failure = shellStatus(output) !== 0 && { status: 'fail', error: output };
  const card = { ...shellCard(request, command, output), ...failure };
  return send('on_tool_message', card, request.runtime);
}

/** A cancelled run passes on no more events, so this writes straight to the host's stream of messages. */
export function cancelShellCard(request: ToolRequest, command: string): void {
  const { toolCall, runtime } = request;
  const error = speaksChinese(runtime) ? '已取消' : 'Cancelled';
  const card = { ...shellCard(request, command, error), status: 'fail', error };
  const stream = runtime?.configurable?.subscriber as { next?(event: object): void } | undefined;
  const message = { id: toolCall.id, type: 'component', data: card };
  stream?.next?.({ data: { type: 'message', data: message } });
}

/** Only the console's chat has this panel. */
export function listInFilePanel(
  { id, name, url }: { id: string; name: string; url: string },
  runtime: Runtime | undefined,
): void {
  const data = [{ filePath: name, url }];
  const payload = { id, category: 'Computer', type: 'files', title: name, status: 'success', data };
  void send('on_tool_message', payload, runtime);
}
