/** Reads the names of the record in whose row a step acts. */
import type { Mask } from '../../../shared/secrets/mask';
import type { TabCall } from '../../actions/call';
import { nameOfColumn } from '../../actions/targets/rows/columns';
import { placeOf } from '../../actions/targets/rows/record-list';
import type { Browser } from '../../browser/browser';
import type { UsedRecord } from '../../session/steps';
import { namingColumnsOf, recordsOf } from './row-key';
import { isInRecord, type Located } from './target';

/** Undefined for an element outside a list's rows. */
export async function usedRecordOf(
  call: TabCall,
  element: Located,
): Promise<UsedRecord | undefined> {
  const place = isInRecord(call, element) ? await placeOf(call, element) : undefined;
  if (!place) return undefined;
  const { row, headings, column } = place;
  const names = namingColumnsOf(place, row).map((index) => {
    const text = row.texts[index];
    const isInEveryRow = recordsOf(place).every(({ texts }) =>
      texts.some((each) => each.includes(text)),
    );
    return { column: index, text, isInEveryRow };
  });
  const hasHeading = column !== undefined && headings.length > 0;
  return { names, usedColumn: hasHeading ? nameOfColumn(headings, column) : undefined };
}

export function maskedRecord(
  { typed }: Browser,
  record: UsedRecord | undefined,
  mask: Mask,
): UsedRecord | undefined {
  const safe = (words: string): string => typed.hidePasswords(mask(words));
  return (
    record && {
      names: record.names.map((name) => ({ ...name, text: safe(name.text) })),
      usedColumn: record.usedColumn && safe(record.usedColumn),
      target: record.target && safe(record.target),
    }
  );
}
