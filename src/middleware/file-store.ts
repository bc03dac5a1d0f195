import { posix } from 'node:path';

/** A file for the person in the chat. */
export interface ChatFile {
  name: string;
  bytes: Buffer;
}

export interface StoredFile {
  /** What an image card needs, for a picture that one can show. */
  attachment?: object;
  /** Makes an address that opens for this user alone or, with `openForMinutes`, for whoever has it. */
  link(): Promise<{ url: string; openForMinutes?: number }>;
}

/** Keeps files where only the run's user finds them. */
export interface FileStore {
  store(file: ChatFile): Promise<StoredFile>;
}

/** The host refuses most other types, and would run HTML or SVG, so those go as plain bytes. */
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
