import { randomUUID } from 'node:crypto';
import { AIMessage, ToolMessage } from '@langchain/core/messages';
import {
  Command,
  END,
  MemorySaver,
  MessagesAnnotation,
  Send,
  START,
  StateGraph,
} from '@langchain/langgraph';
import { sandboxShellTool } from '../../src/local/shell-tool';
import type { Agent, TestSandbox } from './platform';

export const YES = { decisions: [{ type: 'approve' }] };
export const NO = { decisions: [{ type: 'reject' }] };

type AfterModel = (state: any, config: any) => unknown;

/**
 * Runs one model turn in a graph shaped like the host's: the model, a node for each `afterModel`
 * hook, then a task for each tool call. `laterHooks` belong to other middleware, and run after
 * ours.
 */
export async function startTurnWith(
  agent: Agent,
  sandbox: TestSandbox,
  commands: string[],
  laterHooks: AfterModel[] = [],
) {
  const calls = commands.map((command) => ({
    type: 'tool_call' as const,
    id: randomUUID(),
    name: 'sandbox_shell',
    args: { command },
  }));
  const checkpointer = new MemorySaver();
  const unanswered = ({ messages }: any) =>
    calls.filter(({ id }) => !messages.some((message: any) => message.tool_call_id === id));

  // The host rebuilds the graph and the middleware whenever a run is resumed.
  function compile() {
    const middleware = agent.middleware();
    const graph: any = new StateGraph(MessagesAnnotation)
      .addNode('model', () => ({ messages: [new AIMessage({ content: '', tool_calls: calls })] }))
      .addNode('sandbox_shell', async (state: any, runtime: any) => ({
        messages: [
          await middleware.wrapToolCall({ toolCall: state.toolCall, state, runtime }, (request) =>
            sandboxShellTool(sandbox).invoke(request.toolCall),
          ),
        ],
      }))
      .addEdge(START, 'model');
    let last = 'model';
    for (const [index, hook] of [middleware.afterModel, ...laterHooks].entries()) {
      const node = `${index}_after_model`;
      graph.addNode(node, async (state: any, config: any) => (await hook(state, config), {}));
      graph.addEdge(last, node);
      last = node;
    }
    graph.addConditionalEdges(last, (state: any) => {
      const tasks = unanswered(state).map(
        (toolCall) => new Send('sandbox_shell', { ...state, toolCall }),
      );
      return tasks.length ? tasks : END;
    });
    return graph.compile({ checkpointer });
  }

  const events: [string, any][] = [];
  const callbacks = [
    {
      handleCustomEvent: (name: string, data: any) => void events.push([name, data]),
      awaitHandlers: true,
    },
  ];
  const config = { configurable: agent.runtime.configurable, callbacks };
  const run = async (input: unknown): Promise<string[]> =>
    (await compile().invoke(input, config)).messages.slice(1).map(({ content }: any) => content);
  const pausedTasks = async (): Promise<any[]> => (await compile().getState(config)).tasks;

  const results = await run({ messages: [] });
  const tasks = await pausedTasks();
  return {
    results,
    events,
    pausedTasks,
    questions: tasks.flatMap(({ interrupts }) => interrupts.map(({ value }: any) => value)),
    resume: (answer: object) => run(new Command({ resume: answer })),
    /**
     * The host's plain reject: it answers every tool call as the model node, without resuming the
     * interrupt.
     */
    async rejectAll() {
      const messages = calls.map(
        ({ id }) => new ToolMessage({ content: 'Error: Reject by user', tool_call_id: id }),
      );
      await compile().updateState(config, { messages }, 'model');
      return run(null);
    },
  };
}

export const startTurn = (agent: Agent, sandbox: TestSandbox, ...commands: string[]) =>
  startTurnWith(agent, sandbox, commands);
