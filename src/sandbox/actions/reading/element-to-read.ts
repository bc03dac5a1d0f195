import type { TabCall } from '../call';
import { elementIn, elementOf, type PageElement } from '../targets/element';
import { resolveTarget } from '../targets/resolve';
import { rowSetsOf } from './row-sets';

/**
 * Resolves the target of `read`. If `table` matches both the header and the body of a split table,
 * it means that table.
 */
export async function elementToRead(call: TabCall, target: string): Promise<PageElement> {
  try {
    return await elementOf(call, await resolveTarget(call, target, { takesListed: true }));
  } catch (error) {
    if (!/^(role=(table|grid|treegrid)|(css=)?table)$/.test(target)) throw error;
    const [table, ...others] = (await rowSetsOf(call)).filter(({ kind }) => kind === 'table');
    if (!table?.joined || others.length) throw error;
    return elementIn(table.frame, table);
  }
}
