import fc from 'fast-check';
import {
  decodeEndpoint,
  decodeMessage,
  decodeOutput,
  encodeEarlyOutput,
  encodeMessage,
  encodeOutput,
  type Op,
  takeEarlyOutput,
} from './wire';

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

test('a daemon of any release is ended with the same bytes, and its answer is understood', () => {
  const sender = { caller: 'c', settingsFile: 'f', cwd: '/', sessionVariable: '' };
  const sent = (op: Op, ...argv: string[]) =>
    encodeMessage('token', { ...sender, op, argv }).split('\0');
  expect(sent('idle')).toEqual(['token', 'idle', 'c', 'f', '/', '', '0', '']);
  expect(sent('hibernate')).toEqual(['token', 'hibernate', 'c', 'f', '/', '', '0', '']);
  expect(sent('stop', 'save')).toEqual(['token', 'stop', 'c', 'f', '/', '', '1', 'save', '']);
  expect(decodeOutput('\n=1\n')).toEqual({ exitCode: 1, stdout: '', stderr: '' });
  expect(decodeOutput('\n=0\n1500\n')).toEqual({ exitCode: 0, stdout: '1500', stderr: '' });
  expect(decodeEndpoint('4000 token hello\n')).toEqual({
    port: 4000,
    token: 'token',
    greeting: 'hello',
  });
});

test('early output is taken as it arrives, and the final output is left whole', () => {
  const property = fc.property(fc.array(words), words, fc.nat(9), (early, stdout, extra) => {
    const encoded = `\n${early.map(encodeEarlyOutput).join('\n')}${encodeOutput({ exitCode: 1, stdout })}`;
    const printed: string[] = [];
    let received = '';
    for (let start = 0; start < encoded.length; start += extra + 1) {
      const { lines, rest } = takeEarlyOutput(received + encoded.slice(start, start + extra + 1));
      printed.push(...lines);
      received = rest;
    }
    expect(printed).toEqual(early.flatMap((each) => each.split('\n')));
    expect(decodeOutput(received)).toMatchObject({ exitCode: 1, stdout });
  });
  fc.assert(property, SEEDED);
});
