// Adds the typings and the ES module entry to dist/. Only the published package needs them.

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const require = createRequire(import.meta.url);

execFileSync(
  process.execPath,
  [require.resolve('typescript/bin/tsc'), '-p', 'tsconfig.types.json'],
  { stdio: 'inherit' },
);

// @langchain/core's CommonJS and ES typings reject each other's tools, so declare the shell tool
// again for ES modules.
const shellTool = readFileSync('dist/types/local/shell-tool.d.ts', 'utf8').replace(
  /from '\.\.\/(.*)'/g,
  "from './types/$1.js'",
);
writeFileSync('dist/langchain.d.mts', `export * from './types/langchain/index.js';\n${shellTool}`);
writeFileSync(
  'dist/langchain.mjs',
  "export { localSandbox, playwrightCliMiddleware, sandboxShellTool } from './langchain.js';\n",
);
