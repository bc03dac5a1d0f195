/** A dialog that a click has opened: in the page, in a frame, or as a popup window. */

import type { Frame } from 'playwright-core';
import type { TabCall } from '../../actions/call';
import { clickOn } from '../../actions/pointer/click';
import { elementIn, idOf, type PageElement } from '../../actions/targets/element';
import { afterAction } from '../../browser/settle/settle';
import type { Tab } from '../../browser/tabs/tab';
import { CANCEL_CAPTION } from '../../in-page/protocol/captions';
import type { ElementId } from '../../in-page/protocol/reading';
import { AgentError } from '../../../shared/text/errors';
import { text } from '../../../shared/text/text';
import { ancestorsOf, isUsable, labelOf, type PageNode } from '../../snapshot/tree';
import { StockTools } from '../../stock/runtime/tools';
import { TIMED_OUT, until } from '../../system/waiting';
import type { Layer, LookupQueries } from './protocol';

const CLOSING_MS = 1_000;
const POLL_MS = 50;
/** We opened this dialog ourselves, so its content may also be discarded. */
const CANCELS = new RegExp(`${CANCEL_CAPTION.source}|^(discard|返回)$`, 'i');

export function askPage<Name extends keyof LookupQueries>(
  { tab }: TabCall,
  element: ElementId & { frame: Frame },
  method: Name,
  argument?: Parameters<LookupQueries[Name]>[0],
): Promise<ReturnType<LookupQueries[Name]> | undefined> {
  const request = { ...idOf(element), kind: 'lookup', method, argument };
  return tab.looks.inspector.call(element.frame, 'widgetQuery', request) as Promise<never>;
}

/** A button's label without spaces, punctuation and shortcut keys, as in `确 定` or `OK (O)`. */
export function captionOf(node: PageNode): string {
  const label = labelOf(node).trim();
  return label.replace(/[(（].*?[)）]|[^\p{L}]/gu, '') || label;
}

export function isPressable(node: PageNode): boolean {
  const isButton = /^(button|link|generic|img|listitem)$/.test(node.role);
  return isButton && isUsable(node) && !node.disabled && !node.unseen;
}

/** The last button with this caption, since a dialog's own buttons follow its content. */
export function buttonAmong(nodes: PageNode[], caption: RegExp): PageNode | undefined {
  const buttons = nodes.filter((node) => isPressable(node) && caption.test(captionOf(node)));
  return buttons.findLast(({ role }) => role === 'button') ?? buttons.at(-1);
}

function closeIconAmong(nodes: PageNode[]): PageNode | undefined {
  const isInList = (node: PageNode): boolean =>
    ancestorsOf(node).some(({ role }) => /^(row|listitem)$/.test(role));
  return nodes.find(
    (node) => isPressable(node) && /close/i.test(node.hint ?? '') && !isInList(node),
  );
}

export class Dialog {
  /** The actions so far, as Playwright code. */
  readonly code: string[] = [];

  constructor(
    /** For a popup window, it is a call on that tab. */
    readonly call: TabCall,
    /** Absent for a popup window. */
    readonly box?: PageElement,
  ) {}

  /** The dialog's current nodes, including those in its frames. */
  async nodes(): Promise<PageNode[]> {
    const { looks } = this.call.tab;
    const look = await (this.box
      ? looks.lookAt(this.box.locator)
      : looks.look({ scope: { kind: 'whole' } }));
    return look.realNodes;
  }

  elementOf(node: PageNode): PageElement {
    const { document, id = 0, ref = '', role } = node;
    const facts = { document, id: Math.abs(id), ref, role, name: labelOf(node) };
    return elementIn(this.call.tab.looks.frameOf(node), facts);
  }

  /** Like `elementOf`, with a stable locator for the generated code. */
  async named(node: PageNode): Promise<PageElement> {
    const element = this.elementOf(node);
    return { ...element, ...(await this.call.stock.locate(element.ref)) };
  }

  addCode(action: string): void {
    const { box, code } = this;
    if (!box && !code.length) code.push(`await page.waitForEvent('popup');`);
    code.push(`await ${box ? 'page' : 'page.context().pages().at(-1)'}.${action};`);
  }

  async isOpen(): Promise<boolean> {
    const { call, box } = this;
    if (!box) return !call.tab.page.isClosed();
    return !box.frame.isDetached() && (await askPage(call, box, 'isShown')) === true;
  }

