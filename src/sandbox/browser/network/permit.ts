const CHECK_INTERVAL_MS = 100;

/**
 * A temporary permission for a connection. Check it before forwarding anything from the browser.
 */
export interface Permit {
  isValid(): boolean;
}

export type Admission = 'allowed' | 'refused' | Permit;

/**
 * Polls the permit, so that an idle connection is closed too. Returns a function that stops
 * polling.
 */
export function closeWhenInvalid(permit: Permit, close: () => void): () => void {
  const timer = setInterval(() => {
    if (permit.isValid()) return;
    clearInterval(timer);
    close();
  }, CHECK_INTERVAL_MS);
  return () => clearInterval(timer);
}
