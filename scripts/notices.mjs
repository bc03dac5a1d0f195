// The licences of the packages that the build copies into dist/.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8'),
  );
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  const credit = `Its package has no licence file. Its author is ${author?.name ?? author}.`;
  return [`${name} ${version} (${license})`, ...(texts.length ? texts : [credit])].join('\n\n');
}

/** `inputs` are the paths of the bundled files. */
export function noticesFor(inputs) {
  const folders = inputs.flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const notices = [...new Set(folders)].sort().map(noticeOf);
  return `${['These packages are bundled in this one.', ...notices].join(`\n\n${'-'.repeat(72)}\n\n`)}\n`;
}
