import { chromium, type Browser, type Page } from 'playwright-core';
import { programsOnPath } from '../../src/sandbox/system/files';

export const PHONE = {
  locale: 'zh-CN',
  viewport: { width: 375, height: 700 },
  isMobile: true,
  hasTouch: true,
};

export const linkIn = (text: string) => /http\S+\/view\/#\w+/.exec(text)![0];
export const stateIs = (page: Page, words: string) =>
  page.locator('#state', { hasText: words }).waitFor();

let inputCount = 0;

/** Sends the request that the live view's page would. Without inputs, asks for a frame. */
export function post(link: string, inputs?: unknown[]) {
  const [url, token] = link.split('#');
  const batch = inputs && { viewer: 'test', first: inputCount + 1, inputs };
  inputCount += inputs?.length ?? 0;
  return fetch(url, { method: 'POST', body: JSON.stringify({ token, batch }) });
}

/** Converts a point on the agent's page to coordinates in the viewer's window. */
export async function placeOf(page: Page, x: number, y: number) {
  const box = (await page.locator('#screen').boundingBox())!;
  return { x: box.x + (x / 1280) * box.width, y: box.y + (y / 720) * box.height };
}

export async function clickAt(page: Page, x: number, y: number) {
  const place = await placeOf(page, x, y);
  await page.mouse.click(place.x, place.y);
}

/** A style that makes each child of the body a row, 100 pixels tall. */
export const ROWS =
  '<style>body { margin: 0 } body > :not(script, style, datalist) { display: block; box-sizing: border-box; margin: 0; width: 600px; height: 100px }</style>';
export const pressRow = (page: Page, row: number) => clickAt(page, 50, row * 100 + 50);
export const promptOf = (page: Page) => page.getByRole('alertdialog');
export const accept = (page: Page) =>
  promptOf(page)
    .getByRole('button', { name: /^(OK|确定)$/ })
    .click();

export async function paste(page: Page, words: string) {
  await page.context().grantPermissions(['clipboard-write', 'clipboard-read']);
  await page.evaluate((each) => navigator.clipboard.writeText(each), words);
  await page.keyboard.press('ControlOrMeta+v');
}

export async function handBack(page: Page) {
  await page.getByRole('button', { name: /Hand back|交还/ }).click();
  await page.locator('body[data-state=live]').waitFor();
}

/** A separate browser, for the person who watches the live view. */
export function useViewer() {
  let browser: Browser;
  beforeAll(async () => {
    const [executablePath] = programsOnPath('chromium-headless-shell', 'chromium');
    browser = await chromium.launch({ executablePath });
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => browser.close());

  async function open(link: string, options = {}) {
    const page = await browser.newPage(options);
    await page.goto(link);
    return page;
  }

  async function watch(link: string, options = {}) {
    const page = await open(link, options);
    await page.locator('#screen').waitFor();
    return page;
  }

  async function takeControl(link: string, options = {}) {
    const page = await watch(link, options);
    await page.getByRole('button', { name: /Take control|接管/ }).click();
    await page.locator('body[data-state=controlled]').waitFor();
    return page;
  }
  return { open, watch, takeControl };
}
