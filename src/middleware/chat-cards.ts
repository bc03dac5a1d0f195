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

/** Dispatching fails outside a graph run. That is ignored, since there is no chat to update. */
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

/** Shows the live view as a card, and in the chat's browser pane if it has one. */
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

/**
 * The chat merges cards by id, so this overwrites the shell tool's card: the prefixed command and
 * raw output give way to the model's command and `output`.
 */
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

/** `output` is the result that the model received. */
export function restoreShellCard(
  request: ToolRequest,
  command: string,
  output: string,
): Promise<void> {
  const failure = shellStatus(output) !== 0 && { status: 'fail', error: output };
  const card = { ...shellCard(request, command, output), ...failure };
  return send('on_tool_message', card, request.runtime);
}

/**
 * A cancelled run forwards no more events, so this writes directly to the host's message stream.
 */
export function cancelShellCard(request: ToolRequest, command: string): void {
  const { toolCall, runtime } = request;
  const error = speaksChinese(runtime) ? '已取消' : 'Cancelled';
  const card = { ...shellCard(request, command, error), status: 'fail', error };
  const stream = runtime?.configurable?.subscriber as { next?(event: object): void } | undefined;
  const message = { id: toolCall.id, type: 'component', data: card };
  stream?.next?.({ data: { type: 'message', data: message } });
}

/** Lists a shared file in the file panel, which only the console's chat has. */
export function listInFilePanel(
  { id, name, url }: { id: string; name: string; url: string },
  runtime: Runtime | undefined,
): void {
  const data = [{ filePath: name, url }];
  const payload = { id, category: 'Computer', type: 'files', title: name, status: 'success', data };
  void send('on_tool_message', payload, runtime);
}
