/** Marks the fields among the nodes of a reading, and the nodes that are only their parts. */

import { closest, isWithin } from '../../perception/flat-tree';
import { boxOf } from '../../perception/geometry';
import { isPlaceholder } from '../../perception/seen-text';
import { isDrawn } from '../../perception/visibility';
import { TreeBuilder } from '../../playwright/tree-builder';
import type { FieldLine, FlatNode } from '../../protocol/reading';
import { CONTROL_ROLES, FIELD_ROLES } from '../../protocol/roles';
import { fitting, fold } from '../../protocol/words';
import { Refs } from '../refs';
import { isBackstage, isChecked, isDeclaredControl, TOGGLES } from './controls';
import { isInPopupOf } from './drawn-values';
import { groupAround } from './fields-in';
import { drawnInPlaceOf } from './find-field';
import { labelOfField } from './labels';
import { problemOf } from './problems';
import { fieldOfControl, isControl, isField } from './recognise';
import { contentOfField, controlFacts, shownValueOf } from './values';
import type { PageField } from './widget';

/** How many nodes away a field's label or error text may be. */
const NEARBY = 8;
/** Any further fields are listed by their parts. */
const MAX_FIELDS = 400;

/** The field that starts at this node. Menu items and listboxes keep their own lines. */
function fieldAt(node: FlatNode, element: Element): PageField | undefined {
  if (node.role === 'text' || node.role === 'listbox' || /^menuitem/.test(node.role))
    return undefined;
  const mayBeOne = FIELD_ROLES.has(node.role) || node.use || node.cursor || node.role === 'button';
  if (!mayBeOne) return undefined;
  const hidden = element.matches('label')
    ? (element as HTMLLabelElement).control
    : element.previousElementSibling;
  const isStandIn =
    hidden?.matches(TOGGLES) && !isDrawn(hidden) && fieldOfControl(hidden).root === element;
  if (!isStandIn && !isControl(element)) return undefined;
  const field = fieldOfControl(isStandIn ? (hidden as Element) : element);
  return isField(field) ? field : undefined;
}

class Marker {
  private readonly marked = new Set<Element>();
  private readonly grouped = new Set<Element>();

  constructor(
    private readonly nodes: FlatNode[],
    private readonly sources: Element[],
    private readonly builder: TreeBuilder,
    private readonly refs: Refs,
  ) {}

  markAll(): void {
    for (const [index, node] of this.nodes.entries()) {
      const standIn = this.sources[index].closest('select, input, textarea, button');
      if (standIn && (isBackstage(standIn) || drawnInPlaceOf(standIn))) node.fieldPart ??= 'other';
      const field = node.field || node.fieldPart ? undefined : fieldAt(node, this.sources[index]);
      if (!field || this.marked.has(field.control)) continue;
      if (this.marked.add(field.control).size > MAX_FIELDS) return;
      this.markGroupOf(field, index);
      this.mark(field, index);
    }
  }

  /** The indexes of the first and last nodes inside a box. */
  private spanOf(root: Element, index: number): [number, number] {
    const isInside = (at: number): boolean =>
      this.sources[at] !== undefined && isWithin(this.sources[at], root);
    let [first, last] = [index, index];
    while (isInside(first - 1)) first -= 1;
    while (isInside(last + 1)) last += 1;
    return [first, last];
  }

  private markGroupOf(field: PageField, index: number): void {
    const group = this.grouped.has(field.control) ? undefined : groupAround(field);
    if (!group) return;
    for (const part of group.parts) this.grouped.add(part);
    const [first, last] = this.spanOf(group.root, index);
    const line = this.lineOf(group, group.root);
    if (!line.name || this.sources[first] !== group.root || this.nodes[first].role === 'text')
      return;
    this.nodes[first].field = line;
    this.markLabelAndError(line, first, last);
  }

  private lineOf(field: PageField, element: Element, node?: FlatNode): FieldLine {
    const { widget, control } = field;
    const isToggle = widget.isCheckable === true;
    const role = widget.roleOf?.(field) ?? this.builder.roleOf(control);
    const label = labelOfField(field, this.builder);
    const isLoose = label.holder !== undefined;
    // In a table, the text before a field belongs to another column.
    const name = isLoose && node?.column ? undefined : label.words;
    const keepsValue = widget.hasOwnValue && field.parts.length === 1;
    const own = keepsValue ? controlFacts(control, this.builder.roleOf(control)) : undefined;
    return {
      id: this.refs.idOf(element),
      ref: this.refs.refOf(element),
      role,
      name: name || undefined,
      value: isToggle ? undefined : keepsValue ? own?.value : shownValueOf(field, this.builder),
      checked:
        isToggle && node?.checked !== 'mixed' ? isChecked(control) || undefined : node?.checked,
      disabled: node?.disabled ?? (control.matches(':disabled') || undefined),
      partial:
        own?.partial ??
        (widget.drawsValue
          ? contentOfField(field, this.builder).isPartial || undefined
          : undefined),
      required: label.isRequired || undefined,
      error: problemOf(field),
      hasLooseLabel: (isLoose && isToggle && role !== 'switch') || undefined,
    };
  }

