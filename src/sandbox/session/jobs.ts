/** Saved jobs on disk. Each has a folder, with its steps and the log of its rows. */
import { existsSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Caller } from '../../shared/protocol/caller';
import { AgentError } from '../../shared/text/errors';
import { joined, text, word, type Wording } from '../../shared/text/text';
import { entriesOf, readJson, remove, writePrivateJson } from '../system/files';
import { type Place, stateOf } from './deployment';
import type { Effect, UsedRecord } from './steps';

const MAX_JOBS = 100;
const JOB_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,39}$/u;

/** Where a row's value goes, and how it must be escaped there. */
export interface Slot {
  parameter: string;
  escaping: 'none' | 'url' | 'quoted' | 'script' | 'identifier';
}

export interface Argument {
  role: 'target' | 'value' | 'url' | 'script';
  parts: (string | Slot)[];
}

export interface JobStep {
  verb: string;
  args: Argument[];
  /** Our flags. A string flag may contain parameters too. */
  flags: Record<string, Argument | number | boolean>;
  stockFlags: Record<string, string | boolean | string[]>;
  /** What the step did in the example. */
  effect: Effect;
  /** The names of the example's record, if the step acted in its row. */
  record?: Pick<UsedRecord, 'names'>;
}

/** One row's values, by parameter. */
export type Values = Map<string, string>;

export interface Job {
  formatVersion: 1;
  name: string;
  /** The parameters, each with its value in the example. */
  example: [parameter: string, value: string][];
  /** The first step always loads a page. */
  steps: JobStep[];
}

export function parametersOf({ example }: Job): string[] {
  return example.map(([parameter]) => parameter);
}

/** As in `new-order (客户, 数量)`. */
export function jobWithColumns(job: Job): Wording {
  const columns = parametersOf(job).map((parameter) => text`${parameter}`);
  return text`${job.name} (${joined(columns, ', ')})`;
}

/** The jobs of one user of one team or, where the run has no known person, of one conversation. */
export class JobStore {
  private readonly directory: string;

  constructor({ deployment, caller }: { deployment: Place; caller: Caller }) {
    const owner = caller.owner ? `user-${caller.owner}` : `conversation-${caller.conversation}`;
    this.directory = join(stateOf(deployment).jobs, owner);
  }

  private folderOf(name: string): string {
    if (JOB_NAME.test(name)) return join(this.directory, name.normalize('NFC'));
    throw new AgentError(
      text`"${name}" cannot name a job. The name comes first, and has up to 40 letters, digits, dots, dashes or underscores, as in new-order.`,
    );
  }

  rowLogOf(name: string): string {
    return join(this.folderOf(name), 'rows.jsonl');
  }

  /** Outside the job's folder, which is deleted under this lock. */
  lockOf(name: string): string {
    return this.folderOf(name).replace(/[^/]+$/, '.$&');
  }

  get all(): Job[] {
    return entriesOf(this.directory)
      .filter((folder) => JOB_NAME.test(basename(folder)))
      .flatMap((folder) => readJson<Job>(join(folder, 'job.json')) ?? [])
      .filter(({ formatVersion }) => formatVersion === 1);
  }

  find(name: string): Job | undefined {
    const file = join(this.folderOf(name), 'job.json');
    if (!existsSync(file)) return undefined;
    const job = readJson<Job>(file);
    if (job?.formatVersion === 1) return job;
    throw new AgentError(
      text`The job ${name} is damaged, or was saved by a later release of this plugin.`,
      text`Save it under another name, or remove it with: playwright-cli job-delete ${word(name)}`,
    );
  }

  get(name: string): Job {
    const job = this.find(name);
    if (job) return job;
    throw this.missing(name);
  }

  /** Makes the folder for a job, if there is room for it. */
  prepare(name: string): void {
    if (!this.find(name) && this.all.length >= MAX_JOBS)
      throw new AgentError(
        text`There are ${MAX_JOBS} saved jobs already. Run \`playwright-cli job-list\`, and remove one with \`job-delete\`.`,
      );
    mkdirSync(this.folderOf(name), { recursive: true, mode: 0o700 });
  }

  save(job: Job): void {
    writePrivateJson(join(this.folderOf(job.name), 'job.json'), job);
  }

  delete(name: string): void {
    const folder = this.folderOf(name);
    if (!existsSync(folder)) throw this.missing(name);
    remove(folder);
  }

  private missing(name: string): AgentError {
    const others = this.all.map(jobWithColumns);
    return new AgentError(
      text`There is no job ${name}.`,
      others.length
        ? text`Saved jobs: ${joined(others, '; ')}`
        : text`Do one row by hand, then run: playwright-cli job-save ${word(name)} <column>=<value>...`,
    );
  }
}
