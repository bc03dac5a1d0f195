/**
 * A headless browser silently cancels the file picker APIs. Saving becomes a download, and opening
 * becomes a file chooser.
 */

import { begin } from './trap';
import { WorkTracker } from './work-tracker';

type Chunk =
  | BlobPart
  | { type: 'write' | 'seek' | 'truncate'; data?: BlobPart; position?: number; size?: number };

interface PickerOptions {
  suggestedName?: string;
  multiple?: boolean;
}

function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
}

function writableFor(onClose: (content: Blob) => void): WritableStream<Chunk> {
  let content = new Blob();
  let position = 0;
  const resized = (size: number): Blob =>
    new Blob([content.slice(0, size), new Uint8Array(Math.max(0, size - content.size))]);
  const write = (chunk: Chunk): void => {
    const isCommand = typeof chunk === 'object' && !(chunk instanceof Blob) && 'type' in chunk;
    const command = isCommand ? chunk : { type: 'write', data: chunk, position, size: 0 };
    position = command.position ?? position;
    if (command.type === 'truncate') content = resized(command.size ?? 0);
    if (command.type !== 'write') return;
    const data = new Blob([command.data ?? '']);
    content = new Blob([resized(position), data, content.slice(position + data.size)]);
    position += data.size;
  };
  const stream = new WritableStream<Chunk>({ write, close: () => onClose(content) });
  return Object.assign(stream, {
    write: async (chunk: Chunk) => write(chunk),
    seek: async (to: number) => write({ type: 'seek', position: to }),
    truncate: async (size: number) => write({ type: 'truncate', size }),
  });
}

function handleFor(first: File): object {
  let file = first;
  const save = (content: Blob): void => {
    file = new File([content], file.name);
    download(file, file.name);
  };
  return {
    kind: 'file',
    name: file.name,
    getFile: async () => file,
    createWritable: async () => writableFor(save),
    queryPermission: async () => 'granted',
    requestPermission: async () => 'granted',
  };
}

function chooseFiles({ multiple = false }: PickerOptions = {}): Promise<object[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple });
  return new Promise((resolve, reject) => {
    input.onchange = (): void => resolve([...(input.files ?? [])].map(handleFor));
    input.oncancel = (): void => reject(new DOMException('No file was chosen.', 'AbortError'));
    input.click();
  });
}

export function replaceFilePickers(tracker: WorkTracker): void {
  if (!('showSaveFilePicker' in window)) return;
  // The page gets no event when the download starts or the chooser opens, so allow a fixed time.
  const expectBrowser = (): void =>
    void begin(tracker, { label: '', sureToEnd: false, delay: 480 });
  Object.assign(window, {
    async showSaveFilePicker({ suggestedName = 'download' }: PickerOptions = {}) {
      expectBrowser();
      return handleFor(new File([], suggestedName));
    },
    showOpenFilePicker(options?: PickerOptions) {
      expectBrowser();
      return chooseFiles(options);
    },
  });
}
