import { Failure } from '../shared/text/errors';
import { DEFAULT_WORKSPACE, isInside, Layout } from '../shared/protocol/layout';
import { VIEW_PATH } from '../shared/protocol/live-view';
import {
  filtersOrigins,
  NO_POLICY,
  type Capability,
  type Policy,
  type Settings,
} from '../shared/protocol/settings';
import { own } from '../shared/text/text';
import { withDenied } from './guard-values';
import { readLayer, type Layer, type Problem } from './layer';
import { loginKeyIdOf } from './login-key-id';
import { OPTION_LIST, type OptionValues } from './options';

type Defaulted = 'cliVersion' | 'maxOutputChars' | 'recordVideo' | 'idleTimeoutSec' | 'maxBrowsers';

export interface Config {
  values: OptionValues & Required<Pick<OptionValues, Defaulted>>;
  policy: Policy;
  problems: Problem[];
  /** The host's global route prefix, such as `api`. */
  routePrefix?: string;
  isWorkspaceShared?: boolean;
}

/** These run code outside the browser, beyond the reach of our proxy and of masking. */
export const DENIED_UNDER_GUARD: Capability[] = ['run-code', 'attach'];

/** With approvals, `eval` is denied too, since a script could press any control. */
const DENIED_WITH_APPROVALS: Capability[] = [...DENIED_UNDER_GUARD, 'eval'];

const REMOTE_WITH_ORIGINS: Problem = {
  field: 'remoteBrowser',
  message: {
    en_US:
      'An origin policy, confirmWrites or blockedWrites cannot be enforced on a remoteBrowser, so the agent gets no browser. Clear one of the two.',
    zh_Hans:
      '无法在 remoteBrowser 上强制执行站点策略、confirmWrites 或 blockedWrites，因此智能体将无法使用浏览器。请清除其中一项。',
  },
};

const REMOTE_WITH_CERTIFICATES: Problem = {
  field: 'contextOptions',
  message: {
    en_US:
      'clientCertificates in contextOptions would make a remoteBrowser ignore the TLS errors of every site. Clear one of the two.',
    zh_Hans:
      'contextOptions 中的 clientCertificates 会使 remoteBrowser 忽略所有站点的 TLS 错误。请清除其中一项。',
  },
};

const LOGINS_WITHOUT_KEY: Problem = {
  field: 'loginKey',
  message: {
    en_US: 'rememberLogins needs loginKey, a passphrase with which the logins are sealed.',
    zh_Hans: 'rememberLogins 需要同时设置 loginKey，用于加密登录状态。',
  },
};

const STATE_IN_WORKSPACE: Problem = {
  field: 'stateDir',
  message: {
    en_US: 'stateDir must lie outside /workspace, whose files the host serves without a login.',
    zh_Hans: 'stateDir 必须位于 /workspace 之外，因为主机无需登录即可提供其中的文件。',
  },
};

function withApprovals(earlier: Policy['confirm'], layer: OptionValues): Policy['confirm'] {
  const controls = [...new Set([...(earlier?.controls ?? []), ...(layer.confirmControls ?? [])])];
  const origins = [...(earlier?.origins ?? []), ...(layer.confirmOrigins ?? [])];
  return controls.length || origins.length ? { controls, origins } : undefined;
}

function withWrites(
  earlier: Policy['writes'],
  { confirmWrites, blockedWrites }: OptionValues,
): Policy['writes'] {
  if (!confirmWrites && !blockedWrites) return earlier;
  return {
    confirmed: [earlier?.confirmed ?? [], confirmWrites ?? []].flat(),
    blocked: [earlier?.blocked ?? [], blockedWrites ?? []].flat(),
  };
}

