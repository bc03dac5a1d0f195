/** Walks the DOM once, and lists its nodes with their text. */
import { isRed } from '../perception/colour';
import { childElementsOf, classesOf, parentOf } from '../perception/flat-tree';
import { headingAbove } from '../perception/table';
import { keepsWhiteSpace } from '../perception/text-flow';
import { type Appearance, appearanceOf, type Run, RunWalk } from '../perception/text-walk';
import { isInHiddenContent } from '../perception/visibility';
import type { FlatNode } from '../protocol/reading';
import { CONTROL_ROLES, FIELD_ROLES } from '../protocol/roles';
import { fold } from '../protocol/words';
import { tableNodesIn } from './canvas-table';
import { isNoticeClass, stateInClasses } from './classes';
import { elementFacts, type Sources } from './element-facts';
import { hintFor, textColourHint, SHAPES } from './hints';
import type { Mutations } from './mutations';
import { followsGap, type Parts } from './parts';
import type { Surroundings } from './usable';

const MAX_NOTICE_CHARS = 600;

export interface WalkOptions extends Sources {
  mutations: Mutations;
  parts: Parts;
  /** Elements whose content is nested too deeply to read. */
  unreadable: Set<Element>;
  /** If set, each node reports how it has changed since this revision. */
  since?: number;
  boxes?: boolean;
}

/** The state that an element passes down to its descendants. */
interface Inherited extends Surroundings, Appearance {
  parentIndex: number;
  isAdded?: boolean;
  inNotice?: true;
  inLabel?: true;
  /** The class state of a wrapper that is not a node itself. */
  classState?: string;
  /** The floating position of such a wrapper. */
  floats?: FlatNode['floats'];
}

export class Walk extends RunWalk<Inherited> {
  /** For each node, its element. For a text node, the element that contains its first words. */
  readonly sources: Element[] = [];
  private readonly nodes: FlatNode[] = [];
  private readonly visited = new Set<Element>();
  protected readonly keepsUnseenText = true;
  /** The last text node, while further text can still be appended to it. */
  private openText?: FlatNode;
  private seenTexts = 0;

  constructor(private readonly options: WalkOptions) {
    super();
  }

  list(root: Element): FlatNode[] {
    const parent = parentOf(root);
    this.visit(root, {
      parentIndex: -1,
      isHidden: parent !== undefined && isInHiddenContent(parent),
      parentStyle: parent && getComputedStyle(parent),
    });
    return this.nodes;
  }

  protected override includes(element: Element, style: CSSStyleDeclaration): boolean {
    if (this.visited.has(element)) return false;
    this.visited.add(element);
    const isListed = element.localName === 'optgroup' || this.options.stockFacts.has(element);
    return isListed || super.includes(element, style);
  }

  protected readElement(element: Element, style: CSSStyleDeclaration, inherited: Inherited): void {
    const own = this.inheritedFrom(element, style, inherited);
    const node = this.startNode(element, style, inherited, own);
    const before = {
      seen: this.seenTexts,
      unseen: this.unseenTexts,
      ligatures: this.ligatures.length,
      nodes: this.nodes.length,
    };
    if (node && element.localName === 'canvas') this.visitCanvas(element);
    this.readContent(element, style, own);
    if (!node) return;

    this.openText = undefined;
    const hasSeenText = this.seenTexts > before.seen;
    const hasUnseenText = this.unseenTexts > before.unseen;
    const isControl =
      CONTROL_ROLES.has(node.role) || node.use !== undefined || node.cursor !== undefined;
    // An icon's screen-reader label is invisible, but the icon itself is visible.
    const showsIcon =
      isControl &&
      !own.isHidden &&
      (node.role !== 'link' ||
        element.firstElementChild !== null ||
        style.backgroundImage !== 'none');
    if (hasUnseenText && !hasSeenText && !showsIcon) node.unseen = true;
    if (
      own.isHidden &&
      node.value &&
      !node.partial &&
      element.matches('input:not([type=file], [type=range])')
    )
      node.unseen = true;
    const hasWords =
      hasSeenText ||
      hasUnseenText ||
      this.nodes.slice(before.nodes, before.nodes + 5).some(({ name }) => name);
    if (isControl || element.matches(SHAPES))
      this.nameControl(element, node, hasWords, this.ligatures.slice(before.ligatures));
    if (element instanceof SVGTextElement) node.hint ??= textColourHint(style);
  }

  private visitCanvas(canvas: Element): void {
    for (const [node, source] of tableNodesIn(canvas, this.nodes.length, this.options)) {
      this.nodes.push(node);
      this.sources.push(source);
    }
  }

