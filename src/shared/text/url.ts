/** Use this in place of `URL.canParse`. Once Node 20 has optimised that, it refuses `bücher.example`. */
export function isUrl(address: string, base?: string): boolean {
  try {
    new URL(address, base);
    return true;
  } catch {
    return false;
  }
}
