/** A slider, or a spin button that is not a native input. */

import { isUnseenControl } from '../../in-page/inspector/fields/boxes';
import { NATIVE } from '../../in-page/inspector/fields/controls';
import {
  type PageField,
  type PageMethods,
  type PageTools,
  type PageWidget,
  single,
} from '../../in-page/inspector/fields/widget';
import { parentOf, selfAndAncestors, selfAndDescendants } from '../../in-page/perception/flat-tree';
import { boxOf, isRightToLeft, middleOfBox } from '../../in-page/perception/geometry';
import {
  looksLikeThumb,
  positionOf,
  numberIn,
  readoutOf,
  thumbsOnTrack,
  trackOf,
} from './page-drawn';
import { type Stepper, type StepperQueries } from './protocol';

/** The role may be on the whole slider instead of its thumb. */
function thumbOf(control: Element): Element {
  const isLarge = boxOf(control).width > 3 * boxOf(control).height;
  return (isLarge && [...selfAndDescendants(control)].find(looksLikeThumb)) || control;
}

function declaredNumber(
  control: Element,
  name: 'value' | 'min' | 'max',
  aria: string,
): number | undefined {
  const given =
    (control instanceof HTMLInputElement && control[name]) || control.getAttribute(aria);
  return given ? Number(given) : undefined;
}

function valueOf(control: Element): Pick<Stepper, 'now' | 'isGuessed'> {
  const now = declaredNumber(control, 'value', 'aria-valuenow') ?? numberIn(control.ariaValueText);
  return now === undefined ? readoutOf(thumbOf(control)) : { now, isGuessed: false };
}

/** Thumbs may cross, so their order in the markup does not count. */
function thumbsByValue(control: Element): Element[] {
  return thumbsOnTrack(control).sort((a, b) => (valueOf(a).now ?? 0) - (valueOf(b).now ?? 0));
}

function textOf(control: Element): string {
  return String(valueOf(control).now ?? '');
}

/** The element that gets the keys. A thumb may be the tab stop for a hidden input inside it. */
function focusableOf(control: Element, thumb: Element): Element {
  const parent = parentOf(control);
  if (control.matches('[tabindex="-1"]') && parent?.matches('[tabindex="0"]')) return parent;
  const inThumb = [...selfAndDescendants(thumb)];
  return inThumb.find((each) => each.matches('input, [tabindex]')) ?? control;
}

function stepperOf(control: Element, { refTo }: PageTools): Stepper {
  const thumb = thumbOf(control);
  const track = boxOf(trackOf(thumb) ?? thumb);
  const isVertical = control.ariaOrientation === 'vertical' || track.height > 3 * track.width;
  const boxes = [...selfAndAncestors(thumb)].map(boxOf);
  const own = boxes.find(({ width, height }) => width > 2 && height > 2) ?? boxes[0];
  const isLong = ({ width, height }: DOMRect): boolean =>
    isVertical ? height > 3 * own.width : width > 3 * own.height;
  const { left, right, top, bottom } = boxes.find(isLong) ?? own;
  const { x, y } = middleOfBox(own);
  const across: Stepper['track'] = [
    { x: left - x, y: 0 },
    { x: right - x, y: 0 },
  ];
  if (isRightToLeft(thumb)) across.reverse();
  return {
    ...valueOf(control),
    position: positionOf(thumb),
    min: declaredNumber(control, 'min', 'aria-valuemin'),
    max: declaredNumber(control, 'max', 'aria-valuemax'),
    thumb: refTo([...selfAndAncestors(thumb)].find((each) => !isUnseenControl(each)) ?? thumb),
    focusable: refTo(focusableOf(control, thumb)),
    track: isVertical
      ? [
          { x: 0, y: bottom - y },
          { x: 0, y: top - y },
        ]
      : across,
  };
}

export const stepper: PageWidget = {
  kind: 'stepper',
  mayBe: looksLikeThumb,
  recognise(control) {
    if (control.matches('input[type=range]') && isUnseenControl(control))
      return single(
        control,
        [...selfAndAncestors(control)].find((each) => !isUnseenControl(each)),
      );
    if (control.matches(NATIVE)) return undefined;
    const isSpinButton = control.role === 'spinbutton' && !control.querySelector('input');
    if (isSpinButton) return single(control);
    const isSlider = control.role === 'slider' || (!control.role && looksLikeThumb(control));
    // The track is the field's box, since the label stands beside the track and not the thumb.
    return isSlider ? single(control, control.role ? control : trackOf(control)) : undefined;
  },
  // The thumbs of a range may each have a name, while the label belongs to the whole.
  gather(_, fields) {
    const slider = fields.find(({ widget }) => widget === stepper);
    const thumbs = slider ? thumbsOnTrack(slider.control) : [];
    // A box beside the track may repeat a thumb's number.
    const isPart = ({ control }: PageField): boolean =>
      thumbs.includes(control) ||
      (control instanceof HTMLInputElement && thumbs.map(textOf).includes(control.value));
    return fields.every(isPart) ? slider : undefined;
  },
  // Moving one thumb may push another, so all of them are read.
  read: ({ control }) => ({ values: thumbsByValue(control).map(textOf) }),
  facts: ({ control }) => ({ isGuessed: valueOf(control).isGuessed }),
  format: ({ control }) =>
    control.ariaValueText ?? (valueOf(control).isGuessed ? '' : textOf(control)),
  queries: {
    scale: stepperOf,
    thumbs: (control, { refTo }) => thumbsByValue(control).map((each) => refTo(each)),
  } satisfies PageMethods<StepperQueries>,
};