  async closesWithin(timeoutMs = CLOSING_MS): Promise<boolean> {
    const isClosed = async (): Promise<boolean> => !(await this.isOpen());
    const { signal } = this.call;
    return (await until(isClosed, { timeoutMs, intervalMs: POLL_MS, signal })) !== TIMED_OUT;
  }

  /** True if nothing is pending. A timeout is no error here, since every caller checks the page. */
  async settle(): Promise<boolean> {
    const { lease, tab } = this.call;
    const { state } = await lease.settle(afterAction(false));
    if (tab.hasModal) throw new AgentError(text`The page has opened a dialog.`);
    return state === 'settled';
  }

  /** Sends input, and ignores the error if that input has closed the dialog's frame or window. */
  async send(input: () => Promise<unknown>): Promise<void> {
    try {
      await input();
      await this.settle();
    } catch (error) {
      if (error instanceof AgentError || !(await this.closesWithin())) throw error;
    }
  }

  async press(node: PageNode, clickCount: 1 | 2 = 1): Promise<void> {
    const element = await this.named(node);
    await this.send(() => clickOn(this.call, element, { clickCount }));
    this.addCode(`${element.code}.${clickCount === 2 ? 'dblclick' : 'click'}()`);
  }

  /**
   * False if the dialog stays open. Escape is the last resort, since it may also close a dialog
   * underneath.
   */
  async cancel(): Promise<boolean> {
    const { page } = this.call.tab;
    if (!this.box) await page.close();
    if (!(await this.isOpen())) return true;
    const nodes = await this.nodes();
    const button = buttonAmong(nodes, CANCELS) ?? closeIconAmong(nodes);
    if (button) await this.press(button);
    else await this.send(() => page.keyboard.press('Escape'));
    return this.closesWithin();
  }
}

export type Opened = { popup: Tab } | { layer: Layer; frame: Frame };

/**
 * Call this before a click in `frame`. The returned function finds the dialog that has opened
 * since.
 */
export async function watchForDialog(
  call: TabCall,
  frame: Frame,
): Promise<(timeoutMs: number) => Promise<Opened | undefined>> {
  const { tab, browser, signal } = call;
  const tabsBefore = new Set(browser.tabs.open);
  // Watch the parent frames too, since a framed page often opens its dialog there.
  const bodies: (ElementId & { frame: Frame })[] = [];
  for (let each: Frame | null = frame; each; each = each.parentFrame()) {
    const [body] = await tab.looks.inspector.call(each, 'find', 'body');
    if (body) bodies.push({ ...body, frame: each });
  }
  await Promise.all(bodies.map((body) => askPage(call, body, 'noteLayers')));

  async function openedNow(): Promise<Opened | undefined> {
    const popup = browser.tabs.open.find((each) => each.opener === tab && !tabsBefore.has(each));
    if (popup) return { popup };
    if (tab.network.navigatingTo) return undefined;
    for (const body of bodies) {
      const layer = await askPage(call, body, 'newLayer');
      if (layer) return { layer, frame: body.frame };
    }
    return undefined;
  }

  return async (timeoutMs) => {
    let opened = await openedNow();
    const hasOpened = async (): Promise<boolean> => (opened = await openedNow()) !== undefined;
    if (!opened && timeoutMs) await until(hasOpened, { timeoutMs, intervalMs: POLL_MS, signal });
    return opened;
  };
}

/** A popup window is a tab, so `work` runs under that tab's lease. */
export async function inDialog<T>(
  call: TabCall,
  opened: Opened,
  work: (dialog: Dialog) => Promise<T>,
): Promise<T> {
  if ('layer' in opened) {
    const box = elementIn(opened.frame, { ...opened.layer, role: 'dialog', name: '' });
    return work(new Dialog(call, box));
  }
  const { browser, cwd, signal, request } = call;
  const tab = opened.popup;
  return tab.withLease(async (lease) => {
    const { page } = tab;
    await page.waitForLoadState('domcontentloaded');
    await lease.watchPage(CLOSING_MS);
    lease.watchNetwork();
    const stock = new StockTools(browser.stock, { page, cwd, signal, format: request.format });
    return work(new Dialog({ ...call, tab, lease, stock }));
  });
}
