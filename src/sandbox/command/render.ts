import type { Mask } from '../../shared/secrets/mask';
import { print } from '../../shared/text/print';
import { Wording } from '../../shared/text/text';
import type { Output } from '../session/wire';
import { NotOpenError, UsageError } from './errors';
import { exitCodeOf, type Outcome, type Section } from './outcome';
import type { Format } from './request';

type Print = (text: Wording) => string;

function withHeading({ title, fence }: Section, body: string): string {
  const framed = fence ? `\`\`\`${fence}\n${body}\n\`\`\`` : body;
  return title ? `### ${title}\n${framed}` : framed;
}

function goesToStderr(error: Error, format: Format): boolean {
  return error instanceof UsageError || format === 'file';
}

function errorText({ error, ran }: Outcome, format: Format, show: Print): string {
  if (!error || goesToStderr(error, format)) return '';
  const isBare = error instanceof NotOpenError || (format !== 'text' && ran);
  return isBare ? show(error.text) : `### Error\n${show(error.text)}`;
}

function asText(outcome: Outcome, format: Format, show: Print): string[] {
  const { summary, sections } = outcome;
  const bodies =
    format !== 'text'
      ? sections.filter(({ key }) => key).map(({ body }) => show(body))
      : sections.map((section) => withHeading(section, show(section.body)));
  return [summary ? show(summary.text) : '', errorText(outcome, format, show), ...bodies];
}

function asJson({ summary, sections, error }: Outcome, show: Print): string {
  const result: Record<string, unknown> = {};
  if (error) {
    result.isError = true;
    result.error = error instanceof NotOpenError ? error.headline : error.text;
  }
  for (const { key, json, body } of sections) if (key) result[key] = json ?? body;

  const hasResult = error !== undefined || sections.length > 0;
  const whole = summary ? { ...summary.fields, ...(hasResult && { result }) } : result;
  return JSON.stringify(whole, (_, value) => (value instanceof Wording ? show(value) : value), 2);
}

function joinLines(parts: string[]): string {
  return parts.filter(Boolean).join('\n');
}

/** Turns an outcome into what the command prints, and its exit code. */
export function render(outcome: Outcome, format: Format, mask: Mask): Output {
  const exact = format !== 'text' && format !== 'bare';
  const show: Print = (text) => print(text, { mask, exact });
  const { error, printed } = outcome;
  const exitCode = exitCodeOf(outcome);
  const notes = joinLines(outcome.notes.map((note) => `- ${show(note)}`));
  if (format === 'json')
    return { exitCode, stdout: printed ? show(printed) : asJson(outcome, show), stderr: notes };

  const parts = asText(outcome, format, show);
  if (printed) parts.push(print(printed, { mask, exact: true }));
  const errorOutput = error && goesToStderr(error, format) ? show(error.text) : '';
  if (format !== 'text')
    return { exitCode, stdout: joinLines(parts), stderr: joinLines([errorOutput, notes]) };
  if (notes) parts.push('### Notes', notes);
  return { exitCode, stdout: joinLines(parts), stderr: errorOutput };
}
