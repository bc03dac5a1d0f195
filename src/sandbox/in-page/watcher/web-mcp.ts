interface WithModelContext {
  modelContext?: object;
}

/** Returns the function that tells whether the page may offer WebMCP tools. Asking for them costs a round trip. */
export function watchTools(): () => boolean {
  const builtIn = (document as WithModelContext).modelContext;
  if (!(builtIn instanceof EventTarget))
    return () => 'modelContext' in document || 'modelContext' in navigator;
  let hasChanged = false;
  builtIn.addEventListener('toolchange', () => (hasChanged = true));
  return () => hasChanged || (navigator as WithModelContext).modelContext !== undefined;
}
