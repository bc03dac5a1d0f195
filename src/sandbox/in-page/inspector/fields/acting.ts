/**
 * The inspector's methods for fields. Each looks up its element and delegates to another module.
 */

import { PageChanges } from '../../../widgets/page-changes';
import { dialogOver } from '../../../widgets/page-dialog';
import { WIDGETS } from '../../../widgets/pages';
import { boxOf, isInViewport } from '../../perception/geometry';
import { Actionability } from '../../playwright/actionability';
import { duringBuild, secretElements } from '../../playwright/shadowing';
import type { FieldActing, WidgetRequest } from '../../protocol/fields';
import { DocumentInspector } from '../document-inspector';
import { backdropOver } from './backdrop';
import { openingSpotIn } from './boxes';
import { factsOf, factsOfField, refTo } from './facts';
import { fieldFor, fieldsAndGroupsIn } from './find-field';
import { blur, focus, guardForms, pressBeside } from './focus';
import { startOfRangeIn } from './input-box';
import { labelOfField } from './labels';
import { popupOf, scrollOptions } from './options';
import { Popups } from './popups';
import type { PageField, PageTools } from './widget';
import { accepts, copy, paste, setValue, startWriting } from './writing';

const GONE = { kind: 'gone' } as const;
const MAX_FIELDS = 500;

export function actingOnFields(page: DocumentInspector, checks: Actionability): FieldActing {
  const popups = new Popups();
  const pageChanges = new PageChanges();
  const use = page.use.bind(page);
  const fieldAt = (element: Element): PageField => fieldFor(element, page.builder);
  const tools: PageTools = {
    checks,
    fieldAt,
    refTo: (element) => refTo(element, page),
    hasPressListener: (element) => page.watcherNotes.has(element, 'pressed'),
    popupAt: (element) => popups.at(fieldAt(element), false),
  };

  function callWidget(table: 'queries' | 'actions', request: WidgetRequest): unknown {
    const method = WIDGETS.find(({ kind }) => kind === request.kind)?.[table]?.[request.method];
    if (!method) throw new Error(`The widget ${request.kind} has no ${request.method}.`);
    page.watcherNotes.collect();
    return use(request, (element) => method(element, tools, request.argument as never));
  }

  return {
    factsOfField: (given) =>
      use(given, (element) => factsOfField(element, given.alone === true, page, tools)),
    fieldLabelled(label) {
      page.watcherNotes.collect();
      const [field, ...others] = duringBuild(() =>
        fieldsAndGroupsIn(document.body, MAX_FIELDS).filter(
          (each) => labelOfField(each, page.builder).words === label,
        ),
      );
      return field && !others.length ? factsOf(field, page, tools) : undefined;
    },
    startWriting: (field) => use(field, (element) => startWriting(element, checks)) ?? GONE,
    accepts,
    setValue: (input) =>
      use(input, (element) => setValue(element as HTMLInputElement, input.value)),
    paste,
    copy,
    focus: (given) => use(given, (element) => focus(element, given.isSilent === true)) ?? false,
    blur,
    pressBeside: (root) => use(root, pressBeside),
    guardForms,
    hideValue: (field) => use(field, (element) => void secretElements.add(element)),
    textContent: (element) => use(element, ({ textContent }) => textContent ?? ''),
    timesShown: (words) => document.body.innerText.split(words).length - 1,
    widgetQuery: (request) => callWidget('queries', request),
    widgetAction: (request) => callWidget('actions', request),
    beginEdit: (root) =>
      use(root, (element) => {
        const backdrop = backdropOver(element);
        if (backdrop)
          return { kind: 'covered' as const, cover: page.identify(backdrop), isFleeting: false };
        pageChanges.record(root.id);
        return undefined;
      }),
    beginEditInView: (root) =>
      use(root, (element) => {
        if (!isInViewport(boxOf(element)) || backdropOver(element)) return false;
        pageChanges.record(root.id, root.fingerprint);
        return true;
      }) ?? false,
    pageChange: (rootId) => pageChanges.since(rootId),
    dialogOver(root) {
      const ownPopups = root.ownIds.flatMap((id) => page.refs.elementWithId(id) ?? []);
      return use(root, (element) => dialogOver(element, ownPopups, tools));
    },

    openingSpot: (root) =>
      use(root, (element) => startOfRangeIn(element) ?? openingSpotIn(element)),
    noteShown: () => popups.noteShown(),
    popup: (field) =>
      use(field, (element) => popupOf(popups.at(fieldAt(element), field.inFlow), page)),
    scrollOptions: (option) => use(option, (element) => scrollOptions(element, option.to)) ?? false,
  };
}
