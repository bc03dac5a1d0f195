/** Formats a workbook's cell as Excel would display it. */
import { type CellValue, dateToSerial } from 'hucre';
import { format, formatColor } from 'numfmt';

/** Excel shows these built-in formats in the viewer's own locale, so print them as ISO dates. */
const LOCAL_FORMATS = new Map([
  ['m/d/yyyy', 'yyyy-mm-dd'],
  ['m/d/yyyy h:mm', 'yyyy-mm-dd hh:mm'],
]);
/** A duration format such as `[h]:mm`, which counts from day 0 in both date systems. */
const DURATION = /\[(h+|m+|s+)\]/i;
/** Excel keeps 15 significant digits. More would show floating-point noise. */
const PLAIN_NUMBER = new Intl.NumberFormat('en', {
  useGrouping: false,
  maximumSignificantDigits: 15,
});

/**
 * The locale in `[$€-407]`. It is dropped, since Excel does not let it change the decimal point.
 */
const CURRENCY_COUNTRY = /(?<=\[\$[^\]-]+)-[\w-]+(?=\])/g;
const CHINESE_AM_PM = '上午/下午';

function formatted(value: number, pattern: string): string {
  const known = pattern.replace(CURRENCY_COUNTRY, '').replace(CHINESE_AM_PM, 'AM/PM');
  const options = { nbsp: false, locale: pattern.includes(CHINESE_AM_PM) ? 'zh-CN' : '' };
  const shown = format(known, value, options);
  if (value >= 0 || !/[1-9]/.test(shown)) return shown;
  // With `0.00;[Red]0.00`, only the colour shows that a number is negative, so add a minus.
  const hasOnlyColour =
    shown.trim() === format(known, -value, options).trim() &&
    formatColor(known, value) !== formatColor(known, -value);
  return hasOnlyColour ? `-${shown.trim()}` : shown;
}

function numberText(value: number, pattern = ''): string {
  // With no format Excel shows 1.23457E+11, which would lose digits of an order number.
  if (/^(general|g\/通用格式|@|)$/i.test(pattern))
    return Number.isSafeInteger(value) ? String(value) : PLAIN_NUMBER.format(value);
  try {
    return formatted(value, LOCAL_FORMATS.get(pattern) ?? pattern);
  } catch {
    throw new Error(`the number format ${pattern} is not valid`);
  }
}

/** A fallback for East Asian built-in date formats, whose patterns are not stored in the file. */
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
