import { escapeRegExp } from '../../contract/redact';
import type { TabCall } from '../daemon/call';

const LEVEL_NAMES: Record<string, string> = { warn: 'warning', log: 'info' };

export async function consoleMessages({
  step,
  command: { args, flags, own },
}: TabCall): Promise<void> {
  const level = own.level === undefined ? undefined : String(own.level).toLowerCase();
  await step.stock('console', level ? [LEVEL_NAMES[level] ?? level] : args, flags);
  if (own.count) step.rewrite((text) => text.split('\n\n')[0].trimEnd());
}

export async function requests({ step, command: { flags, own } }: TabCall): Promise<void> {
  const contains = own['url-contains'];
  const filter: Record<string, string> =
    contains === undefined
      ? {}
      : {
          filter: `^(?=.*${escapeRegExp(String(contains))})${flags.filter ? `(?=.*?(?:${flags.filter}))` : ''}`,
        };
  await step.stock('requests', [], { ...flags, ...filter });
  if (own.limit === undefined) return;
  step.rewrite((text) => {
    const lines = text.split('\n');
    const surplus = lines.filter((line) => /^\d+\. \[/.test(line)).length - Number(own.limit);
    return surplus > 0
      ? [
          `(${surplus} earlier requests left out. Raise --limit to see them.)`,
          ...lines.slice(surplus),
        ].join('\n')
      : text;
  });
}
