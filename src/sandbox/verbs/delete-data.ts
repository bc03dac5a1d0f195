import { existsSync } from 'node:fs';
import { own, text } from '../../shared/text/text';
import { summarized } from '../command/outcome';
import { closeBrowser } from '../lifecycle/end-browser';
import { forgetBrowser } from '../session/open-marks';
import { Vault } from '../session/vault';
import { remove } from '../system/files';
import { defineVerb } from './define';

export const deleteData = defineVerb({
  name: 'delete-data',
  needsTab: false,
  endsBrowsers: 'own',
  // A profile outlives the record of which agents have used it.
  subAgents: 'never',

  async launch(invocation) {
    const { request, session } = invocation;
    const name = request.session;
    const hadProfile = existsSync(session.file('profile'));
    const wasOpen = session.launch !== undefined;
    await closeBrowser(invocation, session);
    remove(session.file('profile'));
    forgetBrowser(invocation.deployment, session);

    const vault = name === 'default' ? Vault.ofCaller(invocation.deployment) : undefined;
    const sites = vault?.sites ?? [];
    await vault?.change((content) => (content.items = {}));

    const fields = { session: name, deleted: hadProfile || wasOpen || sites.length > 0 };
    if (sites.length)
      return {
        ...summarized(own(`Forgot the remembered login for ${sites.join(', ')}.`), fields),
        logins: [{ step: 'forget', sites }],
      };
    if (hadProfile) return summarized(text`Deleted user data for browser '${name}'.`, fields);
    return summarized(wasOpen ? text`` : text`No user data found for browser '${name}'.`, fields);
  },
});
