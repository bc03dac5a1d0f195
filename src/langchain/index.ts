export type { Sandbox } from '../bootstrap/sandbox';
export { localSandbox, type LocalSandboxOptions } from '../local/local-sandbox';
export { sandboxShellTool } from '../local/shell-tool';
export type {
  AuditEvent,
  BootstrapEvent,
  CommandEvent,
  LoginEvent,
  PersonEvent,
} from '../middleware/types';
export { playwrightCliMiddleware, type PlaywrightCliMiddlewareOptions } from './middleware';
