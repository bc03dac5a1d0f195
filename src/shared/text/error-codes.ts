/** Every stable error code, with its default remedy. docs/operating.md lists the same codes. */
export const REMEDIES = {
  CONFIG_INVALID: 'An admin must correct this option of the Playwright CLI plugin.',
  SANDBOX_UNAVAILABLE:
    'An admin must enable the sandbox for this agent and check that it runs commands.',
  SANDBOX_NOT_PERSISTENT:
    'An admin must pick a sandbox that keeps background processes. If the sandbox was only restarted, run the command again.',
  NODE_MISSING: 'An admin must add Node.js 20 or later to the sandbox image.',
  NPM_MISSING: 'An admin must add npm to the sandbox image.',
  REGISTRY_UNREACHABLE:
    'An admin must set `npmRegistry` or `proxy` to one that the sandbox can reach, and `caCertificates` for a private authority.',
  REGISTRY_REFUSED: 'An admin must give the sandbox access to @playwright/cli in this registry.',
  VERSION_UNKNOWN: 'An admin must set `cliVersion` to a published version, such as 0.1.22.',
  INSTALL_FAILED:
    'An admin can run `agentxin-playwright doctor` in the sandbox image to find the cause.',
  BROWSER_NOT_FOUND:
    'An admin must correct `executablePath`, or clear it so that a Chromium is found.',
  DOWNLOAD_BLOCKED:
    'An admin must set `browserDownloadHost` to a mirror that the sandbox can reach, and `caCertificates` for a private authority.',
  LIBRARIES_MISSING:
    'An admin must run `agentxin-playwright prebake` as root in the sandbox image.',
  DISK_READ_ONLY: 'An admin must make this path writable for the sandbox user.',
  DISK_FULL: 'Free about 1 GB in the workspace, then run the command again.',
  LAUNCH_FAILED: 'Correct what the cause names, or run `playwright-cli doctor`.',
  FFMPEG_MISSING: 'Take screenshots instead, or ask an admin to add ffmpeg to the sandbox.',
  FAST_PATH_REQUIRED: 'An admin must set `cliVersion` to 0.1.22.',
  POLICY_UNENFORCEABLE:
    'An admin must filter origins in the browser pool and clear the origin options, or clear `remoteBrowser`.',
  POLICY_DENIED: 'Do the task without it, or tell the user that an admin must allow it.',
  ORIGIN_BLOCKED: 'Stay on the allowed sites, or tell the user that an admin must allow this one.',
  WRITE_BLOCKED: 'Do not try another way. Tell the user that the site is read-only for you.',
  WRITE_FAILED:
    'Do not report it as done. See what the page says, and check that nothing was saved before you try again.',
  FORM_INVALID: 'Correct these fields, then send the form again.',
  SECRET_REFUSED: 'Run `playwright-cli status` to see the secrets and their sites.',
  CERTIFICATE_UNTRUSTED:
    'If a company authority signed it, an admin must add that authority to `caCertificates`. Otherwise the site must mend its certificate.',
  CLIENT_CERTIFICATE_NEEDED:
    'An admin must add a certificate that this site accepts to `clientCertificates` in `contextOptions`.',
  PROXY_REFUSED: 'An admin must put the right user name and password in `proxy`.',
  REGISTRY_BUSY:
    'Wait a minute and run the command again, or ask an admin to set `npmRegistry` to a mirror.',
  REMOTE_UNREACHABLE: 'An admin must check the `remoteBrowser` endpoint.',
  REMOTE_REFUSED: 'An admin must correct the `remoteBrowser` headers.',
  REMOTE_BUSY:
    'Wait a minute and run the command again. If that goes on, an admin must enlarge the pool.',
  TOO_MANY_TABS: 'Close one with `playwright-cli tab-close --tab=<id>`, or reuse one with `goto`.',
  TOO_MANY_BROWSERS:
    'Run the command again in a moment, or free one of yours with `playwright-cli close`.',
  PAGE_FROZEN: 'Run `playwright-cli reload` to replace the page.',
  PAGE_RELOADED: 'Check the page below, enter again what was lost, and then repeat the command.',
  WOULD_RESEND:
    'To see the page without that, run `playwright-cli goto <url>`. Only if sending it twice is right, add --resend.',
  CANCELLED: 'Do not run it again unless the user asks.',
  SHARE_FAILED: 'Tell the user that they have not got the file, and where it is.',
  INTERNAL_ERROR:
    "Run `playwright-cli snapshot` to see whether the command took effect. The host's log has this error for an admin.",
  LOGIN_LOST: 'Run `playwright-cli open <url>`, and log in again.',
  INCOMPLETE: 'Do not take these rows for the whole list. Run the command that the error names.',
  DEADLINE:
    'Run `playwright-cli snapshot` to see where the page stands, or `playwright-cli reset` if that fails too.',
  BROWSER_LOST:
    'Run `playwright-cli snapshot` to restore the browser and see whether the command took effect.',
  BROWSER_WEDGED: 'Run `playwright-cli reset`; it keeps the login.',
  APPROVAL_NEEDED: 'To ask the user, run this as a call of its own: playwright-cli confirm',
  NOT_APPROVED: 'Do not do it another way. Tell the user what is left undone.',
  PERSON_IN_CONTROL:
    'Wait until the user says that they are done. Control also returns after five idle minutes.',
  LIVE_VIEW_OFF: 'An admin must set `liveViewUrl` to the address at which people reach this host.',
  COMMAND_REFUSED: 'Work headless: `playwright-cli open <url>`, then `snapshot` or `screenshot`.',
  COMMAND_TOO_LARGE:
    'Write the script to a file with a file tool, then run `playwright-cli exec -- bash <file>`.',
} as const;

export type ErrorCode = keyof typeof REMEDIES;

/** Failures that only an admin can fix. They are also written to the host's log. */
export const ADMIN_CODES: ErrorCode[] = [
  'SANDBOX_NOT_PERSISTENT',
  'LIBRARIES_MISSING',
  'LAUNCH_FAILED',
  'DISK_FULL',
  'DISK_READ_ONLY',
  'REMOTE_REFUSED',
  'REMOTE_UNREACHABLE',
  'REMOTE_BUSY',
  'FAST_PATH_REQUIRED',
  'TOO_MANY_BROWSERS',
];
