// npm run bench [-- <section>...]. docs/performance.md explains the method.
import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import * as againstPeers from './against-peers.mjs';
import * as alone from './alone.mjs';
import * as componentLibrary from './component-library.mjs';
import { root, site, us } from './contest.mjs';
import * as workbook from './files/workbook.mjs';
import * as jobs from './jobs.mjs';
import * as liveView from './live-view.mjs';

const SECTIONS = {
  ...againstPeers.SECTIONS,
  ...componentLibrary.SECTIONS,
  ...liveView.SECTIONS,
  ...alone.SECTIONS,
  ...workbook.SECTIONS,
  ...jobs.SECTIONS,
};

const asked = process.argv.slice(2);
console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}, ${us.browser}`);
try {
  for (const name of asked.length ? asked : Object.keys(SECTIONS)) await SECTIONS[name]();
} finally {
  site.close();
  await sleep(1000);
  rmSync(root, { recursive: true, force: true });
}
