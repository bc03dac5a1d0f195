import { posix } from 'node:path';
import { fetchFile } from '../bootstrap/fetch-file';
import type { Sandbox } from '../bootstrap/sandbox';
import { Failure, messageOf } from '../shared/text/errors';
import { MAX_SHARED_BYTES, type SharedFile } from '../shared/protocol/journal';
import { quoted, text, type Wording } from '../shared/text/text';
import { listInFilePanel, showCard } from './chat-cards';
import type { StoredFile } from './file-store';
import { type Host, speaksChinese } from './host';
import { fetchPicture } from './pictures';
import type { ToolRequest } from './types';

/** Shows a shell call's screenshots and shared files in the chat. */

interface CardContext {
  host: Host;
  sandbox: Sandbox;
  request: ToolRequest;
}

function imageArtifact(stored: StoredFile[]): object | undefined {
  const attachments = stored.flatMap(({ attachment }) => attachment ?? []);
  return attachments.length ? { type: 'xpert.tool-output', version: 1, attachments } : undefined;
}

/** A failure is only logged. The model receives its pictures separately (pictures.ts). */
export async function showPictures(
  { host: { files, logger }, sandbox, request: { toolCall, runtime } }: CardContext,
  paths: string[],
): Promise<void> {
  if (!files || !paths.length) return;
  try {
    const stored = await Promise.all(
      paths.map(async (path) => files.store(await fetchPicture(sandbox, path))),
    );
    const title = speaksChinese(runtime) ? '浏览器截图' : 'Screenshot';
    const artifact = imageArtifact(stored);
    showCard(
      { id: `${toolCall.id}:pictures`, title, status: 'success', output: '', artifact },
      runtime,
    );
  } catch (error) {
    logger.warn(`A screenshot could not be shown in the chat: ${messageOf(error)}`);
  }
}

/** Stores a file and shows its card. Resolves to the message for the model. */
export async function shareFile(
  { host: { files, logger }, sandbox, request: { toolCall, runtime } }: CardContext,
  { name, path, copy }: SharedFile,
): Promise<Wording | Failure> {
  if (!files)
    return new Failure('SHARE_FAILED', text`This host has no card for files. The file is ${path}.`);
  try {
    const stored = await files.store({
      name,
      bytes: await fetchFile(sandbox, copy, MAX_SHARED_BYTES),
    });
    const { url, openForMinutes } = await stored.link();
    const id = `${toolCall.id}:${posix.basename(copy)}`;
    showCard(
      { id, title: name, status: 'success', output: url, artifact: imageArtifact([stored]) },
      runtime,
    );
    listInFilePanel({ id: `${id}:panel`, name, url }, runtime);
    const access = openForMinutes
      ? text`for whoever has it, for ${openForMinutes} minutes`
      : text`for them alone`;
    return text`The user has a card for ${quoted(name)}. This link opens ${access}: ${url}`;
  } catch (error) {
    logger.warn(`A file could not be shared: ${messageOf(error)}`);
    return new Failure('SHARE_FAILED', text`The host did not take ${path}: ${messageOf(error)}`);
  }
}
