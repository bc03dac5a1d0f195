import { certificates } from './certificates';
import { contextOptions } from './context-options';
import { passphrase, remoteBrowser, secrets } from './guard-values';
import {
  HIDDEN,
  LINE,
  LINES,
  NUMBER,
  httpUrl,
  localized,
  option,
  type Option,
  SWITCH,
} from './option';
import { originRules } from './origin-rules';
import { POLICY_OPTIONS } from './policy-options';
import type { PlaywrightCliOptions } from './public-options';
import { absolutePath, boolean, hostAddress, integer, version } from './values';

/**
 * The single definition of the options, from which the schema, the forms and the docs' table are
 * derived.
 */
const OPTIONS = {
  cliVersion: option({
    read: version,
    field: LINE,
    example: '0.1.22',
    fallback: 'latest',
    variable: 'PLAYWRIGHT_CLI_VERSION',
    title: localized('CLI version', 'CLI 版本'),
    description: localized(
      'The version or npm tag of @playwright/cli to install.',
      '要安装的 @playwright/cli 版本或 npm 标签。',
    ),
  }),
  skillsDir: option({
    read: absolutePath,
    field: LINE,
    example: '/workspace/skills/browser',
    variable: 'PLAYWRIGHT_SKILLS_DIR',
    title: localized('Skill directory', '技能目录'),
    description: localized(
      'Where the skill is written; by default /workspace/.agentxin/skills/playwright-cli.',
      '技能文件的写入位置，默认为 /workspace/.agentxin/skills/playwright-cli。',
    ),
  }),
  stateDir: option({
    read: absolutePath,
    field: LINE,
    example: '/var/lib/agentxin-playwright',
    title: localized('State directory', '状态目录'),
    description: localized(
      'Where secrets, logins and profiles are kept, outside the workspace; by default below ~/.local/state.',
      '保存密钥、登录状态和浏览器配置的位置，须在工作区之外；默认在 ~/.local/state 下。',
    ),
  }),
  executablePath: option({
    read: absolutePath,
    field: LINE,
    example: '/usr/bin/chromium',
    title: localized('Chromium path', 'Chromium 路径'),
    description: localized(
      'The Chromium to launch; by default one is found or installed.',
      '要启动的 Chromium；默认自动查找或安装。',
    ),
  }),
  baseUrl: option({
    read: httpUrl,
    field: LINE,
    example: 'https://shop.example.com',
    title: localized('Base URL', '基础 URL'),
    description: localized('Resolves paths such as /orders.', '用于解析 /orders 这样的路径。'),
  }),
  maxOutputChars: option({
    read: integer(500, 10_000_000),
    field: NUMBER,
    example: '20000',
    fallback: 20_000,
    title: localized('Longest result', '结果长度上限'),
    description: localized(
      'A longer tool result is cut, and saved whole to a file.',
      '超出的工具结果会被截断，完整内容保存到文件。',
    ),
  }),
  recordVideo: option({
    read: boolean,
    field: SWITCH,
    example: 'true',
    fallback: false,
    title: localized('Record video', '录制视频'),
    description: localized('Records every tab. Needs ffmpeg.', '录制每个标签页，需要 ffmpeg。'),
  }),
  ...POLICY_OPTIONS,
  liveViewUrl: option({
    read: hostAddress,
    field: LINE,
    example: 'https://agents.example.com',
    title: localized('Live view address', '实时画面地址'),
    description: localized(
      'The address at which people reach this host. When set, they can watch the browser and take over.',
      '用户访问本主机所用的地址。设置后，用户可以观看浏览器并接管操作。',
    ),
  }),
  secrets: option({
    read: secrets,
    pluginOnly: true,
    example: '[{"name": "shop", "value": "correct horse", "origins": "shop.example.com"}]',
    field: {
      type: 'array',
      items: {
        type: 'object',
        properties: {
          name: { ...LINE, title: localized('Name', '名称') },
          value: { ...HIDDEN, title: localized('Value', '值') },
          origins: { ...LINE, title: localized('Sites', '站点') },
        },
      },
    },
    title: localized('Secrets', '密钥'),
    description: localized(
      'Values that the agent types by name, on the given sites only. Plugin level only.',
      '智能体按名称输入的值，仅限指定站点。只能在插件级别设置。',
    ),
  }),
  idleTimeoutSec: option({
    read: integer(1, 604_800),
    field: NUMBER,
    example: '900',
    fallback: 900,
    title: localized('Idle timeout (seconds)', '空闲超时（秒）'),
    description: localized(
      'An idle browser hibernates after this many seconds.',
      '浏览器空闲超过此秒数后休眠。',
    ),
  }),
  maxBrowsers: option({
    read: integer(1, 256),
    field: NUMBER,
    example: '8',
    fallback: 8,
    title: localized('Most browsers', '浏览器数量上限'),
    description: localized(
      'How many browsers may run at once in a sandbox.',
      '一个沙箱中可同时运行的浏览器数量。',
    ),
  }),
  npmRegistry: option({
    read: httpUrl,
    field: LINE,
    example: 'https://npm.example.com',
    title: localized('npm registry', 'npm 仓库'),
    description: localized(
      'Where @playwright/cli is installed from.',
      '安装 @playwright/cli 所用的仓库。',
    ),
  }),
  browserDownloadHost: option({
    read: httpUrl,
    field: LINE,
    example: 'https://mirror.example.com/playwright',
    title: localized('Browser mirror', '浏览器下载镜像'),
    description: localized('Where Chromium is downloaded from.', '下载 Chromium 所用的镜像。'),
  }),
  proxy: option({
    read: httpUrl,
    field: HIDDEN,
    example: 'http://proxy.example.com:3128',
    title: localized('Proxy', '代理'),
    description: localized(
      'Used by npm, the download and the browser.',
      '供 npm、浏览器下载和浏览器使用。',
    ),
  }),
  caCertificates: option({
    read: certificates,
    field: LINES,
    example: '-----BEGIN CERTIFICATE----- … -----END CERTIFICATE-----',
    title: localized('Certificate authorities', '证书颁发机构'),
    description: localized(
      'PEM text of more authorities for npm, the download and the browser to trust.',
      '供 npm、浏览器下载和浏览器额外信任的证书颁发机构（PEM 文本）。',
    ),
  }),
  contextOptions: option({
    read: contextOptions,
    field: HIDDEN,
    pluginOnly: true,
    example: '{"locale": "de-DE", "timezoneId": "Europe/Berlin"}',
    title: localized('Context options', '浏览器上下文选项'),
    description: localized(
      "Playwright's context options, such as the locale or a client certificate. Plugin level only.",
      'Playwright 的上下文选项，如语言区域或客户端证书。只能在插件级别设置。',
    ),
  }),
  rememberLogins: option({
    read: originRules('block'),
    field: LINES,
    pluginOnly: true,
    example: 'erp.example.com, sso.example.com',
    title: localized('Sites whose logins are remembered', '记住登录状态的站点'),
    description: localized(
      "A user's login on these carries over to their later conversations. It needs loginKey. Plugin level only.",
      '用户在这些站点的登录状态会延续到其之后的对话。需要同时设置 loginKey。只能在插件级别设置。',
    ),
  }),
  loginKey: option({
    read: passphrase,
    field: HIDDEN,
    pluginOnly: true,
    example: 'a long phrase that nobody could guess',
    title: localized('Key for remembered logins', '登录状态的密钥'),
    description: localized(
      'Remembered logins are sealed with it. After a change, everyone signs in again. Plugin level only.',
      '用于加密记住的登录状态。更改后所有人都需重新登录。只能在插件级别设置。',
    ),
  }),
  remoteBrowser: option({
    read: remoteBrowser,
    example: '{"endpoint": "wss://pool.example.com/", "headers": "Authorization: Bearer abc123"}',
    pluginOnly: true,
    field: {
      type: 'object',
      properties: {
        endpoint: { ...LINE, title: localized('Endpoint', '地址') },
        protocol: {
          type: 'string',
          enum: ['playwright', 'cdp'],
          title: localized('Protocol', '协议'),
        },
        headers: { ...HIDDEN, title: localized('Headers', '请求头') },
      },
    },
    title: localized('Remote browser', '远程浏览器'),
    description: localized(
      'A Playwright server or CDP endpoint that runs the browsers. Plugin level only.',
      '运行浏览器的 Playwright 服务或 CDP 地址。只能在插件级别设置。',
    ),
  }),
} satisfies Record<keyof PlaywrightCliOptions, unknown>;

type OptionName = keyof typeof OPTIONS;
export type OptionValues = { [Name in OptionName]?: ReturnType<(typeof OPTIONS)[Name]['read']> };
export const OPTION_LIST = Object.entries(OPTIONS) as [OptionName, Option<unknown>][];

export function formSchema(level: 'plugin' | 'middleware'): {
  type: 'object';
  properties: Record<string, object>;
} {
  const fields = OPTION_LIST.filter(([, { pluginOnly }]) => level === 'plugin' || !pluginOnly).map(
    ([name, { field, title, description, fallback }]) => {
      const suffix = fallback
        ? localized(` Default: ${String(fallback)}.`, `默认：${String(fallback)}。`)
        : localized('', '');
      return [
        name,
        {
          ...field,
          title,
          description: localized(
            description.en_US + suffix.en_US,
            description.zh_Hans + suffix.zh_Hans,
          ),
        },
      ];
    },
  );
  return { type: 'object', properties: Object.fromEntries(fields) };
}