  private mark(field: PageField, index: number): void {
    const { widget, control, root, parts } = field;
    const [first, last] = this.spanOf(root, index);
    const ofControl = this.sources.indexOf(control, first);
    const at = ofControl >= 0 && this.nodes[ofControl].role !== 'text' ? ofControl : index;
    const isDrawnInPlace = ofControl < 0 && widget.isCheckable;
    const line = this.lineOf(
      field,
      parts.length > 1 || isDrawnInPlace ? root : control,
      this.nodes[at],
    );
    if (isDrawnInPlace && control.matches('input')) line.role = (control as HTMLInputElement).type;
    // A box with an arrow but no role or label may not be a field at all.
    if (!line.name && !isDeclaredControl(control)) return;
    this.nodes[at].field = line;
    // A drop-down's input may be transparent while the field draws its value in plain view.
    if (widget.drawsValue && this.hasOnlySeenText(first, last)) delete this.nodes[at].unseen;
    this.markLabelAndError(line, first, last);
    if (widget.drawingOf) this.markDrawing(field, at);
    else if (!widget.listsParts) this.markParts(field, first, last);
  }

  private hasOnlySeenText(first: number, last: number): boolean {
    const texts = this.nodes.slice(first, last + 1).filter(({ role }) => role === 'text');
    return texts.length > 0 && !texts.some(({ unseen }) => unseen);
  }

  /** Marks a code editor's lines, line numbers and minimap as parts of the field. */
  private markDrawing(field: PageField, index: number): void {
    const editor = field.widget.drawingOf?.(field);
    if (!editor) return;
    const [first, last] = this.spanOf(editor.root, index);
    for (let at = first; at <= last; at++) {
      const [node, source] = [this.nodes[at], this.sources[at]];
      if (node.field) continue;
      // A second, hidden textarea receives an input method's keys.
      if (source.matches('textarea[aria-hidden=true]')) node.fieldPart ??= 'value';
      if (CONTROL_ROLES.has(node.role)) continue;
      const isInLine = editor.lines.some((line) => line.contains(source));
      const isWordless = /^\d*$/.test(fold(node.text ?? node.name ?? ''));
      if (isInLine || isWordless) node.fieldPart ??= 'other';
    }
  }

  private markParts({ widget, root, parts }: PageField, first: number, last: number): void {
    const frame = boxOf(root);
    const showsValue = widget.drawsValue === true;
    for (let at = first; at <= last; at++) {
      const [node, source] = [this.nodes[at], this.sources[at]];
      const isInPopup =
        source !== root && (isInPopupOf(root, source) || boxOf(source).top >= frame.bottom);
      const isOwnButton =
        /^(button|link)$/.test(node.role) && !showsValue && source.textContent?.trim().length > 1;
      const isHint = (): boolean =>
        !/[\p{L}\p{N}\p{Sc}%]/u.test(node.text ?? '') ||
        closest(source, 'legend') !== undefined ||
        isPlaceholder({ holder: source, words: node.text ?? '' }, false);
      const isOwnText = node.role === 'text' && !showsValue && (widget.isCheckable || !isHint());
      if (node.field || node.fieldPart || isInPopup || isOwnButton || isOwnText) continue;
      node.fieldPart =
        node.role === 'text' || (showsValue && parts.length === 1 && source === parts[0])
          ? 'value'
          : 'other';
    }
  }

  /** Marks the label and the error text as parts, since the field's own line shows them. */
  private markLabelAndError(
    { name, error, hasLooseLabel }: FieldLine,
    first: number,
    last: number,
  ): void {
    const nearby = this.nodes
      .slice(Math.max(0, first - NEARBY), last + NEARBY)
      .filter(({ role, field }) => !field && /^(text|generic)$/.test(role));
    const isLabel = fitting({ name, partial: false });
    for (const node of nearby) {
      const words = fold(node.text ?? node.name ?? '');
      const isNamed =
        name &&
        !hasLooseLabel &&
        isLabel(words) &&
        !/^(heading|button|link|columnheader|paragraph)$/.test(this.nodes[node.parentIndex]?.role);
      const isMark = /^[*＊:：]$/.test(words) && node.inLabel;
      if (isNamed || isMark || words === error) node.fieldPart ??= 'label';
    }
  }
}

/** `sources` has the element of each node. */
export function markFields(
  nodes: FlatNode[],
  sources: Element[],
  builder: TreeBuilder,
  refs: Refs,
): void {
  new Marker(nodes, sources, builder, refs).markAll();
}
