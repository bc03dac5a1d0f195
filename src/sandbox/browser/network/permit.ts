const CHECK_INTERVAL_MS = 100;

/** A temporary permission for a connection. Check it before forwarding the browser's data. */
export interface Permit {
  isValid(): boolean;
}

export type Admission = 'allowed' | 'refused' | Permit;

/** Polls the permit, so that idle connections close too. Returns a function to stop polling. */
export function closeWhenInvalid(permit: Permit, close: () => void): () => void {
  const timer = setInterval(() => {
    if (permit.isValid()) return;
    clearInterval(timer);
    close();
  }, CHECK_INTERVAL_MS);
  return () => clearInterval(timer);
}
