import { linkUrlOf } from '../../shared/protocol/live-view';
import type { Settings } from '../../shared/protocol/settings';
import { Failure } from '../../shared/text/errors';
import { own, text } from '../../shared/text/text';
import { done, resultSection } from '../command/outcome';
import { createLink } from '../session/links';
import { deadlineMs } from '../system/deadlines';
import { defineVerb } from './define';

export function requireViewUrl({ viewUrl }: Settings): string {
  if (viewUrl) return viewUrl;
  throw new Failure(
    'LIVE_VIEW_OFF',
    text`There is no live view here, since the option liveViewUrl is not set.`,
  );
}

export const view = defineVerb({
  name: 'view',
  help: { args: '', summary: 'print a link at which the user can watch the browser and take over' },
  needsTab: false,
  runsBesidePerson: true,

  async run({ browser, settings }) {
    const viewUrl = requireViewUrl(settings);
    const link = createLink(browser.session, browser.name);
    const minutes = Math.round(deadlineMs('VIEW_LINK') / 60_000);
    return {
      ...done(resultSection(own(linkUrlOf(viewUrl, link)))),
      notes: [
        text`Give this link to the user, and to nobody else. It works for ${minutes} minutes. After \`close\` it shows only your steps.`,
      ],
      link,
    };
  },
});
