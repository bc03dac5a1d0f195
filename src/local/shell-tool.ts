import { tool, type StructuredToolInterface } from '@langchain/core/tools';
import type { Sandbox } from '../bootstrap/sandbox';

interface ShellArguments {
  command: string;
  timeout_sec?: number;
}

/** A `sandbox_shell` tool with the same arguments and result format as the host's. */
export function sandboxShellTool(
  sandbox: Sandbox,
  { name = 'sandbox_shell' }: { name?: string } = {},
): StructuredToolInterface {
  return tool(
    async (input) => {
      const { command, timeout_sec: seconds = 600 } = input as ShellArguments;
      const { output, exitCode } = await sandbox.execute(command, { timeoutMs: seconds * 1000 });
      return exitCode ? `Exit code ${exitCode}\n${output}` : output;
    },
    {
      name,
      description: 'Runs a bash command in the sandbox and returns its output.',
      schema: {
        type: 'object',
        properties: {
          command: { type: 'string', minLength: 1, description: 'The command to run.' },
          timeout_sec: {
            type: 'integer',
            minimum: 1,
            maximum: 3600,
            description: 'Seconds until it is stopped; 600 by default.',
          },
        },
        required: ['command'],
      },
    },
  );
}
