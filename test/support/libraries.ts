import { execFile } from 'node:child_process';
import { cpSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';

const FOLDER = resolve('.cache/libraries');

export const ENTRIES = {
  'Ant Design': 'antd.jsx',
  'Element Plus': 'element-plus.mjs',
  MUI: 'mui.jsx',
  'React Aria': 'react-aria.jsx',
  'Naive UI': 'naive-ui.mjs',
};

export const TABLES = ['antd-table.jsx', 'element-table.mjs'];

/** Installs the libraries, and resolves to a page for each form and table. */
export async function buildForms(): Promise<Record<string, string>> {
  mkdirSync(FOLDER, { recursive: true });
  cpSync('test/fixtures/libraries', FOLDER, { recursive: true });
  const flags = ['--prefer-offline', '--ignore-scripts', '--no-audit', '--no-fund'];
  await promisify(execFile)('npm', ['install', ...flags], { cwd: FOLDER });
  const pages = [...Object.values(ENTRIES), ...TABLES].map(async (entry) => {
    const { outputFiles } = await build({
      entryPoints: [join(FOLDER, entry)],
      bundle: true,
      minify: true,
      write: false,
      outdir: 'out',
      absWorkingDir: FOLDER,
      jsx: 'automatic',
      alias: { vue: 'vue/dist/vue.esm-bundler.js' },
      define: { 'process.env.NODE_ENV': '"production"' },
    });
    const [script, style] = outputFiles.map(({ text }) => text);
    const page = `<!doctype html><html lang=zh-CN><meta charset=utf-8><style>${style ?? ''}</style>
      <div id=app style="max-width:640px;padding:20px"></div><script>${script}</script>`;
    return [`/${entry}`, page];
  });
  return Object.fromEntries(await Promise.all(pages));
}
