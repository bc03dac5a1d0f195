import type { Wording } from '../../shared/text/text';
import type { Call, Touched } from '../actions/call';
import type { SentRecord } from '../actions/sent/record';
import type { Tab } from '../browser/tabs/tab';
import { Catalog, type Syntax } from '../command/catalog';
import { Look } from '../snapshot/look';
import type { Verb } from '../verbs/define';

/** One command on its way through the pipeline, with what the steps learn about it. */
export interface Execution {
  verb: Verb;
  syntax: Syntax;
  call: Call;
  catalog: Catalog<Verb>;
  receivedAt: number;
  /** What happened around the verb. They are told even when the command fails. */
  notes: Wording[];
  touched: Touched[];
  /** The same for the loss of a page or a browser, which the model hears of wherever the output goes. */
  notices: Wording[];
  /** Once one is chosen: the tab, and where it was then. */
  place?: { tab: Tab; url: string; seen?: Look };
  /** What an action sent, once it has ended. */
  sent?: SentRecord;
  /** When its deadline passes, once it has had its turn. */
  endsAt?: number;
}
