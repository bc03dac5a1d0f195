import { capabilities, CAPABILITY_CHOICES } from './guard-values';
import { LINES, localized, option, SWITCH } from './option';
import { originRules, writeList } from './origin-rules';
import { boolean, phrases } from './values';

/** The options that restrict an agent. A later layer can only tighten them. */
export const POLICY_OPTIONS = {
  allowedOrigins: option({
    read: originRules('allow'),
    field: LINES,
    example: 'example.com, *.example.com, localhost:3000',
    title: localized('Allowed sites', '允许的站点'),
    description: localized(
      'When set, the browser reaches only these.',
      '设置后，浏览器只能访问这些站点。',
    ),
  }),
  allowedResourceOrigins: option({
    read: originRules('allow'),
    field: LINES,
    example: 'cdn.example.net',
    title: localized('Allowed resource sites', '允许的资源站点'),
    description: localized(
      'Allowed pages may load from these, but the agent may not visit them.',
      '允许的页面可从这些站点加载资源，但智能体不能访问它们。',
    ),
  }),
  blockedOrigins: option({
    read: originRules('block'),
    field: LINES,
    example: 'admin.example.com',
    title: localized('Blocked sites', '禁止的站点'),
    description: localized(
      'Never reached, even when also allowed.',
      '始终禁止访问，即使同时被允许。',
    ),
  }),
  blockPrivateNetworks: option({
    read: boolean,
    field: SWITCH,
    example: 'true',
    fallback: false,
    title: localized('Block private networks', '禁止私有网络'),
    description: localized(
      'Blocks hosts that resolve to a loopback, private or link-local address.',
      '禁止解析到回环、私有或链路本地地址的主机。',
    ),
  }),
  deniedCapabilities: option({
    read: capabilities,
    example: 'run-code, eval',
    field: {
      type: 'array',
      // The console draws a multi-select only from an `enum` at this level.
      enum: CAPABILITY_CHOICES,
      items: { type: 'string', enum: CAPABILITY_CHOICES },
    },
    title: localized('Denied capabilities', '禁用的能力'),
    description: localized(
      'Commands to refuse. An origin policy, a guard on writes or secrets add run-code and attach, and approvals of controls or sites add eval too, unless the list has none.',
      '要拒绝的命令。设置了站点策略、写入限制或密钥时还会拒绝 run-code 和 attach，启用控件或站点审批时还包括 eval；列表中含有 none 时除外。',
    ),
  }),
  confirmWrites: option({
    read: writeList,
    field: LINES,
    example: 'erp.example.com, !erp.example.com/api/search',
    title: localized('Sites whose writes need approval', '写入须审批的站点'),
    description: localized(
      'A request that writes to these is sent only after the user has seen it and said yes. Start an exception with !.',
      '向这些站点写入的请求，须经用户查看并同意后才会发出。例外项以 ! 开头。',
    ),
  }),
  blockedWrites: option({
    read: writeList,
    field: LINES,
    example: 'crm.example.com, !crm.example.com/login',
    title: localized('Read-only sites', '只读站点'),
    description: localized(
      'No request that writes reaches these. Start an exception with !.',
      '任何写入请求都不会到达这些站点。例外项以 ! 开头。',
    ),
  }),
  confirmControls: option({
    read: phrases,
    field: LINES,
    example: 'pay, delete, place order',
    title: localized('Controls that need approval', '需要审批的控件'),
    description: localized(
      'A control whose name has one of these words is pressed only after the user says yes.',
      '名称含有这些词的控件，须经用户同意后才会按下。',
    ),
  }),
  confirmOrigins: option({
    read: originRules('block'),
    field: LINES,
    example: 'bank.example.com',
    title: localized('Sites that need approval', '需要审批的站点'),
    description: localized(
      'On these sites, every action that can change something needs a yes.',
      '在这些站点上，任何可能产生更改的操作都须经用户同意。',
    ),
  }),
};
