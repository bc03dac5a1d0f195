import type { LoginStep } from '../../shared/protocol/journal';
import type { Wording } from '../../shared/text/text';
import type { Call, Touched } from '../actions/call';
import type { SentRecord } from '../actions/sent/record';
import type { Tab } from '../browser/tabs/tab';
import type { Catalog, Syntax } from '../command/catalog';
import type { Traffic } from '../command/journal';
import type { Look } from '../snapshot/look';
import type { Verb } from '../verbs/define';

/** One command on its way through the pipeline, with what each stage learns about it. */
export interface Execution {
  verb: Verb;
  syntax: Syntax;
  call: Call;
  catalog: Catalog<Verb>;
  receivedAt: number;
  /** Notes on what happened around the verb. They are printed even if the command fails. */
  notes: Wording[];
  /** Notes on the loss of a page or a browser. The host shows them even if the output is redirected. */
  notices: Wording[];
  touched: Touched[];
  /** For the audit. A job's steps add theirs to the command that runs them. */
  audit: Traffic & { logins: LoginStep[] };
  /** Once a tab is chosen: the tab, and its address and latest look before the command. */
  place?: { tab: Tab; url: string; seen?: Look };
  /** What an action sent, once it has ended. */
  sent?: SentRecord;
  /** The time of its deadline, once it has its tab. */
  endsAt?: number;
}

export function startExecution(
  command: Pick<Execution, 'verb' | 'syntax' | 'call' | 'catalog'>,
): Execution {
  const audit = { origins: [], blocked: [], logins: [] };
  return { ...command, receivedAt: Date.now(), notes: [], notices: [], touched: [], audit };
}
