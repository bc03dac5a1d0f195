/**
 * Exports and imports an origin's IndexedDB from a blank page of our own. Built as `indexed-db.js`.
 */
import { parse, stringify } from 'devalue';
import type { Batch, DatabaseSchema, IndexedDbCopier, StoreSchema } from './protocol/watcher';

const BATCH_RECORDS = 2_000;
const BASE64_CHUNK_BYTES = 3 * 8_192;

interface BlobFacts {
  index: number;
  type: string;
  name?: string;
  lastModified?: number;
}

let database: IDBDatabase;
let lastKeyRead: IDBValidKey | undefined;

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function committed(transaction: IDBTransaction): Promise<unknown> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

async function toBase64(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  let encoded = '';
  for (let start = 0; start < bytes.length; start += BASE64_CHUNK_BYTES)
    encoded += btoa(String.fromCharCode(...bytes.subarray(start, start + BASE64_CHUNK_BYTES)));
  return encoded;
}

function toBlob(encoded: string, { type, name, lastModified }: BlobFacts): Blob {
  const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
  return name === undefined
    ? new Blob([bytes], { type })
    : new File([bytes], name, { type, lastModified });
}

/** A key generator cannot be inspected, so add a record and abort the transaction. */
async function nextKeyOf(storeName: string): Promise<number> {
  const transaction = database.transaction(storeName, 'readwrite');
  const key = await resultOf(transaction.objectStore(storeName).add({}));
  transaction.abort();
  return key as number;
}

async function describeStore(name: string): Promise<StoreSchema> {
  const store = database.transaction(name).objectStore(name);
  const indexes = [...store.indexNames].map((indexName) => {
    const { keyPath, unique, multiEntry } = store.index(indexName);
    return { name: indexName, keyPath, unique, multiEntry };
  });
  const { keyPath, autoIncrement } = store;
  return { name, keyPath, indexes, nextKey: autoIncrement ? await nextKeyOf(name) : undefined };
}

/** Advances the key generator past `key`, by storing a record there and deleting it. */
function advanceGenerator(store: IDBObjectStore, key: number): void {
  const path = store.keyPath as string | null;
  if (path === null) store.put({}, key);
  else store.put(path.split('.').reduceRight<unknown>((inner, name) => ({ [name]: inner }), key));
  store.delete(key);
}

function createStore({ name, keyPath, indexes, nextKey }: StoreSchema, created: IDBDatabase): void {
  const store = created.createObjectStore(name, { keyPath, autoIncrement: nextKey !== undefined });
  for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
  if (nextKey !== undefined && nextKey > 1) advanceGenerator(store, nextKey - 1);
}

const copier: IndexedDbCopier = {
  async open(name) {
    database?.close();
    database = await resultOf(indexedDB.open(name));
    const stores: StoreSchema[] = [];
    for (const storeName of database.objectStoreNames) stores.push(await describeStore(storeName));
    return { name, version: database.version, stores };
  },

  async read({ store: storeName, fromStart, maxChars }) {
    const store = database.transaction(storeName).objectStore(storeName);
    const range = fromStart ? undefined : IDBKeyRange.lowerBound(lastKeyRead, true);
    const requests = [store.getAllKeys(range, BATCH_RECORDS), store.getAll(range, BATCH_RECORDS)];
    const [keys, values] = await Promise.all(requests.map(resultOf));
    if (!keys.length) return 'no more';
    lastKeyRead = keys[keys.length - 1];

    const blobs: Blob[] = [];
    const records = stringify([keys, values], {
      Blob(value): BlobFacts | false {
        if (!(value instanceof Blob)) return false;
        blobs.push(value);
        const { type, name, lastModified } = value as File;
        return { index: blobs.length - 1, type, name, lastModified };
      },
      Error: (value) => value instanceof Error && { name: value.name, message: value.message },
    });
    const blobChars = blobs.reduce((sum, { size }) => sum + (size * 4) / 3, 0);
    if (records.length + blobChars > maxChars) return 'too large';
    const batch: Batch = {
      store: storeName,
      count: keys.length,
      records,
      blobs: await Promise.all(blobs.map(toBase64)),
    };
    return batch;
  },

  async create({ name, version, stores }: DatabaseSchema) {
    database?.close();
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => stores.forEach((store) => createStore(store, request.result));
    database = await resultOf(request);
  },

  async write({ store: storeName, records, blobs }) {
    const [keys, values] = parse(records, {
      Blob: (facts: BlobFacts) => toBlob(blobs[facts.index], facts),
      Error: ({ name, message }: Error) => Object.assign(new Error(message), { name }),
    }) as [IDBValidKey[], unknown[]];
    const transaction = database.transaction(storeName, 'readwrite');
    const store = transaction.objectStore(storeName);
    for (const [index, value] of values.entries())
      store.put(value, store.keyPath === null ? keys[index] : undefined);
    await committed(transaction);
  },

  async remove(name) {
    database?.close();
    await resultOf(indexedDB.deleteDatabase(name));
  },
};

Object.assign(globalThis, { indexedDbCopier: copier });
