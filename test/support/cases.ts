import { existsSync, readFileSync } from 'node:fs';
import { useAgent } from './platform';
import { useSite } from './site';

/** An open browser, and a site that serves the pages in test/fixtures/cases. */
export function useCases(routes: Parameters<typeof useSite>[0] = {}, config?: () => object) {
  const site = useSite({
    ...routes,
    '*'(_, response, { pathname, searchParams }) {
      const isPdf = pathname.endsWith('.pdf');
      const file = `test/fixtures/cases${pathname}${isPdf ? '' : '.html'}`;
      if (!existsSync(file)) return void response.writeHead(404).end('missing');
      if (searchParams.has('csp')) response.setHeader('content-security-policy', 'sandbox');
      response.setHeader('content-type', isPdf ? 'application/pdf' : 'text/html; charset=utf-8');
      response.end(readFileSync(file));
    },
  });
  const t = useAgent(config);
  beforeAll(() => t.agent.ok('open'));
  return {
    site,
    t,
    ok: (words: string) => t.agent.ok(words),
    fails: (words: string) => t.agent.fails(words),
    value: (expression: string, target?: string) => t.agent.value(expression, target),
    visit: (name: string) => t.agent.ok(`goto '${site.url}/${name}'`),
    show: (html: string) => t.agent.ok(`goto ${site.page(html)}`),
  };
}

/** The lines of one section of a result, without their refs. */
export function linesOf(result: string, title: string) {
  const body = result.split(`### ${title}\n`)[1]?.split(/^### /m)[0] ?? '';
  return body
    .replace(/ \[(ref=\w+|active)\]/g, '')
    .trimEnd()
    .split('\n');
}
