import { Failure } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { defineVerb } from './define';

export const videoStart = defineVerb({
  name: 'video-start',
  needsTab: false,
  argsAre: 'files',
  recordsUntil: 'video-stop',

  async run({ browser, deployment, stock, request }) {
    // Without ffmpeg, stock would fail here, yet claim at `video-stop` to have saved a file.
    const recordsRemotely = deployment.install.protocol === 'playwright';
    if (!browser.hasFfmpeg() && !recordsRemotely)
      throw new Failure('FFMPEG_MISSING', text`Video needs ffmpeg, and the sandbox has none.`);
    return stock.run(request);
  },
});
