import { posix } from 'node:path';

/** A file for the person in the chat. */
export interface ChatFile {
  name: string;
  bytes: Buffer;
}

export interface StoredFile {
  /** The payload for an image card. Present only for an image that the chat can display. */
  attachment?: object;
  /**
   * Creates a URL that only this user can open. If `openForMinutes` is set, anyone with the URL can
   * open it for that long.
   */
  link(): Promise<{ url: string; openForMinutes?: number }>;
}

/** Stores files privately for the run's user. */
export interface FileStore {
  store(file: ChatFile): Promise<StoredFile>;
}

/**
 * Other files are stored as plain bytes: the host rejects most other types, and HTML or SVG could
 * run scripts.
 */
const MIME_TYPES = new Map([
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.webp', 'image/webp'],
  ['.pdf', 'application/pdf'],
  ['.zip', 'application/zip'],
  ['.json', 'application/json'],
  ['.csv', 'text/csv'],
  ['.md', 'text/markdown'],
  ['.txt', 'text/plain'],
]);

export function mimeTypeOf(name: string): string {
  return MIME_TYPES.get(posix.extname(name).toLowerCase()) ?? 'application/octet-stream';
}
