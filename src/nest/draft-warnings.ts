import { readLayer } from '../config/layer';
import { DENIED_UNDER_GUARD, type Config } from '../config/resolve';
import { isRecord, type Localized } from '../config/values';
import { filtersOrigins } from '../shared/protocol/settings';
import { MIDDLEWARE_NAME } from '../middleware/hooks';
import { SHELL_TOOL } from '../middleware/host';

export interface Warning {
  level: 'warning';
  node: string;
  ruleCode: string;
  field?: string;
  message: Localized;
}

/** Sandbox providers that kill every process when a call ends. */
const NON_PERSISTENT_PROVIDERS = ['nsjail'];

const SANDBOX_DISABLED = {
  en_US: 'The browser runs in the sandbox. Enable the sandbox in the features of this agent team.',
  zh_Hans: '浏览器在沙箱中运行。请在此智能体团队的功能中启用沙箱。',
};
const SHELL_MISSING = {
  en_US:
    'The agent drives the browser through sandbox_shell. Add the SandboxShell middleware to the same agent, with its tool switched on.',
  zh_Hans:
    '智能体通过 sandbox_shell 操作浏览器。请为同一智能体添加 SandboxShell 中间件并启用其工具。',
};
const NOT_PERSISTENT = {
  en_US:
    'This sandbox provider ends every process after each call, so it cannot keep a browser open. Pick another provider.',
  zh_Hans: '此沙箱提供方会在每次调用后结束所有进程，无法保持浏览器运行。请选择其他提供方。',
};

function bypassable(capabilities: string): Localized {
  return {
    en_US: `The origin policy can be bypassed with ${capabilities}, because deniedCapabilities has none. Remove none from that list.`,
    zh_Hans: `站点策略可通过 ${capabilities} 绕过，因为 deniedCapabilities 中含有 none。请从该列表中删除 none。`,
  };
}

function bypassingCapabilities({ policy }: Config): string {
  if (!filtersOrigins(policy)) return '';
  return DENIED_UNDER_GUARD.filter((capability) => !policy.denied.includes(capability)).join(', ');
}

function exposedPassword(option: string): Localized {
  return {
    en_US: `${option} holds a password or a token. A middleware's options are stored in the clear, and are exported with the agent. Move it to the plugin's config, and change the password.`,
    zh_Hans: `${option} 中含有密码或令牌。中间件选项以明文保存，并会随智能体一起导出。请将其移到插件配置中，并更换该密码。`,
  };
}

/** The names of the options whose URL contains credentials. */
function optionsWithPassword(options: unknown): string[] {
  const hasPassword = (value: unknown): boolean =>
    typeof value === 'string' && /^https?:\/\/[^/?#]+@/i.test(value);
  return Object.entries(readLayer('middleware', options).values)
    .filter(([, value]) => hasPassword(value))
    .map(([name]) => name);
}

const at = (value: unknown, ...path: string[]): unknown =>
  path.reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), value);
const listAt = (value: unknown, key: string): unknown[] => [at(value, key)].flat();
const bareKey = (key: unknown): string => String(key).split('/')[0];

function isMiddleware(node: unknown, provider: string): boolean {
  return (
    at(node, 'type') === 'workflow' &&
    at(node, 'entity', 'type') === 'middleware' &&
    at(node, 'entity', 'provider') === provider
  );
}

function agentsOf(draft: unknown, node: unknown): string[] {
  return listAt(draft, 'connections')
    .filter(
      (link) => at(link, 'type') === 'workflow' && bareKey(at(link, 'to')) === at(node, 'key'),
    )
    .map((link) => bareKey(at(link, 'from')));
}

function shellIsOn(node: unknown): boolean {
  const setting = at(node, 'entity', 'tools', SHELL_TOOL);
  return setting !== false && at(setting, 'enabled') !== false;
}

/** The warnings for an agent team's draft, which may have any shape. */
export function draftWarnings(draft: unknown, configOf: (options: unknown) => Config): Warning[] {
  const nodes = listAt(draft, 'nodes');
  const withShell = nodes
    .filter((node) => isMiddleware(node, 'SandboxShell') && shellIsOn(node))
    .flatMap((node) => agentsOf(draft, node));
  const sandbox = at(draft, 'team', 'features', 'sandbox');
  const ours = nodes.filter(
    (node) => isMiddleware(node, MIDDLEWARE_NAME) && typeof at(node, 'key') === 'string',
  );

  return [...new Map(ours.map((node) => [at(node, 'key') as string, node]))].flatMap(
    ([key, node]) => {
      const warnings: Warning[] = [];
      const warn = (rule: string, message: Localized, field?: string): unknown =>
        warnings.push({
          level: 'warning',
          node: key,
          ruleCode: `PLAYWRIGHT_SKILL_${rule}`,
          message,
          ...(field ? { field } : {}),
        });
      if (!at(sandbox, 'enabled')) warn('SANDBOX_DISABLED', SANDBOX_DISABLED);
      else if (NON_PERSISTENT_PROVIDERS.includes(at(sandbox, 'provider') as string))
        warn('SANDBOX_NOT_PERSISTENT', NOT_PERSISTENT);
      if (agentsOf(draft, node).some((agent) => !withShell.includes(agent)))
        warn('SANDBOX_SHELL_MISSING', SHELL_MISSING);
      const options = at(node, 'entity', 'options');
      for (const name of optionsWithPassword(options))
        warn('PASSWORD_IN_OPTIONS', exposedPassword(name), name);
      const config = configOf(options);
      for (const { message, field } of config.problems) warn('OPTION_INVALID', message, field);
      const bypasses = bypassingCapabilities(config);
      if (bypasses) warn('POLICY_BYPASSABLE', bypassable(bypasses), 'deniedCapabilities');
      return warnings;
    },
  );
}
