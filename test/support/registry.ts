import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from './platform';
import { useSite } from './site';

/** An npm registry on loopback that serves the checkout's own copy of the CLI. `gate` can delay or refuse a request. */
export function useRegistry() {
  const tarballs = new Map<string, Buffer>();
  const manifest = (name: string) =>
    JSON.parse(readFileSync(join('node_modules', name, 'package.json'), 'utf8'));
  const state = {
    gate: undefined as
      undefined | ((path: string) => number | undefined | Promise<number | undefined>),
    downloads: 0,
  };
  const site = useSite({
    async '*'(_, response, url) {
      const path = decodeURIComponent(url.pathname.slice(1));
      const status = await state.gate?.(path);
      const name = path.replace(/\.tgz$/, '');
      if (status || !tarballs.has(name)) return void response.writeHead(status ?? 404).end('{}');
      if (path === '@playwright/cli.tgz') state.downloads += 1;
      if (path !== name) return void response.end(tarballs.get(name));
      const { version } = manifest(name);
      response.setHeader('content-type', 'application/json');
      return JSON.stringify({
        name,
        'dist-tags': { latest: version },
        versions: {
          [version]: { ...manifest(name), dist: { tarball: `${site.url}/${name}.tgz` } },
        },
      });
    },
  });
  beforeAll(() => {
    for (const name of ['@playwright/cli', 'playwright', 'playwright-core']) {
      const file = join(tempDir(), 'package.tgz');
      execFileSync('tar', [
        '-cf',
        file,
        '-I',
        'gzip -1',
        '-C',
        join('node_modules', name),
        '--transform=s,^\\.,package,',
        '.',
      ]);
      tarballs.set(name, readFileSync(file));
    }
  });
  return Object.assign(state, { site });
}