/** Adds one layer to a policy. It never allows what an earlier layer forbids. */
function narrow(policy: Policy, layer: OptionValues, merged: OptionValues): Policy {
  const { allowedOrigins: pages, allowedResourceOrigins: resources = [] } = merged;
  const addsList = pages && (layer.allowedOrigins || layer.allowedResourceOrigins);
  const origins = {
    ...policy,
    allowed: addsList ? [...policy.allowed, { pages, resources }] : policy.allowed,
    blocked: [...policy.blocked, ...(layer.blockedOrigins ?? [])],
    blockPrivateNetworks: policy.blockPrivateNetworks || layer.blockPrivateNetworks === true,
  };
  const confirm = withApprovals(policy.confirm, layer);
  const writes = withWrites(policy.writes, layer);
  const isGuarded = filtersOrigins(origins) || writes || merged.secrets?.length;
  const byDefault = confirm ? DENIED_WITH_APPROVALS : isGuarded ? DENIED_UNDER_GUARD : [];
  return {
    ...origins,
    ...(confirm && { confirm }),
    ...(writes && { writes }),
    ...withDenied(policy, merged.deniedCapabilities, byDefault),
  };
}

/** Merges the defaults, the environment and `layers`. Later ones take precedence. */
export function resolveConfig(
  environment: Record<string, string | undefined>,
  ...layers: Layer[]
): Config {
  let values = Object.fromEntries(
    OPTION_LIST.map(([name, { fallback }]) => [name, fallback]),
  ) as Config['values'];
  let policy = NO_POLICY;
  const problems: Problem[] = [];
  for (const layer of [readLayer('environment', environment), ...layers]) {
    values = { ...values, ...layer.values };
    policy = narrow(policy, layer.values, values);
    problems.push(...layer.problems);
  }
  if (values.remoteBrowser && (filtersOrigins(policy) || policy.writes))
    problems.push(REMOTE_WITH_ORIGINS);
  if (values.remoteBrowser && values.contextOptions?.clientCertificates?.length)
    problems.push(REMOTE_WITH_CERTIFICATES);
  if (values.rememberLogins && !values.loginKey) problems.push(LOGINS_WITHOUT_KEY);
  if (values.stateDir && isInside(DEFAULT_WORKSPACE, values.stateDir))
    problems.push(STATE_IN_WORKSPACE);
  return { values, policy, problems };
}

/** The failure to report instead of starting a browser, if the configuration is invalid. */
export function configFailure({ problems }: Config): Failure | undefined {
  if (!problems.length) return undefined;
  return new Failure(
    problems[0] === REMOTE_WITH_ORIGINS ? 'POLICY_UNENFORCEABLE' : 'CONFIG_INVALID',
    own(problems.map(({ message }) => message.en_US).join('\n')),
  );
}

/** The options that are passed to the sandbox unchanged. */
const PASSED_ON = [
  'cliVersion',
  'stateDir',
  'executablePath',
  'baseUrl',
  'recordVideo',
  'idleTimeoutSec',
  'maxBrowsers',
  'npmRegistry',
  'browserDownloadHost',
  'proxy',
  'caCertificates',
  'contextOptions',
  'remoteBrowser',
  'rememberLogins',
] as const;

function viewUrlOf({ values: { liveViewUrl }, routePrefix = '' }: Config): string | undefined {
  const prefix = routePrefix.replace(/^\/|\/$/g, '');
  const lacksPrefix = prefix && !liveViewUrl?.endsWith(`/${prefix}`);
  return liveViewUrl && [liveViewUrl, ...(lacksPrefix ? [prefix] : []), VIEW_PATH].join('/');
}

export function settingsFor(config: Config, workspace: string): Settings {
  const { values, policy } = config;
  const passed = Object.fromEntries(PASSED_ON.map((name) => [name, values[name]])) as Pick<
    Config['values'],
    (typeof PASSED_ON)[number]
  >;
  return {
    ...passed,
    skillsDir: values.skillsDir ?? new Layout(workspace).defaultSkillsDir,
    isWorkspaceShared: config.isWorkspaceShared,
    viewUrl: viewUrlOf(config),
    loginKeyId: values.rememberLogins && values.loginKey && loginKeyIdOf(values.loginKey),
    policy,
    secrets: values.secrets ?? [],
  };
}
