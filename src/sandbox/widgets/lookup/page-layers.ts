/** Finds the dialog that a click has opened, even if it has no dialog role. */

import { NATIVE } from '../../in-page/inspector/fields/controls';
import type { PageTools } from '../../in-page/inspector/fields/widget';
import { childElementsOf, isWithin, selfAndDescendants } from '../../in-page/perception/flat-tree';
import { boxOf, isInViewport } from '../../in-page/perception/geometry';
import { textNodesIn } from '../../in-page/perception/seen-text';
import type { Layer } from './protocol';

const MIN_WIDTH_PX = 120;
const MIN_HEIGHT_PX = 40;
const MIN_SHARE_OF_VIEWPORT = 0.9;
const MIN_NUMBERS = 12;
const DIALOG = 'dialog, [role=dialog], [role=alertdialog]';
/** Not searched: they never contain a dialog, and a virtual list positions its rows like one. */
const NO_LAYER = 'svg, select, [role=row], [role=option]';

let layersBefore: Set<Element> | undefined;

export function isShown(element: Element): boolean {
  const isVisible = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  return isVisible && isInViewport(boxOf(element));
}

function floats(element: Element): boolean {
  const isDialog = element.matches(DIALOG);
  if (!isDialog && !/absolute|fixed/.test(getComputedStyle(element).position)) return false;
  const { width, height } = boxOf(element);
  const isWideEnough = isDialog || width >= MIN_WIDTH_PX;
  return isWideEnough && height >= MIN_HEIGHT_PX && isShown(element);
}

function layersIn(element: Element): Element[] {
  const isLaidOut = element.checkVisibility() || getComputedStyle(element).display === 'contents';
  if (!isLaidOut || element.matches(NO_LAYER)) return [];
  const inner = [...childElementsOf(element)].flatMap(layersIn);
  return floats(element) ? [element, ...inner] : inner;
}

export function noteLayers(): void {
  layersBefore = new Set(layersIn(document.body));
}

function blocksPage(layer: Element): boolean {
  const { width, height } = boxOf(layer);
  const fillsViewport =
    width >= MIN_SHARE_OF_VIEWPORT * innerWidth && height >= MIN_SHARE_OF_VIEWPORT * innerHeight;
  return fillsViewport || layer.matches(':modal, [aria-modal=true]');
}

function isNumeric(layer: Element): boolean {
  const texts = textNodesIn(layer);
  const numbers = texts.filter(({ data }) => /^\s*\d\d?\s*$/.test(data));
  return numbers.length >= MIN_NUMBERS && numbers.length > 0.6 * texts.length;
}

function contentOf(layer: Element): Layer['contains'] {
  const parts = [...selfAndDescendants(layer)];
  const contains = (selector: string): boolean =>
    parts.some((part) => part.matches(selector) && part.checkVisibility());
  return {
    frame: contains('iframe'),
    table: contains('table, [role=table], [role=grid], [role=treegrid]'),
    listbox: contains('[role=listbox], [role=menu]'),
    button: contains('button, [role=button], input[type=button], input[type=submit]'),
    field: contains(`${NATIVE}, [role=combobox], [role=textbox]`),
  };
}

function areaOf(element: Element): number {
  const { width, height } = boxOf(element);
  return width * height;
}

export function newLayer(_: Element, { refTo }: PageTools): Layer | undefined {
  // Undefined if the document has been reloaded since `noteLayers`.
  const before = layersBefore;
  if (!before) return undefined;
  const added = layersIn(document.body).filter((layer) => !before.has(layer));
  const [layer] = added
    .filter((each) => !added.some((other) => other !== each && isWithin(each, other)))
    .filter((each) => textNodesIn(each).length > 1 || Object.values(contentOf(each)).includes(true))
    .sort((one, other) => areaOf(other) - areaOf(one));
  if (!layer) return undefined;
  return {
    ...refTo(layer),
    isModal: added.some(blocksPage),
    isNumeric: isNumeric(layer),
    contains: contentOf(layer),
  };
}
