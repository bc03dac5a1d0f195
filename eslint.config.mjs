import js from '@eslint/js';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** A folder may import only the folders after it. */
const LAYERS = [
  'cli',
  'nest',
  'langchain',
  'middleware',
  'local',
  'bootstrap',
  'shell',
  'config',
  'package',
  'shared',
];

/** The same inside src/sandbox/. The programs import none of each other. */
const PROGRAMS = ['setup', 'launcher', 'daemon', 'reader'];
const SANDBOX_LAYERS = [
  'verbs',
  'jobs',
  'line-items',
  'widgets',
  'actions',
  'checks',
  'lifecycle',
  'browser',
  'stock',
  'snapshot',
  'command',
  'session',
  'system',
  'in-page',
];

/** Only these two know that a browser may run through stock's client. */
const MAY_USE_STOCK_CLIENT = ['choose-runner', 'end-browser'].map(
  (name) => `src/sandbox/lifecycle/${name}.ts`,
);

/** A widget's page side is bundled with in-page/, and follows that folder's rules. */
const WIDGET_PAGES = ['src/sandbox/widgets/**/page*.ts', 'src/sandbox/widgets/*/protocol.ts'];

function sandboxBoundary(folder, index) {
  const above = [...PROGRAMS, ...SANDBOX_LAYERS.slice(0, index)].filter(
    (other) => other !== folder,
  );
  if (folder !== 'in-page')
    return boundary(`sandbox/${folder}`, [...LAYERS.slice(0, -1), ...above]);
  const forbidden = above.filter((other) => other !== 'widgets');
  const rule = boundary('sandbox/in-page', [...LAYERS.slice(0, -1), ...forbidden]);
  return { ...rule, files: [...rule.files, ...WIDGET_PAGES] };
}

function boundary(folder, forbidden) {
  const patterns = [
    {
      regex: `^(\\.\\./)+(${[...forbidden, 'sandbox'].join('|')})(/|$)`,
      message: 'See the import rules in docs/architecture.md.',
    },
  ];
  if (folder !== 'sandbox/in-page')
    patterns.push({
      regex: 'in-page/(?!protocol/|snippets$)',
      message: 'Code outside a page may use only in-page/protocol/ and in-page/snippets.ts.',
    });
  if (folder === 'sandbox/in-page')
    patterns.push({
      regex: '(widgets/(?!page[\\w-]+$|[\\w-]+/page$)|/driver$)',
      message: "Code in a page may use only a widget's page side.",
    });
  else if (folder === 'sandbox/widgets' || folder === 'sandbox/verbs')
    patterns.push({
      regex: '^(\\.\\.?|.*/widgets)/([\\w-]+/)?page(s|-[\\w-]+)?$',
      message: "A driver reaches its page side through its folder's protocol.ts.",
    });
  if (folder !== 'cli' && folder !== 'nest')
    patterns.push({ group: ['@nestjs/*'], message: 'Only index.ts, nest/ and cli/ know Nest.' });
  return {
    files: [`src/${folder}/**/*.ts`],
    ignores: ['**/*.spec.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

export default tseslint.config(
  { ignores: ['dist', '.cache', 'demo-output', '**/node_modules'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['src/**/*.ts'],
    ignores: ['**/*.spec.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'no-restricted-properties': [
        'error',
        { object: 'URL', property: 'canParse', message: 'Use isUrl from shared/text/url.ts.' },
      ],
    },
  },
  { files: ['test/**', '**/*.spec.ts'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  ...LAYERS.map((folder, index) => boundary(folder, LAYERS.slice(0, index))),
  ...PROGRAMS.map((folder) => sandboxBoundary(folder, 0)),
  ...SANDBOX_LAYERS.map(sandboxBoundary),
  {
    files: ['src/**/*.ts'],
    ignores: MAY_USE_STOCK_CLIENT,
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        {
          patterns: [
            { regex: 'stock-client/', message: 'Go through the BrowserRunner interface.' },
          ],
        },
      ],
    },
  },
);
