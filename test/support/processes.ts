import { processesWith } from './proc.cjs';

export { kill } from './proc.cjs';

/**
 * The running processes of the test sandboxes below `directory`, found by an inherited variable.
 */
export const processesUnder = (directory: string) => processesWith(`TEST_SANDBOX=${directory}`);

export const daemonsUnder = (directory: string) =>
  processesUnder(directory).filter(({ command }) => /^\S*node .*daemon\.cjs/.test(command));

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export async function eventually(condition: () => unknown, timeoutMs = 60_000) {
  for (const end = Date.now() + timeoutMs; !(await condition()); await sleep(50)) {
    if (Date.now() > end) throw new Error(`Never became true: ${condition}`);
  }
}
