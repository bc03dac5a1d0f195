import { randomUUID } from 'node:crypto';
import { Annotation, Command, MemorySaver, Send, START, StateGraph } from '@langchain/langgraph';
import { sandboxShellTool } from '../../src/local/shell-tool';
import type { Agent, TestSandbox } from './platform';

export const YES = { decisions: [{ type: 'approve' }] };
export const NO = { decisions: [{ type: 'reject' }] };

const State = Annotation.Root({
  commands: Annotation<string[]>,
  results: Annotation<string[]>({ reducer: (all, more) => [...all, ...more], default: () => [] }),
});

/** One model turn in the host's LangGraph: each command is a tool call in a task of its own. */
export async function startTurn(agent: Agent, sandbox: TestSandbox, ...commands: string[]) {
  const events: [string, any][] = [];
  const callTool = async (call: any, config: any) => {
    const toolCall = {
      type: 'tool_call' as const,
      id: call.id,
      name: 'sandbox_shell',
      args: { command: call.command },
    };
    const message: any = await agent
      .middleware()
      .wrapToolCall({ toolCall, runtime: config }, (request) =>
        sandboxShellTool(sandbox).invoke(request.toolCall),
      );
    return { results: [message.content] };
  };
  const graph = new StateGraph(State)
    .addNode('tools', callTool)
    .addConditionalEdges(START, (state) =>
      state.commands.map((command) => new Send('tools', { command, id: randomUUID() })),
    )
    .compile({ checkpointer: new MemorySaver() });
  const callbacks = [
    {
      handleCustomEvent: (name: string, data: any) => void events.push([name, data]),
      awaitHandlers: true,
    },
  ];
  const config = { configurable: agent.runtime.configurable, callbacks };

  const { results } = await graph.invoke({ commands }, config);
  const { tasks } = await graph.getState(config);
  return {
    results,
    events,
    questions: tasks.flatMap(({ interrupts }) => interrupts.map(({ value }) => value as any)),
    resume: async (answer: object) =>
      (await graph.invoke(new Command({ resume: answer }), config)).results,
  };
}
