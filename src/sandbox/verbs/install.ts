import { own, text } from '../../shared/text/text';
import { summarized } from '../command/outcome';
import { defineVerb } from './define';

/** Stock's `install` would edit the user's .gitignore and download a second browser. */
export const install = defineVerb({
  name: 'install',
  needsTab: false,

  async launch({ deployment: { settings } }) {
    return summarized(
      text`Nothing to install: the browser is ready, and the skill is in ${own(settings.skillsDir)}. Run: playwright-cli open <url>`,
      { installed: true },
    );
  },
});
