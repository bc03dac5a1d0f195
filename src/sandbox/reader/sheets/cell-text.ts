/** A workbook's cell as a person sees it. */
import { type CellValue, dateToSerial } from 'hucre';
import { format, formatColor } from 'numfmt';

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

/** As in `[$€-407]`. The country picks the sign, but Excel keeps the sheet's decimal point. */
const CURRENCY_COUNTRY = /(?<=\[\$[^\]-]+)-[\w-]+(?=\])/g;
const CHINESE_AM_PM = '上午/下午';

function formatted(value: number, pattern: string): string {
  const known = pattern.replace(CURRENCY_COUNTRY, '').replace(CHINESE_AM_PM, 'AM/PM');
  const options = { nbsp: false, locale: pattern.includes(CHINESE_AM_PM) ? 'zh-CN' : '' };
  const shown = format(known, value, options);
  if (value >= 0 || !/[1-9]/.test(shown)) return shown;
  // With `0.00;[Red]0.00`, only its colour tells that a number is negative.
  const hasOnlyColour =
    shown.trim() === format(known, -value, options).trim() &&
    formatColor(known, value) !== formatColor(known, -value);
  return hasOnlyColour ? `-${shown.trim()}` : shown;
}

function numberText(value: number, pattern = ''): string {
  // With no format Excel shows 1.23457E+11, which would lose the digits of an order number.
  if (/^(general|g\/通用格式|@|)$/i.test(pattern))
    return Number.isSafeInteger(value) ? String(value) : PLAIN_NUMBER.format(value);
  try {
    return formatted(value, LOCAL_FORMATS.get(pattern) ?? pattern);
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
