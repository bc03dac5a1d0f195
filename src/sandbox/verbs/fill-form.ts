import { AgentError } from '../../shared/text/errors';
import { text } from '../../shared/text/text';
import { switchFlag } from '../command/declaration';
import { defineVerb } from './define';
import { setForm } from '../widgets/form';

export const fillForm = defineVerb({
  name: 'fill-form',
  help: {
    args: '<target> <value> [more...]',
    summary: 'set several fields of any kind',
    details:
      'Give true or false for a checkbox, labels for options (A,B for several, A/B for a path), 2031-03-24 for a date, and a path for a file.',
  },
  needsTab: true,
  kind: 'act',
  touches: 'in steps',
  resolvesOwnTargets: true,
  flags: {
    submit: switchFlag('press Enter in the last text field, if every field holds its value'),
  },
  expectsEffect: ({ flags }) => flags.submit === true,

  async run(call) {
    const { args, flags } = call.request;
    if (args.length % 2) {
      throw new AgentError(
        text`fill-form takes pairs of a target and a value, and "${args[args.length - 1]}" has no value. Quote a target or a value that has spaces.`,
      );
    }

    return setForm(call, flags.submit === true);
  },
});
