import { text, type Wording } from '../../../../shared/text/text';

export const RESUME = text`To go on from there, run: playwright-cli read --more`;
export const START_AGAIN = text`Run \`playwright-cli reload\`, return to the start of the list, and read it again.`;
export const LOOK_AT_PAGE = text`To see what the page shows now, run: playwright-cli snapshot`;

/** Thrown when a read cannot prove that it has every row. It becomes the error `INCOMPLETE`. */
export class Incomplete extends Error {
  constructor(
    readonly reason: Wording,
    readonly advice: Wording,
    /** Whether `read --more` can resume the read. */
    readonly isResumable = advice === RESUME,
  ) {
    super('The rows are incomplete.');
  }
}

export function listChanged(evidence: Wording): Incomplete {
  return new Incomplete(text`The list changed while it was read: ${evidence}.`, START_AGAIN);
}
