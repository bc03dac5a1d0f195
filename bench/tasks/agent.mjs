// A scripted agent. It knows only the results of its own calls, and throws when it is asked for a target that they lack.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Annotation, Command, MemorySaver, START, StateGraph } from '@langchain/langgraph';
import { localSandbox, PREBAKED, startHost } from '../harness.mjs';

const POLICY = { allowedOrigins: '127.0.0.1', deniedCapabilities: ['eval', 'run-code'] };

/** Runs `confirm` in a graph that can pause, and says yes. */
async function confirmIn(host, conversation) {
  const graph = new StateGraph(Annotation.Root({ result: Annotation }))
    .addNode('tools', async (_, runtime) => ({
      result: await host.shell(conversation, 'playwright-cli confirm', {}, runtime),
    }))
    .addEdge(START, 'tools')
    .compile({ checkpointer: new MemorySaver() });
  const thread = { configurable: { thread_id: conversation } };
  await graph.invoke({ result: '' }, thread);
  const [{ interrupts }] = (await graph.getState(thread)).tasks;
  const { result } = await graph.invoke(
    new Command({ resume: { decisions: [{ type: 'approve' }] } }),
    thread,
  );
  return { card: interrupts[0].value.actionRequests[0].description, result };
}

/** One conversation, on a host of its own. `results` collects what the model would read. */
export async function startAgent(
  { workingDirectory, isVerbose, results },
  { config, userId, conversation = randomUUID() } = {},
) {
  const sandbox = localSandbox({
    workingDirectory,
    env: { AGENTXIN_PLAYWRIGHT_PREBAKED: PREBAKED },
  });
  const host = await startHost(sandbox, { ...POLICY, ...config });
  const cards = [];

  function note(command, result) {
    if (isVerbose) console.log(`\n$ ${command}\n${result}`);
    results.push(result);
    return result;
  }

  return {
    /** What the person has been asked. They approve it all. */
    cards,
    fileOf: (name) => join(workingDirectory, name),

    async call(...steps) {
      const command = steps.map((words) => `playwright-cli ${words}`).join(' && ');
      let result = note(command, await host.shell(conversation, command, { userId }));
      while (result.includes('[APPROVAL_NEEDED]')) {
        const answered = await confirmIn(host, conversation);
        cards.push(answered.card);
        result = note(`playwright-cli confirm\n${answered.card}`, answered.result);
      }
      if (/^Exit code|^\[[A-Z_]+\]/.test(result)) throw new Error(`${command}\n${result}`);
      return result;
    },

    /** The ref on the last result's first line with these words, below the line that ends with `after`. */
    ref(words, after) {
      const lines = results.at(-1).split('\n');
      const start = after ? lines.findIndex((line) => line.endsWith(after)) : 0;
      const ref = /\[ref=(\w+)\]/.exec(
        lines.slice(start).find((line) => line.includes(words)) ?? '',
      )?.[1];
      if (start < 0 || !ref)
        throw new Error(`The last result has no ref for ${words}:\n${results.at(-1)}`);
      return ref;
    },

    named(role, name) {
      if (!results.some((result) => result.includes(`${role} "${name}"`)))
        throw new Error(`No result has shown ${role} "${name}":\n${results.at(-1)}`);
      return `'role=${role} name="${name}"'`;
    },

    async end() {
      await host.shell(conversation, 'playwright-cli close', { userId });
      await host.stop();
    },
  };
}
