import { existsSync, readFileSync } from 'node:fs';
import { AIMessage, HumanMessage } from '@langchain/core/messages';

import { imageSize } from 'image-size';
import { sandboxShellTool } from '../src/local/shell-tool';

import { useCases } from './support/cases';

const { t, ok, fails, value, visit, show } = useCases();

test('a result gives the size, and warns of a picture that no model can read', async () => {
  await visit('tall');
  expect(await ok('screenshot')).toMatch(/1280 by 720 pixels, \d+ KB\.\n$/);
  expect(await ok('screenshot --full-page')).toMatch(/1280 by 40000[^]*too large for a model/);
  expect(await fails('screenshot --full-page --filename=./t.webp')).toContain('empty');
  expect(existsSync(t.sandbox.path('t.webp'))).toBe(false);
});

describe('a picture that takes long', () => {
  const loadFont = (url: string) =>
    value(
      `() => { const font = new FontFace('late', 'url(${url})'); document.fonts.add(font); font.load().catch(() => {}); return 0 }`,
    );

  test.each(['--full-page', 'h1'])('screenshot %s gets more time than a click', async (words) => {
    await show('<h1>Report</h1>');
    await loadFont('/delay?ms=7000');
    expect(await ok(`screenshot ${words}`)).toMatch(/The picture is \d+ by \d+ pixels/);
  });

  test('a font that never comes is named, and no element is blamed', async () => {
    await show('<h1>Report</h1>');
    await loadFont('/never');
    expect(await fails('screenshot')).toContain('fonts are still loading');
  });

  test('an element that is hidden or keeps moving is named as the cause', async () => {
    await show(`<style>@keyframes slide { to { margin-left: 500px } }</style>
      <h1 hidden>Gone</h1><h2 style="animation: slide 9s linear infinite">Moving</h2>`);
    expect(await fails('screenshot h1')).toContain('element is not visible');
    expect(await fails('screenshot h2')).toContain('element is not stable');
  });
});

test('a full page that misses an inner pane says so', async () => {
  await visit('two-panes');
  expect(await ok('screenshot --full-page')).toMatch(/main "Thread".*only a part.*--within=/);
});

test('--annotate marks the visible controls, and leaves the page alone', async () => {
  await show(`<button style="position:fixed;left:100px;top:100px">Go</button><button style="position:fixed;top:2000px">Far</button>
    <script>window.changes = 0; onload = () => new MutationObserver(() => changes++).observe(document, { subtree: true, childList: true, attributes: true })</script>`);
  expect(await ok('screenshot --annotate --filename=./marked.png')).toContain('refs of 1 controls');
  expect(await value('changes')).toBe(0);

  const picture = readFileSync(t.sandbox.path('marked.png')).toString('base64');
  const colourAboveButton = `async () => {
    const pen = new OffscreenCanvas(1280, 720).getContext('2d');
    pen.drawImage(await createImageBitmap(await (await fetch('data:image/png;base64,${picture}')).blob()), 0, 0);
    return [...pen.getImageData(100, 92, 1, 1).data];
  }`;
  expect(await value(colourAboveButton)).toEqual([196, 0, 90, 255]);
});

describe('--show', () => {
  async function callAndAsk(command: string, middleware = t.agent.middleware()) {
    const { runtime } = t.agent;
    const toolCall = {
      type: 'tool_call' as const,
      id: 'c1',
      name: 'sandbox_shell',
      args: { command },
    };
    const result: any = await middleware.wrapToolCall({ toolCall, runtime }, (request) =>
      sandboxShellTool(t.sandbox).invoke(request.toolCall),
    );
    const history = [
      new HumanMessage('Look'),
      new AIMessage({ content: '', tool_calls: [toolCall] }),
      result,
    ];
    const sentFor = (messages: any[]) =>
      middleware.wrapModelCall({ messages, runtime }, (request) => request.messages);
    return {
      history,
      sent: await sentFor(history),
      later: await sentFor([...history, new AIMessage('Seen')]),
    };
  }
  const picturesIn = ({ content }: any) =>
    content
      .slice(1)
      .map(({ image_url }: any) => Buffer.from(image_url.url.split(',')[1], 'base64'));

  test("reaches the model's next call only, and never the history", async () => {
    await visit('shapes');
    const { history, sent, later } = await callAndAsk(
      'for n in 1 2 3 4; do playwright-cli screenshot --show; done',
    );
    expect(picturesIn(sent[3]).map((picture: Buffer) => imageSize(picture))).toMatchObject(
      Array(3).fill({ width: 1280, height: 720 }),
    );
    expect(JSON.stringify(history).length).toBeLessThan(6_000);
    expect(later).toHaveLength(4);
  });

  test("a detailed page keeps the viewport's pixels within the size limit", async () => {
    await show(`<body style="margin:0"><canvas id=c width=1280 height=720></canvas><script>const noise = new ImageData(1280, 720);
      noise.data.forEach((_, at) => (noise.data[at] = (at * at * 2654435761) % 251)); c.getContext('2d').putImageData(noise, 0, 0)</script>`);
    const [picture] = picturesIn((await callAndAsk('playwright-cli screenshot --show')).sent[3]);
    expect(imageSize(picture)).toMatchObject({ width: 1280, height: 720 });
    expect(picture.length).toBeLessThanOrEqual(700_000);
    expect(await fails('screenshot --show --full-page')).toContain('takes the viewport');
  });

  test('a viewport that a provider would scale in silence is scaled by us, and the factor is told', async () => {
    await visit('shapes');
    await ok('resize 1920 1080');
    const { sent } = await callAndAsk('playwright-cli screenshot --show').finally(() =>
      ok('resize 1280 720'),
    );
    expect(imageSize(picturesIn(sent[3])[0])).toMatchObject({ width: 1429, height: 804 });
    expect(sent[2].content).toContain(
      'at 1429 by 804, so multiply a point that you read off it by 1.344',
    );
  });

  test('a model that refuses the picture does not end the run', async () => {
    await visit('shapes');
    const { history } = await callAndAsk('playwright-cli screenshot --show');
    const ask = (refuses: (types: string) => boolean, status = 400, model = {}) =>
      t.agent
        .middleware()
        .wrapModelCall({ messages: history, runtime: t.agent.runtime, model }, ({ messages }) => {
          const types = messages.map((message: any) => message.getType()).join();
          if (refuses(types)) throw Object.assign(new Error('Refused'), { status });
          return { types, last: messages.at(-1).content };
        });
    expect((await ask((types) => types.endsWith('tool,human'))).types).toBe(
      'human,ai,tool,ai,human',
    );
    const withoutPicture = {
      types: 'human,ai,tool',
      last: expect.stringContaining('No picture follows'),
    };
    expect(await ask((types) => types.endsWith('human'))).toEqual(withoutPicture);
    expect(await ask(() => false, 400, { profile: { imageInputs: false } })).toEqual(
      withoutPicture,
    );
    for (const status of [429, 500])
      await expect(ask((types) => types.endsWith('human'), status)).rejects.toThrow('Refused');
  });
});
