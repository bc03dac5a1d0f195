import fc from 'fast-check';
import { decodeMessage, decodeOutput, encodeMessage, encodeOutput } from './wire';

const SEEDED = { seed: 20 };
const words = fc.string({ unit: fc.constantFrom(...'a1 \n=!订单😀') });

test('a message is whole at its last character, and no sooner, however it is cut', () => {
  const message = fc.record({
    op: fc.constant('run' as const),
    caller: words,
    settingsFile: words,
    cwd: words,
    sessionVariable: words,
    argv: fc.array(words),
  });
  const property = fc.property(message, (sent) => {
    const encoded = encodeMessage('token', sent);
    for (let end = 0; end < encoded.length; end++)
      expect(decodeMessage(encoded.slice(0, end))).toBeUndefined();
    expect(decodeMessage(encoded)).toEqual(sent);
  });
  fc.assert(property, SEEDED);
});

test('an output survives heartbeats, and text that looks like the protocol', () => {
  const output = fc.record({ exitCode: fc.nat(255), stdout: words, stderr: words });
  const property = fc.property(output, fc.nat(3), (sent, heartbeats) => {
    expect(decodeOutput('\n'.repeat(heartbeats) + encodeOutput(sent))).toEqual(sent);
  });
  fc.assert(property, SEEDED);
});
