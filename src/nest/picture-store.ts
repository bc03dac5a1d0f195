/** Hands a picture to the host's artifact service, from which its chat draws an image card. */
import { createHash, randomUUID } from 'node:crypto';
import type { Host } from '../middleware/host';
import { PACKAGE } from './plugin-meta';

export interface Capabilities {
  get(id: string): unknown;
}

interface WorkspaceFiles {
  writeRuntimeBuffer(input: object): Promise<{ reference: object }>;
}

interface Artifacts {
  createArtifact(input: object): Promise<{ id: string }>;
  ensureArtifactVersion(input: object): Promise<{ version: { id: string } }>;
}

/** Undefined on a host without those services. */
export function pictureStoreIn(capabilities: Capabilities | undefined): Host['storePicture'] {
  const files = capabilities?.get('platform.workspace.files') as WorkspaceFiles | undefined;
  const artifacts = capabilities?.get('platform.artifacts') as Artifacts | undefined;
  if (!files?.writeRuntimeBuffer || !artifacts?.ensureArtifactVersion) return undefined;

  return async ({ bytes, mimeType }) => {
    const sha256 = createHash('sha256').update(bytes).digest('hex');
    const resourceId = randomUUID();
    const fileName = `${resourceId}.${mimeType.split('/')[1]}`;
    const { reference } = await files.writeRuntimeBuffer({
      buffer: bytes,
      mimeType,
      folder: '.agentxin/playwright-cli/output/shown',
      fileName,
      originalName: fileName,
    });
    const { id: artifactId } = await artifacts.createArtifact({
      source: { pluginName: PACKAGE.name, resourceType: 'screenshot', resourceId },
      kind: 'image',
    });
    const { version } = await artifacts.ensureArtifactVersion({
      artifactId,
      idempotencyKey: sha256,
      workspaceFileRef: reference,
      mimeType,
      fileName,
      sha256,
      setCurrent: true,
    });
    return {
      type: 'image',
      artifactId,
      artifactVersionId: version.id,
      sha256,
      mimeType,
      source: 'sandbox',
      modelDetail: 'high',
    };
  };
}
