import type { IncomingMessage, ServerResponse } from 'node:http';
import fc from 'fast-check';
import pLimit from 'p-limit';
import { type Agent, useAgent } from '../support/platform';
import { useSite } from '../support/site';

export interface Verdict {
  /** `false`: the product said something untrue. `refused`: it failed, and said so truly. */
  result: 'right' | 'refused' | 'false';
  detail?: string;
}

/** Draws pages whose truth it knows. To add a kind of page, write one and list it in hunt.ts. */
export interface PageGenerator<Model> {
  models: fc.Arbitrary<Model>;
  /** Whether the task ought to succeed, so that refusing everything cannot pass. */
  isSound(model: Model): boolean;
  /** Answers every request below the page's own folder. Text is sent as HTML. */
  serve(model: Model, url: URL, response: ServerResponse, request: IncomingMessage): unknown;
  /** Does the task on the page, and compares what the product said with the truth. */
  judge(model: Model, agent: Agent, url: string): Promise<Verdict>;
}

export interface Trial extends Verdict {
  seed: number;
  isSound: boolean;
}

/** A shorter wait for a page that gives no sign of work. It makes refusals quicker, and never a success. */
const DEADLINES = { AGENTXIN_PW_DEADLINE_ROWS: '7' };

/** One site and one browser, in which each page that runs at the same time has its own tab. */
export function useGenerator<Model>(generator: PageGenerator<Model>, tabCount: number) {
  const served = new Map<string, Model>();
  const site = useSite({
    '*'(request, response, url) {
      const model = served.get(url.pathname.split('/')[1]);
      return model ? generator.serve(model, url, response, request) : 'missing';
    },
  });
  const t = useAgent(undefined, DEADLINES);
  const limit = pLimit(tabCount);
  let idleAgents: Agent[] = [];
  let pageCount = 0;
  beforeAll(async () => {
    await t.agent.ok('open');
    idleAgents = Array.from({ length: tabCount }, (_, index) => t.agent.sub(`tab-${index}`));
  });

  const tryModel = (model: Model) =>
    limit(async (): Promise<Verdict> => {
      const agent = idleAgents.pop()!;
      const folder = String(++pageCount);
      served.set(folder, model);
      try {
        return await generator.judge(model, agent, `${site.url}/${folder}/`);
      } catch (error) {
        return { result: 'false', detail: `The trial broke off: ${error}` };
      } finally {
        served.delete(folder);
        idleAgents.push(agent);
      }
    });
  const drawing = (seed: number) => ({ seed, numRuns: 1, unbiased: true });
  const modelOf = (seed: number) => fc.sample(generator.models, drawing(seed))[0];

  return {
    modelOf,
    tryModel,
    async trySeed(seed: number): Promise<Trial> {
      const model = modelOf(seed);
      return { seed, isSound: generator.isSound(model), ...(await tryModel(model)) };
    },
    /** The simplest model found that also gets a false answer. */
    async shrink(seed: number) {
      const isTrue = async (model: Model) => (await tryModel(model)).result !== 'false';
      const run = await fc.check(fc.asyncProperty(generator.models, isTrue), drawing(seed));
      return run.counterexample?.[0];
    },
  };
}
