/** Which nodes `read` prints. */
import { clip } from '../../shared/text/print';
import { CHROME_ROLES, DIALOG_ROLES } from '../in-page/protocol/roles';
import { headOf } from './syntax';
import { ancestorsOf, contentOf, flatten, labelOf, type PageNode } from './tree';

function isHeading({ role }: PageNode): boolean {
  return role === 'heading';
}

/** The main landmark, or undefined for a page without one. */
export function mainOf(nodes: PageNode[]): PageNode | undefined {
  const inThisDocument = (node: PageNode): boolean => node.document === nodes[0].document;
  return nodes.find((node) => node.role === 'main' && inThisDocument(node) && contentOf(node));
}

/** A heading and what follows it, up to the next heading of the same or a higher level. */
export function sectionOf(heading: PageNode): PageNode[] {
  const endsSection = (node: PageNode): boolean =>
    isHeading(node) && (node.level ?? 2) <= (heading.level ?? 2);
  const section = [heading];
  /** Returns false once it reaches the end of the section. */
  const takeUntilEnd = (nodes: PageNode[]): boolean => {
    for (const node of nodes) {
      if (endsSection(node) || node.role === 'contentinfo') return false;
      if (flatten([node]).some(endsSection)) return takeUntilEnd(node.children);
      section.push(node);
    }
    return true;
  };
  for (const step of [heading, ...ancestorsOf(heading)]) {
    const isBoundary =
      /^(main|article|region|iframe)$/.test(step.role) ||
      CHROME_ROLES.has(step.role) ||
      DIALOG_ROLES.has(step.role);
    // If the container has only the heading, as a `<header>` may, the section continues after it.
    if (isBoundary && section.length > 1) break;
    const siblings = step.parent?.children ?? [];
    if (!takeUntilEnd(siblings.slice(siblings.indexOf(step) + 1))) break;
  }
  return section;
}

export function outlineOf(nodes: PageNode[]): string {
  const headings = nodes.filter(isHeading);
  const highest = headings.reduce((least, { level = 2 }) => Math.min(least, level), Infinity);
  const lineOf = (node: PageNode): string => {
    const head = headOf({ ...node, name: clip(labelOf(node), 160) }, { isSteady: true });
    return `${'  '.repeat(Math.min((node.level ?? 2) - highest, 6))}- ${head}`;
  };
  return headings.map(lineOf).join('\n');
}
