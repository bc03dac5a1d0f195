// Runs one browser task with a real model, through any OpenAI-compatible endpoint.
//   npm install @agentxin-ai/plugin-playwright-cli langchain @langchain/core @langchain/openai
//   OPENAI_API_KEY=... MODEL=... [OPENAI_BASE_URL=...] node browse.mjs "What is the title of https://example.com?"
import {
  localSandbox,
  playwrightCliMiddleware,
  sandboxShellTool,
} from '@agentxin-ai/plugin-playwright-cli/langchain';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent } from 'langchain';

const { OPENAI_API_KEY, OPENAI_BASE_URL, MODEL } = process.env;
const task = process.argv[2];
if (!task || !OPENAI_API_KEY || !MODEL) {
  console.error('Usage: OPENAI_API_KEY=... MODEL=... node browse.mjs "<task>"');
  process.exit(2);
}

// The model's commands run on this machine, as you. The key is kept out of their environment.
const sandbox = localSandbox({ workingDirectory: 'work', env: { OPENAI_API_KEY: undefined } });
const agent = createAgent({
  model: new ChatOpenAI({ model: MODEL, configuration: { baseURL: OPENAI_BASE_URL } }),
  tools: [sandboxShellTool(sandbox)],
  middleware: [playwrightCliMiddleware({ sandbox, idleTimeoutSec: 60 })],
});

const { messages } = await agent.invoke(
  { messages: [{ role: 'user', content: task }] },
  { recursionLimit: 100 },
);
console.log(messages.at(-1).text);
