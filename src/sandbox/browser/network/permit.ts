const CHECK_INTERVAL_MS = 100;

/** Allows a connection only for a time. Ask it before passing on anything that the browser sends. */
export interface Permit {
  isValid(): boolean;
}

export type Admission = 'allowed' | 'refused' | Permit;

/** Closes a silent connection too. Returns the function that stops the checks. */
export function closeWhenInvalid(permit: Permit, close: () => void): () => void {
  const timer = setInterval(() => {
    if (permit.isValid()) return;
    clearInterval(timer);
    close();
  }, CHECK_INTERVAL_MS);
  return () => clearInterval(timer);
}
