/** The reader. It runs in each frame's isolated world, and tells the daemon what a person sees there. */
import { READER, type Found, type Reader } from '../model/protocol';
import { awaitInjectedScript, TreeBuilder } from '../stock/tree-builder';
import { Actionability } from '../stock/actionability';
import { actingOn } from './acting';
import { fieldOf } from './field-kinds';
import { PageReader } from './page-reader';
import { Refs } from './refs';
import { duringBuild, shadowDom } from './shadowing';
import { textTarget } from './text-target';

const MAX_IDENTIFIED = 9;

function offer(page: PageReader, checks: Actionability): Reader {
  const { refs } = page;
  const identify = (elements: Element[]): Found[] =>
    elements.slice(0, MAX_IDENTIFIED).map((each) => page.identify(each));
  return {
    ...actingOn(page, checks),
    isReady: true,
    read: (request) => page.read(request),
    announcements: () => ({ document: page.document, announcements: page.announcements.list() }),
    identify,
    find: (selector) => identify(page.builder.find(selector)),
    findOnly(selector) {
      const [only, ...others] = page.builder.find(selector);
      if (!only || others.length) return undefined;
      const field = only.matches('input, select, textarea') ? fieldOf(only, page) : undefined;
      return { element: page.identify(only), field };
    },
    textTarget({ id, words }) {
      const element = refs.elementWithId(id);
      return element && textTarget(element, words, refs);
    },
    codeNameOf: (ref) => page.codeNameOf(ref),
  };
}

if (!Object.hasOwn(globalThis, READER)) {
  Object.assign(globalThis, { [READER]: { isReady: false } });
  shadowDom();
  awaitInjectedScript((injected) => {
    const refs = new Refs();
    const builder = new TreeBuilder(injected, refs, duringBuild);
    refs.prefix = builder.refPrefix;
    Object.assign(globalThis, {
      [READER]: offer(new PageReader(builder, refs), new Actionability(injected)),
    });
  });
}
