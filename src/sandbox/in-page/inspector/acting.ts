/** The inspector's methods for actions. Each resolves its element and delegates to one module. */
import { focusedElement } from '../perception/flat-tree';
import { boxOf, elementAtPoint, containsMiddleOf } from '../perception/geometry';
import { isDrawn } from '../perception/visibility';
import type { Actionability } from '../playwright/actionability';
import type { Acting } from '../protocol/acting';
import type { Point } from '../protocol/reading';
import { Aimer, cornerOf, hoverSpotOf } from './aim';
import { labelOf, redraw } from './annotate';
import { pressOf, takesTyping } from './approval/press';
import { pageScene, sceneOf } from './approval/scene';
import { arrangementOf, listAxisOf } from './arrangement';
import { Covers } from './covers';
import type { DocumentInspector } from './document-inspector';
import { actingOnFields } from './fields/acting';
import { refTo } from './fields/facts';
import { blur } from './fields/focus';
import { focusedOf, openPickerOf, pickerOf } from './for-person';
import { clippedPane, describePane, scroll } from './scrolling';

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

  const covers = new Covers();

  const use = page.use.bind(page);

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
    arrangement: (dragged) =>
      arrangementOf(
        use(dragged, (element) => element),
        page.refs,
      ),
    liesOver: ([one, other]) =>
      use(one, (source) =>
        use(other, (target) => source !== target && containsMiddleOf(boxOf(target), boxOf(source))),
      ),
    listAxis: ([one, other]) =>
      use(one, (source) => use(other, (target) => listAxisOf(source, target))),

    ...actingOnFields(page, checks),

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

    focused: () => focusedOf(page),
    pickerOf: (given) => use(given, (element) => pickerOf(element, page, given.search)),
    openPicker: () => openPickerOf(page),

    pressOf: (touch) =>
      pressOf(
        touch,
        'element' in touch ? use(touch.element, (element) => element) : undefined,
        page,
      ),
    sceneOf: (control) =>
      sceneOf((control && use(control, (element) => element)) ?? document.body, page),
    pageScene,
    leaveField() {
      const focused = focusedElement();
      if (!focused || !takesTyping(focused)) return undefined;
      blur();
      return refTo(focused, page);
    },
    clearClipboard,
  };
}
