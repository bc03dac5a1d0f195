/** A workbook's cell as a person sees it. */
import { type CellValue, dateToSerial } from 'hucre';
import { format } from 'numfmt';

/** Excel shows these built-in formats in the computer's own order, so the file does not say which is meant. */
const LOCAL_FORMATS = new Map([
  ['m/d/yyyy', 'yyyy-mm-dd'],
  ['m/d/yyyy h:mm', 'yyyy-mm-dd hh:mm'],
]);
/** As in `[h]:mm`, which counts from day 0 in either date system. */
const DURATION = /\[(h+|m+|s+)\]/i;
/** Excel keeps 15 digits. More would show the noise of binary fractions. */
const PLAIN_NUMBER = new Intl.NumberFormat('en', {
  useGrouping: false,
  maximumSignificantDigits: 15,
});

function numberText(value: number, pattern = ''): string {
  // With no format Excel shows 1.23457E+11, which would lose the digits of an order number.
  if (/^(general|g\/通用格式|@|)$/i.test(pattern))
    return Number.isSafeInteger(value) ? String(value) : PLAIN_NUMBER.format(value);
  try {
    return format(LOCAL_FORMATS.get(pattern) ?? pattern, value, { nbsp: false });
  } catch {
    throw new Error(`the number format ${pattern} is not valid`);
  }
}

/** For the built-in formats of East Asia, which have no pattern in the file. */
function isoPattern(date: Date, daysFromStart: number): string {
  if (daysFromStart < 1) return 'hh:mm:ss';
  return date.toISOString().endsWith('00:00:00.000Z') ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss';
}

export function cellText(
  value: CellValue,
  pattern: string | undefined,
  startsIn1904: boolean,
): string {
  if (typeof value === 'number') return numberText(value, pattern);
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (!(value instanceof Date)) return (value ?? '').replaceAll('\r\n', '\n');
  const daysFromStart = dateToSerial(value, startsIn1904);
  const serial = DURATION.test(pattern ?? '') ? daysFromStart : dateToSerial(value);
  return numberText(serial, pattern ?? isoPattern(value, daysFromStart));
}
