interface WithModelContext {
  modelContext?: object;
}

/**
 * Returns a test for whether the page may offer WebMCP tools. It saves the round trip that lists
 * them.
 */
export function watchTools(): () => boolean {
  const builtIn = (document as WithModelContext).modelContext;
  if (!(builtIn instanceof EventTarget))
    return () => 'modelContext' in document || 'modelContext' in navigator;
  let hasChanged = false;
  builtIn.addEventListener('toolchange', () => (hasChanged = true));
  return () => hasChanged || (navigator as WithModelContext).modelContext !== undefined;
}
