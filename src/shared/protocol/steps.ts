/** One action of an agent's, as the person in the live view reads of it. Secrets and passwords are masked. */
export interface ShownStep {
  /** It counts up within one browser. */
  number: number;
  at: number;
  verb: string;
  /** What it acted on, with the value that each was given. */
  parts: { label?: string; value?: string }[];
  outcome: 'ok' | 'failed' | 'held';
  /** Its error, or what it changed on the page. */
  detail: string;
}
