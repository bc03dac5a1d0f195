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
    env: { AGENTXIN_PLAYWRIGHT_PREBAKED: PREBAKED, BENCH_MARK: conversation },
  });
  const host = await startHost(sandbox, { ...POLICY, ...config }, userId);
  const cards = [];
  let latest = '';

  function note(command, result) {
    if (isVerbose) console.log(`\n$ ${command}\n${result}`);
    results.push(result);
    return result;
  }

  async function run(command) {
    const seen = [note(command, await host.shell(conversation, command, { userId }))];
    while (seen.at(-1).includes('[APPROVAL_NEEDED]')) {
      const { card, result } = await confirmIn(host, conversation);
      cards.push(card);
      seen.push(note(`playwright-cli confirm\n${card}`, result));
    }
    if (/^Exit code|^\[[A-Z_]+\]/.test(seen.at(-1))) throw new Error(`${command}\n${seen.at(-1)}`);
    return seen.join('');
  }

  return {
    /** What the person has been asked. They approve it all. */
    cards,
    /** Its processes have this in their environment. */
    mark: conversation,
    fileOf: (name) => join(workingDirectory, name),

    async call(...steps) {
      // A held write would end a chain.
      const chains = config?.confirmWrites ? steps.map((step) => [step]) : [steps];
      latest = '';
      for (const chain of chains)
        latest += await run(chain.map((words) => `playwright-cli ${words}`).join(' && '));
      return latest;
    },

    /** The ref on the last result's first line with these words, below the line that ends with `after`. */
    ref(words, after) {
      const lines = latest.split('\n');
      const start = after ? lines.findIndex((line) => line.endsWith(after)) : 0;
      const ref = /\[ref=(\w+)\]/.exec(
        lines.slice(start).find((line) => line.includes(words)) ?? '',
      )?.[1];
      if (start < 0 || !ref) throw new Error(`The last result has no ref for ${words}:\n${latest}`);
      return ref;
    },

    /** A control that a result has listed, or has named among those that it left out. */
    named(role, name) {
      const shown = results.join('');
      if (shown.includes(`${role} "${name}"`)) return `'role=${role} name="${name}"'`;
      if (shown.match(/By name: .*/g)?.some((names) => names.includes(`"${name}"`)))
        return `'name="${name}"'`;
      throw new Error(`No result has shown ${role} "${name}":\n${latest}`);
    },

    async end() {
      await host.shell(conversation, 'playwright-cli close', { userId });
      await host.stop();
    },
  };
}
