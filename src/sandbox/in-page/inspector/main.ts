/**
 * The inspector's entry point. It runs in each frame's isolated world, and reads the page for the
 * daemon.
 */
import { Actionability } from '../playwright/actionability';
import { duringBuild, shadowDom } from '../playwright/shadowing';
import { awaitInjectedScript, TreeBuilder } from '../playwright/tree-builder';
import { INSPECTOR, type Inspector } from '../protocol/inspector';
import type { ElementFacts } from '../protocol/reading';
import { actingOn } from './acting';
import { writeScenes } from './approval/write-scene';
import { DocumentInspector } from './document-inspector';
import { actingOnRecords } from './records/acting';
import { fingerprintOf } from './fingerprint';
import { Refs } from './refs';
import { actingOnRows } from './rows/acting';
import { textTarget } from './text-target';

const MAX_IDENTIFIED = 9;

function createInspector(page: DocumentInspector, checks: Actionability): Inspector {
  const { refs } = page;
  const identify = (elements: Element[]): ElementFacts[] =>
    elements.slice(0, MAX_IDENTIFIED).map((each) => page.identify(each));
  const acting = actingOn(page, checks);
  function currentFingerprint(): string {
    // The page may have attached a shadow root since the last reading.
    page.watcherNotes.collect();
    return fingerprintOf(page.document, page.mutations);
  }
  return {
    ...acting,
    ...actingOnRows(page),
    ...actingOnRecords(page),
    ...writeScenes(page),
    isReady: true,
    read: (request) => page.read(request),
    fingerprint: currentFingerprint,
    fieldIfUnchanged({ ref, fingerprint }) {
      const target = refs.elementOf(ref);
      if (!target || currentFingerprint() !== fingerprint) return undefined;
      const element = page.identify(target);
      const facts = acting.factsOfField(element);
      if (!facts) return undefined;
      const hasBegunEdit = acting.beginEditInView({ ...facts.root, fingerprint });
      return { element, facts, hasBegunEdit, codeName: page.codeNameOf(ref) };
    },
    announcements: () => ({ document: page.document, announcements: page.announcements.list() }),
    find: (selector) => identify(page.builder.find(selector)),
    textTarget({ id, words }) {
      const element = refs.elementWithId(id);
      return element && textTarget(element, words, refs);
    },
    codeNameOf: (ref) => page.codeNameOf(ref),
  };
}

if (!Object.hasOwn(globalThis, INSPECTOR)) {
  Object.assign(globalThis, { [INSPECTOR]: { isReady: false } });
  shadowDom();
  awaitInjectedScript((injected) => {
    const refs = new Refs();
    const builder = new TreeBuilder(injected, refs, duringBuild);
    refs.prefix = builder.refPrefix;
    Object.assign(globalThis, {
      [INSPECTOR]: createInspector(
        new DocumentInspector(builder, refs),
        new Actionability(injected),
      ),
    });
  });
}
