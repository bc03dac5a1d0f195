import { execFile } from 'node:child_process';
import { cpSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';

export const ENTRIES = {
  'Ant Design': 'antd.jsx',
  'Element Plus': 'element-plus.mjs',
  MUI: 'mui.jsx',
  'React Aria': 'react-aria.jsx',
  'Naive UI': 'naive-ui.mjs',
  Shoelace: 'shoelace.mjs',
  'jQuery UI, Select2': 'jquery-ui.mjs',
};

export const TABLES = ['antd-table.jsx', 'element-table.mjs'];

export const buildForms = () =>
  buildPages('libraries', [...Object.values(ENTRIES), ...TABLES], 'max-width:640px;padding:20px');

/** Installs the libraries of a folder of test/fixtures, and resolves to a page for each entry. */
export async function buildPages(
  name: string,
  entries: string[],
  appStyle: string,
): Promise<Record<string, string>> {
  const folder = resolve('.cache', name);
  mkdirSync(folder, { recursive: true });
  cpSync(`test/fixtures/${name}`, folder, { recursive: true });
  const flags = ['--prefer-offline', '--ignore-scripts', '--no-audit', '--no-fund'];
  await promisify(execFile)('npm', ['install', ...flags], { cwd: folder });
  const pages = entries.map(async (entry) => {
    const { outputFiles } = await build({
      entryPoints: [join(folder, entry)],
      bundle: true,
      minify: true,
      write: false,
      outdir: 'out',
      absWorkingDir: folder,
      loader: { '.png': 'dataurl' },
      jsx: 'automatic',
      alias: { vue: 'vue/dist/vue.esm-bundler.js' },
      define: { 'process.env.NODE_ENV': '"production"' },
    });
    const [script, style] = outputFiles.map(({ text }) => text);
    const page = `<!doctype html><html lang=zh-CN><meta charset=utf-8><style>${style ?? ''}</style>
      <div id=app style="${appStyle}"></div><script>${script}</script>`;
    return [`/${entry}`, page];
  });
  return Object.fromEntries(await Promise.all(pages));
}
