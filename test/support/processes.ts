import { processesWith } from './proc.cjs';

export { kill } from './proc.cjs';

/** The live processes that a test sandbox below `directory` started, found by the variable that they inherit. */
export const processesUnder = (directory: string) => processesWith(`TEST_SANDBOX=${directory}`);

export const daemonsUnder = (directory: string) =>
  processesUnder(directory).filter(({ command }) => /^\S*node .*daemon\.cjs/.test(command));

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export async function eventually(holds: () => unknown, timeoutMs = 60_000) {
  for (const end = Date.now() + timeoutMs; !(await holds()); await sleep(50)) {
    if (Date.now() > end) throw new Error(`Never became true: ${holds}`);
  }
}
