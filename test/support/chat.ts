import { RunnableLambda } from '@langchain/core/runnables';
import type { Agent } from './platform';

/** Fakes of the host's file and artifact services, which record their inputs. */
export function fileServices() {
  const stored: any[] = [];
  const links: any[] = [];
  const capabilities = new Map<string, any>([
    [
      'platform.workspace.files',
      { writeRuntimeBuffer: async (file: any) => ({ reference: { at: stored.push(file) } }) },
    ],
    [
      'platform.artifacts',
      {
        createArtifact: async () => ({ id: 'a1' }),
        ensureArtifactVersion: async () => ({ version: { id: 'v1' } }),
        createArtifactLink: async (link: any) => ({
          publicUrl: `https://host.test/artifacts/share/${links.push(link)}`,
        }),
      },
    ],
  ]);
  return { capabilities, stored, links };
}

/** Runs a command inside a LangChain run, and collects the chat cards that it emits. */
export async function withCards(agent: Agent, command: string) {
  const cards: any[] = [];
  const listener = {
    handleCustomEvent: (_: string, card: any) => void cards.push(card),
    awaitHandlers: true,
  };
  const result = await RunnableLambda.from((_, { callbacks }) =>
    agent.sh(command, {}, { runtime: { ...agent.runtime, callbacks } }),
  ).invoke('', { callbacks: [listener as any] });
  return { result, cards };
}
