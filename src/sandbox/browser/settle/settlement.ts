import { inline, joined, text, type Wording } from '../../../shared/text/text';

const MAX_LISTED = 4;
export const DOWNLOAD = 'a download';

/** The wait ended without proof that the action's work is done. */
export interface Unsettled {
  state: 'pending';
  /** The unfinished work, such as `GET https://shop.example/orders`. Never empty. */
  work: string[];
  /**
   * The wait was interrupted by something that is reported separately: a dialog, a held write, a
   * closed tab or the end of the command.
   */
  isInterrupted: boolean;
}

/** `settled` means that the page was asked, and nothing that the action started is pending. */
export type Settlement = { state: 'settled' } | Unsettled;

export const SETTLED: Settlement = { state: 'settled' };

export function pendingOn(work: string[]): Unsettled {
  return { state: 'pending', work, isInterrupted: false };
}

export function interruptedBy(cause: string): Unsettled {
  return { state: 'pending', work: [cause], isInterrupted: true };
}

export function describeWork({ work }: Unsettled): Wording {
  const listed = work.slice(0, MAX_LISTED).map((label) => inline(label, { maxChars: 130 }));
  return joined(listed, '; ');
}

/** A note for the agent, if the result may show an unfinished page. */
export function pendingNotes(settlement: Settlement): Wording[] {
  if (settlement.state === 'settled' || settlement.isInterrupted) return [];
  const condition = settlement.work.includes(DOWNLOAD)
    ? text`download`
    : text`'text:<what you expect>', or for a file: playwright-cli wait download`;
  return [
    text`Still pending: ${describeWork(settlement)}. If you need its result, run: playwright-cli wait ${condition}`,
  ];
}
