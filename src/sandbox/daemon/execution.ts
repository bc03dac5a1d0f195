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
  /** Notes from the pipeline's stages. They are printed even if the command fails. */
  notes: Wording[];
  /** Notes about a lost page or browser. The host shows them even if the output is redirected. */
  notices: Wording[];
  touched: Touched[];
  /** What the journal reports for the audit. For `job-run`, it includes all of the job's steps. */
  audit: Traffic & { logins: LoginStep[] };
  /**
   * Set once a tab is chosen. `url` and `seen`, the agent's latest look, are from before the
   * command.
   */
  place?: { tab: Tab; url: string; seen?: Look };
  /** The writes that an action sent. Set when the action ends. */
  sent?: SentRecord;
  /** The deadline, as a timestamp. Set once the command has its turn on the tab. */
  endsAt?: number;
}

export function startExecution(
  command: Pick<Execution, 'verb' | 'syntax' | 'call' | 'catalog'>,
): Execution {
  const audit = { origins: [], blocked: [], logins: [] };
  return { ...command, receivedAt: Date.now(), notes: [], notices: [], touched: [], audit };
}
