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
/** A longer text is a part of the page, not a message. */
const MAX_MESSAGE_CHARS = 500;

interface Heard {
  number: number;
  region: Element;
  speaker: Element;
  text: string;
}

function messageIn(element: Element): string {
  const isShort = (element.textContent ?? '').length < 10 * MAX_MESSAGE_CHARS;
  const text = isShort && isDrawn(element) ? wordsIn(element) : '';
  return text.length <= MAX_MESSAGE_CHARS ? text : '';
}

/** A library may make a live region of all that it is loading. Rows are no messages. */
function isWrapperOfTable(region: Element): boolean {
  return region.matches('[aria-live]:not([role])') && region.querySelector(TABLE) !== null;
}

/** Remembers what alerts, toasts and live regions say, since they may be gone before anyone looks. */
export class Announcements {
  private heard: Heard[] = [];
  private count = 0;
  private readonly lastText = new WeakMap<Element, string>();
  private readonly waiting = new Map<Element, Element>();

  constructor(private readonly refs: Refs) {
    for (const region of document.querySelectorAll(LIVE_REGION))
      this.lastText.set(region, messageIn(region));
  }

  noteChange(element: Element, isAdded: boolean): void {
    const around = closest(element, LIVE_REGION);
    const mayShowMore = isAdded || element.childElementCount < 10;
    if (around) this.waiting.set(isAdded ? element : around, around);
    else if (mayShowMore && element !== document.body && element !== document.documentElement)
      for (const region of element.querySelectorAll(LIVE_REGION)) this.waiting.set(region, region);
    if (this.waiting.size) queueMicrotask(() => this.listen());
  }

  list(): Announcement[] {
    this.listen();
    return this.heard.map(({ number, region, speaker, text }) => ({
      number,
      regionId: this.refs.idOf(region),
      text,
      isGone: !messageIn(speaker).includes(text),
      isStatus: speaker === region && region.matches(POLITE_REGION),
    }));
  }

  private listen(): void {
    const speakers = [...this.waiting].slice(-MAX_KEPT);
    this.waiting.clear();
    for (const [speaker, region] of speakers) {
      if (isWrapperOfTable(region)) continue;
      const text = messageIn(speaker);
      const isRepeated =
        this.lastText.get(speaker) === text ||
        (speaker !== region && this.lastText.get(region) === text);
      this.lastText.set(speaker, text);
      this.lastText.set(region, messageIn(region));
      if (!text || isRepeated) continue;
      this.count += 1;
      this.heard = [
        ...this.heard.slice(1 - MAX_KEPT),
        { number: this.count, region, speaker, text },
      ];
    }
  }
}
