/** A slider, or a spin button that the page draws. */

import { isUnseenControl } from '../../in-page/inspector/fields/boxes';
import { NATIVE } from '../../in-page/inspector/fields/controls';
import { type PageMethods, type PageWidget, single } from '../../in-page/inspector/fields/widget';
import { selfAndAncestors } from '../../in-page/perception/flat-tree';
import { boxOf, middleOfBox } from '../../in-page/perception/geometry';
import { type Stepper, type StepperQueries } from './protocol';

function stepperOf(thumb: Element): Stepper {
  const numberIn = (name: 'value' | 'min' | 'max', aria: string): number | undefined => {
    const given = (thumb instanceof HTMLInputElement && thumb[name]) || thumb.getAttribute(aria);
    return given ? Number(given) : undefined;
  };
  const isVertical = thumb.getAttribute('aria-orientation') === 'vertical';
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
  if (getComputedStyle(thumb).direction === 'rtl') across.reverse();
  return {
    now: numberIn('value', 'aria-valuenow'),
    min: numberIn('min', 'aria-valuemin'),
    max: numberIn('max', 'aria-valuemax'),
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
  recognise(control) {
    if (control.matches('input[type=range]') && isUnseenControl(control))
      return single(
        control,
        [...selfAndAncestors(control)].find((each) => !isUnseenControl(each)),
      );
    if (control.matches(NATIVE)) return undefined;
    const isSpinButton = control.role === 'spinbutton' && !control.querySelector('input');
    return isSpinButton || control.role === 'slider' ? single(control) : undefined;
  },
  read: ({ control }) => ({ values: [String(stepperOf(control).now ?? '')] }),
  format: ({ control }, [now]) => control.getAttribute('aria-valuetext') ?? now,
  queries: { scale: stepperOf } satisfies PageMethods<StepperQueries>,
};
