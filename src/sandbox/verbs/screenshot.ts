import { AgentError } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { switchFlag } from '../command/declaration';
import { defineVerb } from './define';
import type { TabCall } from '../actions/call';
import { withSecretsCovered } from '../actions/pictures/covers';
import { takePicture } from '../actions/pictures/picture';

const FLAGS = {
  annotate: switchFlag("draw each visible control's ref on the picture"),
  show: switchFlag('also show the viewport to you, so that you can read points off it'),
};

type ScreenshotCall = TabCall<typeof FLAGS>;

function checkFlags({ request: { args, flags, stockFlags } }: ScreenshotCall): void {
  if (flags.annotate && (args.length || stockFlags.hires))
    throw new AgentError(
      text`--annotate takes no target and no --hires. Run: playwright-cli screenshot --annotate`,
    );
  if (!flags.show) return;
  if (args.length || stockFlags['full-page'] || stockFlags.hires)
    throw new AgentError(
      text`--show takes the viewport as it is. Scroll to what you need, and run: playwright-cli screenshot --show`,
    );
}

export const screenshot = defineVerb({
  name: 'screenshot',
  needsTab: true,
  kind: 'read',
  showsPage: true,
  flags: FLAGS,

  run(call) {
    checkFlags(call);
    return withSecretsCovered(call, () => takePicture(call));
  },
});
