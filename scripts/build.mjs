// Builds dist/: the host bundles, and the files that are uploaded to a sandbox.

import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, constants } from 'node:zlib';
import { build } from 'esbuild';
import { zipSync } from 'fflate';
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
    // The workspace above these files may contain a package.json with "type": "module".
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
    // These are injected into pages, so size matters.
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
const encodings = readdirSync(ENCODINGS)
  .filter((file) => file.endsWith('.bcmap'))
  .map((file) => [file, readFileSync(`${ENCODINGS}/${file}`)]);
// The maps are similar, so they compress best together. The fixed date keeps the build
// reproducible.
const archive = zipSync(Object.fromEntries(encodings), { level: 0, mtime: '2000-01-01T00:00' });
const packed = brotliCompressSync(archive, { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } });
// Base64, because some backends decode an upload as text.
writeFileSync('dist/sandbox/pdf-encodings.txt', packed.toString('base64'));

const inputs = bundles.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
const notices = noticesFor([...inputs, ENCODINGS]);
// The sandbox's programs are distributed separately, so they need the notices too.
for (const folder of ['dist', 'dist/sandbox'])
  writeFileSync(`${folder}/THIRD-PARTY-NOTICES.txt`, notices);

cpSync('src/sandbox/scripts', 'dist/sandbox', { recursive: true });
cpSync(require.resolve('sql.js/dist/sql-wasm.wasm'), 'dist/sqlite.wasm');
chmodSync('dist/cli.js', 0o755);