  private inheritedFrom(
    element: Element,
    style: CSSStyleDeclaration,
    inherited: Inherited,
  ): Inherited {
    const { mutations, since } = this.options;
    const { position } = style;
    const classes = element === document.body ? '' : classesOf(element);
    const isNotice =
      classes !== '' &&
      isNoticeClass(classes) &&
      !element.matches('a, button') &&
      (element.textContent ?? '').length < MAX_NOTICE_CHARS;
    return {
      ...inherited,
      ...appearanceOf(element, style, inherited),
      isAdded:
        inherited.isAdded ||
        (since !== undefined && mutations.changeOf(element, since) === 'added'),
      inNotice: isNotice || inherited.inNotice,
      inLabel: element.localName === 'label' || inherited.inLabel,
      classState: stateInClasses(classes) ?? inherited.classState,
      floats: position === 'absolute' || position === 'fixed' ? position : inherited.floats,
    };
  }

  /**
   * If the element becomes a node, lists it and records it in `own` as the parent of its content.
   */
  private startNode(
    element: Element,
    style: CSSStyleDeclaration,
    inherited: Inherited,
    own: Inherited,
  ): FlatNode | undefined {
    const { refs, parts, mutations, since, boxes, unreadable } = this.options;
    if (element.shadowRoot) mutations.watch(element.shadowRoot);
    const kept = parts.get(element);
    const omitted = kept && childElementsOf(element).length - kept.length;
    const facts =
      elementFacts(element, style, inherited, this.options) ??
      (kept ? { role: 'generic' } : undefined);
    const isChanged = since !== undefined && mutations.changeOf(element, since) === 'changed';
    if (!facts) {
      const parent = this.nodes[inherited.parentIndex];
      if (isChanged && parent) parent.change ??= 'changed';
      return undefined;
    }
    const place = parentOf(element);
    const node: FlatNode = Object.assign(facts, {
      parentIndex: inherited.parentIndex,
      id: refs.idOf(element),
      placeId: place && refs.idOf(place),
    });
    if (unreadable.has(element)) node.unreadable = true;
    else node.omitted = omitted;
    const hasAriaState =
      node.selected || node.checked || node.pressed || node.expanded || node.disabled;
    if (!hasAriaState) node.classState = own.classState;
    if (own.isHidden) node.isModal = undefined;
    node.inNotice = own.inNotice;
    node.followsGap = followsGap(element, parts) || undefined;
    node.keepsLayout = keepsWhiteSpace(style) || undefined;
    node.change = own.isAdded ? 'added' : isChanged ? 'changed' : undefined;
    if (boxes) {
      const { x, y, width, height } = element.getBoundingClientRect();
      node.box = {
        x: Math.round(x),
        y: Math.round(y),
        width: Math.round(width),
        height: Math.round(height),
      };
    }

    node.floats = own.floats;
    own.floats = undefined;
    own.classState = undefined;
    own.parentIndex = this.nodes.push(node) - 1;
    this.sources.push(element);
    if (CONTROL_ROLES.has(node.role) && node.role !== 'listbox') own.controlRole = node.role;
    else if (node.cursor || node.use === 'clickable')
      own.controlRole ??= node.role === 'img' || element.matches('svg, g') ? 'img' : 'generic';
    this.openText = undefined;
    return node;
  }

  protected override readChildren(
    element: Element,
    style: CSSStyleDeclaration,
    own: Inherited,
  ): void {
    super.readChildren(element, style, own);
    for (const id of element.getAttribute('aria-owns')?.split(/\s+/) ?? []) {
      const owned = document.getElementById(id);
      if (owned) this.visit(owned, { ...own, isHidden: isInHiddenContent(owned) });
    }
  }

  protected addRun(run: Run, { parentIndex, inLabel }: Inherited): void {
    const { gap, words, mark } = run;
    const unseen = run.isUnseen || undefined;
    if (!unseen) this.seenTexts += 1;
    if (this.openText && this.openText.unseen === unseen && this.openText.mark === mark) {
      this.openText.text += gap + words;
    } else {
      const keepsLayout = run.keepsLayout || undefined;
      this.openText = {
        role: 'text',
        parentIndex,
        text: words,
        gap,
        keepsLayout,
        mark,
        unseen,
        inLabel,
      };
      this.nodes.push(this.openText);
      this.sources.push(run.holder);
    }
    // A red asterisk or amount is not an error message.
    if (/\p{L}{2}/u.test(words) && isRed(run.style.color)) this.openText.isRed = true;
  }

  private nameControl(
    element: Element,
    node: FlatNode,
    hasWords: boolean,
    ligatures: string[],
  ): void {
    for (const ligature of ligatures)
      node.name &&= fold(node.name.replace(ligature, '')) || undefined;
    if (node.name || (hasWords && node.value === undefined)) return;
    node.column = headingAbove(element);
    const isField = FIELD_ROLES.has(node.role) || node.value !== undefined;
    if (node.isCanvas) node.hint = node.role === 'canvas' ? undefined : 'canvas';
    else if (!isField) node.hint ??= hintFor(element, ligatures);
  }
}
