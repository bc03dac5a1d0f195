/** The files that we ask stock to name and save. */

export interface FileKind {
  title: string;
  prefix: string;
  ext: string;
  /** Secrets in the file are not masked. */
  isExact?: boolean;
}

export const SNAPSHOT_FILE: FileKind = { title: 'Snapshot', prefix: 'page', ext: 'yml' };
export const STORAGE_STATE_FILE: FileKind = {
  title: 'Storage state',
  prefix: 'storage-state',
  ext: 'json',
  isExact: true,
};
