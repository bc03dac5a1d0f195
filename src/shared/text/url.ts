/** Use instead of `URL.canParse`, which on Node 20 rejects `bücher.example` once optimised. */
export function isUrl(address: string, base?: string): boolean {
  try {
    new URL(address, base);
    return true;
  } catch {
    return false;
  }
}
