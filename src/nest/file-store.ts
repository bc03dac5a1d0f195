/**
 * Stores files with the host's artifact service, which shows them as cards in the chat and serves
 * their links.
 */

import { createHash, randomUUID } from 'node:crypto';
import {
  type ChatFile,
  type FileStore,
  mimeTypeOf,
  type StoredFile,
} from '../middleware/file-store';
import type { Account } from './accounts';
import { PACKAGE } from './plugin-meta';

const SIGNED_LINK_MINUTES = 15;

export interface Capabilities {
  get(id: string): unknown;
}

interface WorkspaceFiles {
  writeRuntimeBuffer(input: object): Promise<{ reference: object }>;
}

interface Artifacts {
  createArtifact(input: object): Promise<{ id: string }>;
  ensureArtifactVersion(input: object): Promise<{ version: { id: string } }>;
  createArtifactLink(input: object): Promise<{ publicUrl: string }>;
}

async function store(
  files: WorkspaceFiles,
  artifacts: Artifacts,
  account: () => Promise<Account>,
  { name, bytes }: ChatFile,
): Promise<StoredFile> {
  const mimeType = mimeTypeOf(name);
  const isPicture = mimeType.startsWith('image/');
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  const resourceId = randomUUID();
  // The `users` catalog appears in no other user's file panel. The host serves it by path, so the
  // folder's name is random.
  const { reference } = await files.writeRuntimeBuffer({
    catalog: 'users',
    folder: `playwright-cli/${resourceId}`,
    fileName: name,
    originalName: name,
    buffer: bytes,
    mimeType,
  });
  const { id: artifactId } = await artifacts.createArtifact({
    source: { pluginName: PACKAGE.name, resourceType: 'file', resourceId },
    kind: isPicture ? 'image' : 'file',
    title: name,
  });
  const { version } = await artifacts.ensureArtifactVersion({
    artifactId,
    idempotencyKey: sha256,
    workspaceFileRef: reference,
    mimeType,
    fileName: name,
    sha256,
    setCurrent: true,
  });

  const ids = { artifactId, artifactVersionId: version.id };
  const image = { type: 'image', ...ids, sha256, mimeType, source: 'sandbox', modelDetail: 'high' };
  return {
    attachment: isPicture ? image : undefined,
    async link() {
      // An owner-only link needs a sign-in, so a public app's visitor gets a signed link instead.
      const isSigned = (await account()).kind === 'shared';
      const access = isSigned
        ? { mode: 'signed_preview', ttlSeconds: SIGNED_LINK_MINUTES * 60 }
        : { mode: 'owner_only' };
      const presentation = { disposition: 'attachment', allowDownload: true };
      const { publicUrl } = await artifacts.createArtifactLink({ ...ids, access, presentation });
      return { url: publicUrl, openForMinutes: isSigned ? SIGNED_LINK_MINUTES : undefined };
    },
  };
}

/** Undefined on a host without the file and artifact services. */
export function fileStoreIn(
  capabilities: Capabilities | undefined,
  account: () => Promise<Account>,
): FileStore | undefined {
  const files = capabilities?.get('platform.workspace.files') as WorkspaceFiles | undefined;
  const artifacts = capabilities?.get('platform.artifacts') as Artifacts | undefined;
  if (!files?.writeRuntimeBuffer || !artifacts?.ensureArtifactVersion) return undefined;
  return { store: (file) => store(files, artifacts, account, file) };
}
