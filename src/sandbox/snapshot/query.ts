import { AgentError } from '../../contract/errors';
import { text as message } from '../../contract/text';
import { nearest } from '../command/similarity';
import { contextOf, summary } from './lines';
import { isInteractive, labelOf, subtree, type Node } from './tree';

export interface Query {
  text: string;
  role?: string;
  name?: string;
  partial: boolean;
}

/** Undefined for a ref, a CSS selector or one of Playwright's own, `role=button[name="Save"]` included. */
export function parseQuery(text: string): Query | undefined {
  const match = /^(?:role=["']?([a-z]+)["']?(?:\s+|$))?(?:name(~?)=(.*))?$/is.exec(text.trim());
  if (!match || (match[1] === undefined && match[3] === undefined)) return undefined;
  const [, role, tilde, given] = match;
  const quoted = /^(["'])(.*)\1$/s.exec(given ?? '');
  if (!quoted && /^["']/.test(given ?? ''))
    throw new AgentError(
      message`Cannot read the query ${text}. Write it as: 'role=button name="Save"'`,
    );
  const name = quoted ? quoted[2].replace(/\\(["'\\])/g, '$1') : given;
  return {
    text,
    role: role?.toLowerCase(),
    name: name?.trim().replace(/\s+/g, ' '),
    partial: tilde === '~',
  };
}

export function matchQuery(nodes: Node[], { role, name, partial }: Query): Node[] {
  const fits = (text: string): boolean =>
    partial ? text.toLowerCase().includes((name as string).toLowerCase()) : text === name;
  if (role) {
    const ofRole = nodes.filter((node) => node.role === role);
    const named = ofRole.filter((node) => name === undefined || fits(labelOf(node)));
    // A button may show other words than its accessible name.
    return named.length ? named : ofRole.filter((node) => fits(node.value));
  }
  // Without a role, every container of the text would match. Take the element that holds it, or the control around it.
  const named = nodes.filter((node) => !node.role.startsWith('/') && fits(node.name || node.value));
  const holders = named.length ? named : nodes.filter((node) => node.ref && fits(node.value));
  const owner = (node: Node): Node =>
    node.parent && (!node.ref || (isInteractive(node.parent) && !isInteractive(node)))
      ? owner(node.parent)
      : node;
  const owners = new Set(holders.map(owner));
  return [...owners].filter(
    (node) =>
      isInteractive(node) ||
      !subtree(node)
        .slice(1)
        .some((inner) => owners.has(inner)),
  );
}

/** A line for each match. Twins get the row or item that they are in, and a row gets its controls. */
export function describeMatches(matches: Node[]): string[] {
  const labels = matches.map((node) => `${node.role} ${labelOf(node)}`);
  return matches.flatMap((node, index) => {
    const hasTwin = labels.indexOf(labels[index]) !== labels.lastIndexOf(labels[index]);
    const context = hasTwin || !labelOf(node) ? contextOf(node) : '';
    const holder =
      /^(cell|gridcell|rowheader)$/.test(node.role) && matches.length <= 5 ? node.parent : node;
    const controls =
      holder && /^(row|listitem)$/.test(holder.role) && !isInteractive(holder)
        ? subtree(holder).filter(isInteractive).slice(0, 4)
        : [];
    return [
      `- ${summary(node)}${context}`,
      ...controls.map((control) => `  - ${summary(control, 60)}`),
    ];
  });
}

/** What the agent may have meant, as lines to put under an error. */
export function suggestions(
  nodes: Node[],
  role: string | undefined,
  name: string | undefined,
): string {
  const candidates = nodes.filter(
    (node) => node.ref && (node.name || node.value || isInteractive(node)),
  );
  const sameRole = candidates.filter((node) => node.role === role);
  const alike = name
    ? [...nearest(name, sameRole, labelOf, 3), ...nearest(name, candidates, labelOf, 4)]
    : [];
  const shown = [
    ...new Set(
      alike.length ? alike : sameRole.length ? sameRole : candidates.filter(isInteractive),
    ),
  ].slice(0, 5);
  return shown.length
    ? ['Nearest:', ...describeMatches(shown)].join('\n')
    : 'Run `playwright-cli snapshot` to see the page.';
}
