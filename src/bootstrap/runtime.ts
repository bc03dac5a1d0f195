import { readdirSync, readFileSync, statSync } from 'node:fs';
import { digest } from '../shared/secrets/digest';
import { packagePath } from '../package/files';
import type { Files } from './workspace';

function filesIn(folder: string): Files {
  const names = readdirSync(packagePath(folder), { recursive: true, encoding: 'utf8' }).sort();
  return names
    .filter((name) => statSync(packagePath(`${folder}/${name}`)).isFile())
    .map((name) => [name, readFileSync(packagePath(`${folder}/${name}`))]);
}

/** The files that this release puts in a sandbox. `id` is a hash of their names and content. */
export interface Runtime {
  id: string;
  files: Files;
  skill: Files;
}

export function loadRuntime(): Runtime {
  const skill = filesIn('assets/skill');
  const files = [
    ...filesIn('dist/sandbox'),
    ...skill.map(([name, content]): Files[number] => [`skill/${name}`, content]),
  ];
  return {
    id: digest(files.map(([name, content]) => name + digest(content)).join()),
    files,
    skill,
  };
}
