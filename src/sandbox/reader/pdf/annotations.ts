/** Reads form field values and comments, which are not part of a page's drawing. */
import { maxBy } from 'es-toolkit';
import { boxAround, type Phrase, type Point, upright } from './geometry';

/** The fields of pdf.js's annotation data that we use. */
export interface Annotation {
  subtype: string;
  rect: number[];
  hidden?: boolean;
  fieldValue?: string | string[] | null;
  options?: { exportValue: string; displayValue: string }[];
  checkBox?: boolean;
  exportValue?: string;
  radioButton?: boolean;
  buttonValue?: string;
  pushButton?: boolean;
  password?: boolean;
  titleObj?: { str: string };
  contentsObj?: { str: string };
}

/** The font size, in points, for a field with no text beside it. */
const DEFAULT_SIZE = 10;

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

function valueOf(field: Annotation): string {
  const { fieldValue, options } = field;
  if (field.checkBox || field.radioButton) {
    const isOn = fieldValue !== 'Off' && fieldValue === (field.exportValue ?? field.buttonValue);
    return isOn ? '[x]' : '[ ]';
  }
  if (!fieldValue || field.pushButton) return '';
  if (field.password) return '****';
  const labelOf = (value: string): string =>
    options?.find(({ exportValue }) => exportValue === value)?.displayValue ?? value;
  return oneLine([fieldValue].flat().map(labelOf).join(', '));
}

/** Turns form values into phrases, each on the baseline of the nearest text beside its field. */
export function fieldValues(annotations: Annotation[], words: Phrase[], angle: number): Phrase[] {
  const fields = annotations.filter(({ subtype, hidden }) => subtype === 'Widget' && !hidden);
  return fields.flatMap((field, index) => {
    const text = valueOf(field);
    if (!text) return [];
    const corners = [field.rect.slice(0, 2), field.rect.slice(2)] as Point[];
    const box = boxAround(corners.map((corner) => upright(corner, angle)));
    const level = words.filter(
      ({ baseline, size }) => box.top < baseline && baseline - size / 2 < box.bottom,
    );
    const label = maxBy(level, (word) => -Math.max(box.left - word.right, word.left - box.right));
    const size = label?.size ?? DEFAULT_SIZE;
    const baseline = label?.baseline ?? Math.min(box.bottom, box.top + size);
    const order = words.length + index;
    return [
      {
        text,
        left: box.left + 1,
        right: box.right - 1,
        baseline,
        size,
        font: '',
        order,
        isValue: true,
      },
    ];
  });
}

export function commentsOf(annotations: Annotation[]): string[] {
  return annotations.flatMap(({ subtype, titleObj, contentsObj }) => {
    // A popup repeats the comment that it belongs to.
    const content = /^(Widget|Link|Popup)$/.test(subtype) ? '' : oneLine(contentsObj?.str ?? '');
    if (!content) return [];
    return [titleObj?.str ? `${oneLine(titleObj.str)}: ${content}` : content];
  });
}
