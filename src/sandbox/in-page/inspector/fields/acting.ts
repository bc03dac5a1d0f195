/** The inspector's methods for fields. Each finds its element, and leaves the work to one module. */

import { Actionability } from '../../playwright/actionability';
import { duringBuild, secretHolders } from '../../playwright/shadowing';
import type { FieldActing } from '../../protocol/fields';
import { DocumentInspector } from '../document-inspector';
import { iconsIn, openingSpotIn } from './boxes';
import { calendarOf } from './calendar';
import { drawnValuesIn } from './drawn-values';
import { factsOf, factsOfField, refTo } from './facts';
import { fieldFor, fieldsAndGroupsIn } from './find-field';
import { blur, focus, guardForms, pressBeside } from './focus';
import { labelOfField } from './labels';
import { popupOf, scrollOptions } from './options';
import { Popups } from './popups';
import type { PageField } from './recognise';
import { stepperOf } from './values';
import { accepts, copy, paste, selectOptions, setValue, startWriting } from './writing';

const GONE = { kind: 'gone' } as const;
const MAX_FIELDS = 500;

export function actingOnFields(page: DocumentInspector, checks: Actionability): FieldActing {
  const popups = new Popups();
  const use = page.use.bind(page);
  const fieldAt = (element: Element): PageField => fieldFor(element, page.builder);

  return {
    factsOfField: (given) =>
      use(given, (element) => factsOfField(element, given.alone === true, page, checks)),
    fieldLabelled(label) {
      page.watcherNotes.collect();
      const [field, ...others] = duringBuild(() =>
        fieldsAndGroupsIn(document.body, MAX_FIELDS).filter(
          (each) => labelOfField(each, page.builder).words === label,
        ),
      );
      return field && !others.length ? factsOf(field, page, checks) : undefined;
    },
    startWriting: (field) => use(field, (element) => startWriting(element, checks)) ?? GONE,
    accepts,
    setValue: (input) =>
      use(input, (element) => setValue(element as HTMLInputElement, input.value)),
    paste,
    copy,
    focus: (given) => use(given, (element) => focus(element, given.unheard === true)) ?? false,
    blur,
    pressBeside: (root) => use(root, pressBeside),
    guardForms,
    hideValue: (field) => use(field, (element) => void secretHolders.add(element)),
    textContent: (element) => use(element, ({ textContent }) => textContent ?? ''),
    timesShown: (words) => document.body.innerText.split(words).length - 1,
    stepper: (field) => use(field, stepperOf),
    selectOptions: (select) =>
      use(select, (element) =>
        selectOptions(element as HTMLSelectElement, select.options, checks),
      ) ?? GONE,

    openingSpot: (root) => use(root, openingSpotIn),
    removerOf: (given) =>
      use(given, (element) => {
        const { root, control } = fieldAt(element);
        const chip = drawnValuesIn(root, control).find(({ words }) => words === given.words)?.chip;
        const remover = chip && iconsIn(chip).at(-1);
        return remover && refTo(remover, page);
      }),
    noteShown: () => popups.noteShown(),
    popup: (field) =>
      use(field, (element) => popupOf(popups.at(fieldAt(element), field.inFlow), page)),
    scrollOptions: (option) => use(option, (element) => scrollOptions(element, option.to)) ?? false,
    calendar: (field) =>
      use(field, (element) => calendarOf(popups.at(fieldAt(element), false), page)),
  };
}
