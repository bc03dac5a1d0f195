/** The inspector's methods for actions. Each finds its element, and leaves the work to one module. */
import type { Acting } from '../protocol/acting';
import type { ElementId, Point } from '../protocol/reading';
import type { Actionability } from '../playwright/actionability';
import { Aimer, cornerOf, hoverSpotOf } from './aim';
import { labelOf, redraw } from './annotate';
import { arrangementOf } from './arrangement';
import { Covers } from './covers';
import { elementAtPoint, isDrawn } from './dom';
import { factsOfField } from './fields/kinds';
import { OptionLists } from './fields/option-lists';
import type { DocumentInspector } from './document-inspector';
import { pressOf } from './press';
import { clippedPane, describePane, scroll } from './scrolling';
import { secretHolders } from '../playwright/shadowing';
import {
  accepts,
  boxesFrom,
  commit,
  copy,
  focus,
  heldBy,
  paste,
  setValue,
  startWriting,
  stepperOf,
} from './fields/writing';

const GONE = { kind: 'gone' } as const;

function insetOf(element: Element): Point {
  const { paddingLeft, paddingTop } = getComputedStyle(element);
  return { x: parseFloat(paddingLeft), y: parseFloat(paddingTop) };
}

function clearClipboard(): void {
  const blank = (event: ClipboardEvent): void => {
    event.stopImmediatePropagation();
    event.preventDefault();
    event.clipboardData?.setData('text/plain', ' ');
  };
  addEventListener('copy', blank, { capture: true, once: true });
  document.execCommand('copy');
}

export function actingOn(page: DocumentInspector, checks: Actionability): Acting {
  const aimer = new Aimer(page, checks);
  const lists = new OptionLists(page, checks);
  const covers = new Covers();

  /** Undefined when the element is no longer on the page. */
  function use<Result>(given: ElementId, work: (element: Element) => Result): Result | undefined {
    const element =
      given.document === page.document ? page.refs.elementWithId(given.id) : undefined;
    return element?.isConnected ? work(element) : undefined;
  }

  return {
    aim: (request) => use(request, (element) => aimer.aim(element, request)) ?? GONE,
    endGuard: () => checks.endGuard(),
    guardedPressLands: () => checks.pressLands,
    elementAt(point) {
      const element = elementAtPoint(point);
      if (!element) return undefined;
      const corner = cornerOf(element);
      const position = { x: point.x - corner.x, y: point.y - corner.y };
      const inset = element.matches('iframe, frame') ? insetOf(element) : undefined;
      const inFrame = inset && { x: position.x - inset.x, y: position.y - inset.y };
      return { ...page.identify(element), position, inFrame };
    },
    frameHosts() {
      const hosts = page.mutations.roots.flatMap((root) => [
        ...root.querySelectorAll('iframe, frame'),
      ]);
      return hosts
        .filter(isDrawn)
        .map((host) => ({ ...page.identify(host), inset: insetOf(host), corner: cornerOf(host) }));
    },
    hoverSpots(query) {
      const spots = page
        .search()
        .concealed(query)
        .flatMap((element) => hoverSpotOf(element) ?? []);
      return [...new Set(spots)].map((spot) => page.identify(spot));
    },
    arrangement: (dragged) => arrangementOf(use(dragged, (element) => element)),

    factsOfField: (given) => use(given, (element) => factsOfField(element, page)),
    startWriting: (field) => use(field, (element) => startWriting(element, checks)) ?? GONE,
    accepts,
    setValue: (input) =>
      use(input, (element) => setValue(element as HTMLInputElement, input.value)),
    paste,
    copy,
    commit: (field) => use(field, commit) ?? false,
    focus: (element) => use(element, focus) ?? false,
    hideValue: (field) =>
      use(field, (element) => {
        for (const box of field.isSpread ? boxesFrom(element) : [element]) secretHolders.add(box);
      }),
    fieldContent: (field) => use(field, heldBy),
    textContent: (element) => use(element, ({ textContent }) => textContent ?? ''),
    stepper: (field) => use(field, stepperOf),

    noteOptions: () => lists.noteShown(),
    optionsOf: (field) => use(field, (element) => lists.optionsOf(element)) ?? [],
    selectOptions(select) {
      const element = use(select, (found) => found as HTMLSelectElement);
      return element ? lists.select(element, select.indexes) : GONE;
    },

    scroll: ({ within, direction }) =>
      scroll(within && use(within, (element) => element), direction, page),
    clippedPane() {
      const pane = clippedPane();
      return pane && describePane(pane, page);
    },
    labelsFor: ({ ids, isFullPage }) =>
      ids.flatMap((id) => {
        const element = page.refs.elementWithId(id);
        return (element && labelOf(element, page.refs.refOf(element), isFullPage)) ?? [];
      }),
    redraw,
    cover(secrets) {
      for (const { id, words } of secrets) {
        const element = id === undefined ? document.body : page.refs.elementWithId(id);
        if (element) covers.add(element, words);
      }
    },
    uncover: () => covers.removeAll(),

    pressOf: (touch) =>
      pressOf(
        touch,
        'element' in touch ? use(touch.element, (element) => element) : undefined,
        page,
      ),
    clearClipboard,
  };
}
