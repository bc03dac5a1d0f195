/** Reads the page text for a held write's approval card. */
import { closest, selfAndDescendants } from '../../perception/flat-tree';
import { textNodesIn } from '../../perception/seen-text';
import { ROW } from '../../perception/table-markup';
import { wordsIn } from '../../perception/text';
import type { ActionScene, FormValues, WriteScenes } from '../../protocol/write-scene';
import { fold } from '../../protocol/words';
import type { DocumentInspector } from '../document-inspector';
import { NATIVE } from '../fields/controls';
import { surroundingsOf, tickedRows } from './scene';

const POPUP =
  'dialog, [popover], [aria-modal=true], :is([role=dialog], [role=alertdialog], [role=menu], [role=tooltip])';
const BUTTON = 'button, [role=button]';
const NATIVE_TOGGLE = 'input:is([type=checkbox], [type=radio])';
/** A box with more text than this is a page section, not one record or question. */
const MAX_BESIDE_CHARS = 300;
const MAX_TEXTS = 200;

/** False for a toolbar, whose only text is in its buttons and a counter. */
function hasTextOutsideButtons(box: Element): boolean {
  return textNodesIn(box, MAX_TEXTS).some(
    ({ data, parentElement }) =>
      /\p{L}|\d{3}/u.test(data) && parentElement && !closest(parentElement, BUTTON),
  );
}

/** A row that contains a table or a field's label is page layout, not a record. */
function isForLayout(row: Element): boolean {
  const labelsField = ({ control }: HTMLLabelElement): boolean =>
    control !== null && !control.matches(NATIVE_TOGGLE);
  return row.querySelector(ROW) !== null || [...row.querySelectorAll('label')].some(labelsField);
}

function rowOf(element: Element): string | undefined {
  const row = closest(element, ROW);
  return row && !isForLayout(row) && hasTextOutsideButtons(row) ? wordsIn(row) : undefined;
}

function wordsBeside(control: Element): string | undefined {
  const box = surroundingsOf(control);
  if (box === document.body || box.querySelector(`${NATIVE}, ${ROW}`)) return undefined;
  const words = wordsIn(box);
  return words.length <= MAX_BESIDE_CHARS && hasTextOutsideButtons(box) ? words : undefined;
}

function charsetNamed(label: string): string | undefined {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

function formCharsets(): ActionScene['formCharsets'] {
  return [...document.forms].flatMap((form): ActionScene['formCharsets'] => {
    const accepted = form.getAttribute('accept-charset')?.split(/[\s,]+/) ?? [];
    const charset = [...accepted, document.characterSet].map(charsetNamed).find(Boolean);
    if (!charset || charset.startsWith('utf-')) return [];
    const buttons = [...form.querySelectorAll('[formaction]')];
    const actions = [
      form.getAttribute('action'),
      ...buttons.map((button) => button.getAttribute('formaction')),
    ];
    return actions.map((action) => [
      URL.parse(action || document.URL, document.baseURI)?.href ?? '',
      charset,
    ]);
  });
}

function sceneOfAction(control: Element | undefined): ActionScene {
  const row = control && rowOf(control);
  return {
    row,
    beside: control && !row ? wordsBeside(control) : undefined,
    isInPopup: control !== undefined && closest(control, POPUP) !== undefined,
    isInList:
      control !== undefined && closest(control, '[role=listbox], [role=option]') !== undefined,
    tickedRows: tickedRows(),
    formCharsets: formCharsets(),
  };
}

/**
 * The values of the field's native select, hidden or not. Its selected labels must match what the
 * field shows.
 */
function valuesOfSelect(root: Element, shown: string[]): FormValues | undefined {
  const showsSame = ({ selectedOptions }: HTMLSelectElement): boolean =>
    [...selectedOptions].map(({ label }) => fold(label)).join('\n') === shown.join('\n');
  const nearby = [...selfAndDescendants(root), root.previousElementSibling];
  const select = nearby.filter((each) => each instanceof HTMLSelectElement).find(showsSame);
  return (
    select && { name: select.name, values: [...select.selectedOptions].map(({ value }) => value) }
  );
}

function valuesOfInputs(control: Element, root: Element): FormValues | undefined {
  const inside = [...new Set([control, ...selfAndDescendants(root)])];
  const isToggle = control.matches(NATIVE_TOGGLE);
  const selector = isToggle ? NATIVE_TOGGLE : 'input[name]:is([type=hidden], [aria-hidden=true])';
  const inputs = inside.filter((each) => each.matches(selector)) as HTMLInputElement[];
  if (new Set(inputs.map(({ name }) => name)).size !== 1) return undefined;
  const sent = inputs.filter(({ checked }) => checked || !isToggle);
  return { name: inputs[0].name, values: sent.map(({ value }) => value) };
}

export function writeScenes(page: DocumentInspector): WriteScenes {
  return {
    sceneOfAction: (control) =>
      sceneOfAction(control ? page.use(control, (element) => element) : undefined),
    sceneOfField({ shown, ...ids }) {
      const [control, root] = [ids.control, ids.root].map((id) => page.use(id, (each) => each));
      if (!control || !root) return {};
      const row = closest(root, ROW);
      // In a form that is laid out as a table, a row is only the field and its label.
      const isRecord = row !== undefined && row.children.length > 2;
      return {
        row: isRecord ? rowOf(root) : undefined,
        formValues: valuesOfSelect(root, shown) ?? valuesOfInputs(control, root),
      };
    },
  };
}
