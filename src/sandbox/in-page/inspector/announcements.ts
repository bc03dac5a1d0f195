import { closest } from '../perception/flat-tree';
import { TABLE } from '../perception/table-markup';
import { wordsIn } from '../perception/text';
import { isDrawn } from '../perception/visibility';
import type { Announcement } from '../protocol/reading';
import type { Refs } from './refs';

const LIVE_REGION =
  '[role=alert], [role=status], [role=log], [aria-live=polite], [aria-live=assertive], [class*=toast i], [class*=snackbar i]';
const POLITE_REGION = ':is([role=status], [aria-live=polite]):not([role=alert])';
const MAX_KEPT = 100;
/** Longer text is page content, not a message. */
const MAX_MESSAGE_CHARS = 500;

interface Message {
  number: number;
  region: Element;
  source: Element;
  text: string;
}

function messageIn(element: Element): string {
  const isShort = (element.textContent ?? '').length < 10 * MAX_MESSAGE_CHARS;
  const text = isShort && isDrawn(element) ? wordsIn(element) : '';
  return text.length <= MAX_MESSAGE_CHARS ? text : '';
}

/** Some libraries make the whole loading area a live region. Table rows are not messages. */
function isWrapperOfTable(region: Element): boolean {
  return region.matches('[aria-live]:not([role])') && region.querySelector(TABLE) !== null;
}

/**
 * Records the text of alerts, toasts and live regions, which may be gone before the next reading.
 */
export class Announcements {
  private messages: Message[] = [];
  private count = 0;
  private readonly lastText = new WeakMap<Element, string>();
  private readonly unread = new Map<Element, Element>();

  constructor(private readonly refs: Refs) {
    for (const region of document.querySelectorAll(LIVE_REGION))
      this.lastText.set(region, messageIn(region));
  }

  noteChange(element: Element, isAdded: boolean): void {
    const around = closest(element, LIVE_REGION);
    const mayShowMore = isAdded || element.childElementCount < 10;
    if (around) this.unread.set(isAdded ? element : around, around);
    else if (mayShowMore && element !== document.body && element !== document.documentElement)
      for (const region of element.querySelectorAll(LIVE_REGION)) this.unread.set(region, region);
    if (this.unread.size) queueMicrotask(() => this.readChanged());
  }

  list(): Announcement[] {
    this.readChanged();
    return this.messages.map(({ number, region, source, text }) => ({
      number,
      regionId: this.refs.idOf(region),
      text,
      isGone: !messageIn(source).includes(text),
      isStatus: source === region && region.matches(POLITE_REGION),
    }));
  }

  private readChanged(): void {
    const changed = [...this.unread].slice(-MAX_KEPT);
    this.unread.clear();
    for (const [source, region] of changed) {
      if (isWrapperOfTable(region)) continue;
      const text = messageIn(source);
      const isRepeated =
        this.lastText.get(source) === text ||
        (source !== region && this.lastText.get(region) === text);
      this.lastText.set(source, text);
      this.lastText.set(region, messageIn(region));
      if (!text || isRepeated) continue;
      this.count += 1;
      this.messages = [
        ...this.messages.slice(1 - MAX_KEPT),
        { number: this.count, region, source, text },
      ];
    }
  }
}
