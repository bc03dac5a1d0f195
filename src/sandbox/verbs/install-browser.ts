import { AgentError, Failure } from '../../shared/text/errors';
import { Layout } from '../../shared/protocol/layout';
import { block, text } from '../../shared/text/text';
import { summarized } from '../command/outcome';
import { flagWords } from '../command/request';
import { downloadBrowser } from '../stock/launch/installer';
import { defineVerb } from './define';

export const installBrowser = defineVerb({
  name: 'install-browser',
  needsTab: false,

  async launch({ request, deployment }) {
    const { workspace, install } = deployment;
    const args = [...request.args, ...flagWords(request.stockFlags)];
    const browsersDir = new Layout(workspace).browsers;
    const download = await downloadBrowser(install.cliDir, args, {
      place: deployment,
      browsersDir,
    });
    if (download.exitCode === 0)
      return summarized(block(download.output.trimEnd()), { installed: true });
    if (!download.reachedDownload) throw new AgentError(download.cause);
    throw new Failure(
      'DOWNLOAD_BLOCKED',
      text`The download failed: ${download.cause}`,
      text`Run \`playwright-cli open\` to use the Chromium that is ready.`,
    );
  },
});
