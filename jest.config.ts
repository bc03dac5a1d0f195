import { availableParallelism } from 'node:os';
import type { Config } from 'jest';

const ONLY_ES_MODULES = [
  'unbash|asn1js|@peculiar|p-wait-for|p-limit|yocto-queue|lodash-es',
  'proxy-chain|socks-proxy-agent|agent-base|color-name|filenamify|filename-reserved-regex|unused-filename|path-exists|escape-string-regexp',
  '(mdast|micromark|unist)-[\\w-]+|zwitch|longest-streak|markdown-table|devlop',
  'decode-named-character-reference|character-entities',
];

const common: Config = {
  testEnvironment: 'node',
  roots: ['<rootDir>/src', '<rootDir>/test'],
  modulePathIgnorePatterns: ['<rootDir>/test/fixtures/'],
  transform: {
    '\\.[jt]s$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2022',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true },
        },
      },
    ],
  },
  transformIgnorePatterns: [`/node_modules/(?!(${ONLY_ES_MODULES.join('|')})/)`],
};

const withBrowser: Config = {
  ...common,
  globalSetup: '<rootDir>/test/support/global-setup.ts',
  globalTeardown: '<rootDir>/test/support/global-teardown.ts',
};

const config: Config = {
  // CONTRIBUTING.md says what belongs in each tier.
  projects: [
    { ...common, displayName: 'unit', testMatch: ['<rootDir>/src/**/*.spec.ts'] },
    { ...withBrowser, displayName: 'quick', testMatch: ['<rootDir>/test/*.spec.ts'] },
    { ...withBrowser, displayName: 'slow', testMatch: ['<rootDir>/test/*/**/*.spec.ts'] },
  ],
  testTimeout: 180_000,
  // A test spends part of its time waiting for a page or a deadline.
  maxWorkers: availableParallelism() + 1,
};

export default config;
