// Builds dist/: the host bundles, and the files that are uploaded to a sandbox.

import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { noticesFor } from './notices.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const require = createRequire(import.meta.url);
const peers = Object.keys(require('../package.json').peerDependencies);
const node = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  logLevel: 'warning',
  metafile: true,
};

rmSync('dist', { recursive: true, force: true });
const bundles = await Promise.all([
  build({
    ...node,
    entryPoints: {
      index: 'src/index.ts',
      langchain: 'src/langchain/index.ts',
      cli: 'src/cli/main.ts',
    },
    outdir: 'dist',
    external: peers,
  }),
  build({
    ...node,
    entryPoints: Object.fromEntries(
      ['setup', 'launcher', 'daemon'].map((name) => [name, `src/sandbox/${name}/main.ts`]),
    ),
    outdir: 'dist/sandbox',
    // The workspace above these files may hold a package.json with "type": "module".
    outExtension: { '.js': '.cjs' },
  }),
  build({
    ...node,
    entryPoints: ['src/sandbox/reader/main.ts'],
    outfile: 'dist/sandbox/reader.cjs',
    minify: true,
    logLevel: 'error',
  }),
  build({
    bundle: true,
    format: 'iife',
    // Each is sent to every new document.
    minify: true,
    metafile: true,
    target: 'es2022',
    entryPoints: {
      watcher: 'src/sandbox/in-page/watcher/main.ts',
      inspector: 'src/sandbox/in-page/inspector/main.ts',
      patience: 'src/sandbox/in-page/patience.ts',
      'indexed-db': 'src/sandbox/in-page/indexed-db.ts',
    },
    outdir: 'dist/sandbox',
  }),
  build({
    bundle: true,
    format: 'esm',
    charset: 'utf8',
    entryPoints: ['view.js', 'view.css', 'index.html'].map((name) => `src/view-page/${name}`),
    loader: { '.html': 'copy' },
    outdir: 'dist/view',
  }),
]);

// The host needs to know the verbs, but must not load the code that runs them.
await build({ ...node, entryPoints: ['src/sandbox/verbs/index.ts'], outfile: 'dist/verbs.cjs' });
const verbs = require('../dist/verbs.cjs').VERBS.map(({ name, needsScreen, asksPerson }) => [
  name,
  { needsScreen, asksPerson },
]);
writeFileSync('dist/verbs.json', JSON.stringify(Object.fromEntries(verbs)));
rmSync('dist/verbs.cjs');

const ENCODINGS = 'node_modules/pdfjs-dist/cmaps';
const IN_COMMON_USE =
  /^(Adobe-\w+-UCS2|(GB|GBK|GBpc)-EUC-|GBK2K-|B5pc-|ETen(ms)?-B5-|90ms-RKSJ-|KSCms-UHC-|Uni(GB|CNS|JIS|KS)-(UCS2|UTF16)-)/;
const encodings = readdirSync(ENCODINGS)
  .filter((file) => IN_COMMON_USE.test(file))
  .map((file) => [file, readFileSync(`${ENCODINGS}/${file}`, 'base64')]);
// Some backends decode an upload as text.
writeFileSync('dist/sandbox/pdf-encodings.json', JSON.stringify(Object.fromEntries(encodings)));

const inputs = bundles.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
const notices = noticesFor([...inputs, ENCODINGS]);
// The sandbox's programs are copied on, so the notices go with them too.
for (const folder of ['dist', 'dist/sandbox'])
  writeFileSync(`${folder}/THIRD-PARTY-NOTICES.txt`, notices);

cpSync('src/sandbox/scripts', 'dist/sandbox', { recursive: true });
cpSync(require.resolve('sql.js/dist/sql-wasm.wasm'), 'dist/sqlite.wasm');
chmodSync('dist/cli.js', 0o755);
