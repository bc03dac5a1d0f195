import type { Sandbox } from '../bootstrap/sandbox';
import { messageOf } from '../contract/errors';
import { showCard } from './card';
import { speaksChinese, type Host } from './host';
import { fetchPicture } from './pictures';
import type { ToolRequest } from './types';

/** The model gets its pictures whether or not this succeeds. */
export async function showPicturesInChat(
  host: Host,
  sandbox: Sandbox,
  { toolCall, runtime }: ToolRequest,
  paths: string[],
): Promise<void> {
  const { storePicture } = host;
  if (!storePicture || !paths.length) return;
  try {
    const pictures = await Promise.all(paths.map((path) => fetchPicture(sandbox, path)));
    const attachments = await Promise.all(
      pictures.filter((picture) => picture !== undefined).map(storePicture),
    );
    const artifact = { type: 'xpert.tool-output', version: 1, attachments };
    const title = speaksChinese(runtime) ? '浏览器截图' : 'Screenshot';
    showCard(
      { id: `${toolCall.id}:pictures`, title, status: 'success', output: '', artifact },
      runtime,
    );
  } catch (error) {
    host.logger.warn(`A screenshot could not be shown in the chat: ${messageOf(error)}`);
  }
}
