/** Sets custom sliders and spin buttons with the keyboard, or else by dragging. */

import { clamp } from 'es-toolkit';
import { AgentError } from '../../../shared/text/errors';
import { own, quoted, text, type Wording } from '../../../shared/text/text';
import { named } from '../../snapshot/naming';
import { reach } from '../../actions/pointer/reach';
import { idOf } from '../../actions/targets/element';
import { obstacleError } from '../../actions/targets/obstacles';
import { Editing } from '../../actions/fields/editing';
import { ACCEPTED, refused, type Report } from '../../actions/fields/field';
import { plainDigits } from '../../actions/fields/values/digits';
import { splitRange } from '../../actions/fields/values/moments';
import type { ElementRef } from '../../in-page/protocol/fields';
import { type Driver, pageCaller, statePerAttempt, TYPING } from '../driver';
import type { Stepper, StepperQueries } from './protocol';

const MAX_PRESSES = 600;
const MAX_ROUNDS = 12;
const MANY_STEPS = 15;
/** Fractions of the track. A page may round the pointer's position to a neighbouring value. */
const NUDGES = [0, 0.003, -0.003, 0.006, -0.006, 0.012, -0.012, 0.025, -0.025, 0];

const askPage = pageCaller<StepperQueries>('stepper');

class ThumbMover {
  constructor(
    private readonly editing: Editing,
    private readonly control: ElementRef,
    private readonly wanted: number,
  ) {}

  async read(): Promise<Stepper | undefined> {
    return askPage(this.editing, 'scale', this.control);
  }

  /** The distance from the current value to the wanted one. */
  private async gap(): Promise<number> {
    await this.editing.settle();
    return this.wanted - ((await this.read())?.now ?? this.wanted);
  }

  /**
   * Presses a pair of keys while that brings the value closer. Returns false if they do nothing.
   */
  async byKeys(up: string, down: string): Promise<boolean> {
    const { keyboard } = this.editing.call.tab.page;
    let gap = await this.gap();
    let step = 0;
    for (let round = 0; round < MAX_ROUNDS && gap; round++) {
      const presses = step ? Math.min(Math.round(Math.abs(gap) / step), MAX_PRESSES) : 1;
      if (!presses) break;
      for (let press = 0; press < presses; press++) await keyboard.press(gap > 0 ? up : down);
      const left = await this.gap();
      if (left === gap) return step > 0;
      // On a reversed scale, swap the keys.
      if (!step && Math.sign(gap - left) !== Math.sign(gap)) [up, down] = [down, up];
      step = Math.abs(gap - left) / presses;
      gap = left;
      if (up !== 'PageUp' && round === 0 && Math.abs(gap) / step > MANY_STEPS) {
        await this.byKeys('PageUp', 'PageDown');
        gap = await this.gap();
      }
    }
    return true;
  }

  /** Keeps the thumb pressed while `steer` moves it to fractions of the track, from 0 to 1. */
  private async drag(
    steer: (moveTo: (fraction: number) => Promise<void>, start: number) => Promise<void>,
  ): Promise<void> {
    const { call, field } = this.editing;
    const { mouse } = call.tab.page;
    const { thumb } = (await this.read()) as Stepper;
    const { point } = await reach(call, { ...field, ...thumb, position: undefined }, {});
    await mouse.move(point.x, point.y);
    await this.editing.settle();
    const [low, high] = ((await this.read()) as Stepper).track;
    const start = Math.hypot(low.x, low.y) / Math.hypot(high.x - low.x, high.y - low.y);
    const moveTo = (fraction: number): Promise<void> =>
      mouse.move(
        point.x + low.x + (high.x - low.x) * fraction,
        point.y + low.y + (high.y - low.y) * fraction,
        { steps: 2 },
      );
    await mouse.down();
    try {
      await steer(moveTo, start);
    } finally {
      await mouse.up();
    }
  }

  /**
   * Drags the thumb away and back, so that the page side can see which number changes with it.
   * Returns false if it did not come back to the same place.
   */
  async findReadout(): Promise<boolean> {
    const before = await this.read();
    const isBack = async (): Promise<boolean> => {
      await this.editing.settle();
      return (await this.read())?.position === before?.position;
    };
    await this.drag(async (moveTo, start) => {
      await moveTo(start < 0.5 ? start + 0.4 : start - 0.4);
      await this.gap();
      for (const nudge of NUDGES) {
        await moveTo(start + nudge);
        if (await isBack()) return;
      }
    });
    return isBack();
  }

  /** Drags the thumb to the estimated position, then refines that by bisection. */
  async byPointer({ min = 0, max = 100 }: Stepper): Promise<void> {
    let [least, most] = [-0.1, 1.1];
    let fraction = clamp((this.wanted - min) / (max - min), 0, 1);
    await this.drag(async (moveTo) => {
      for (let round = 0; round < MAX_ROUNDS; round++) {
        await moveTo(fraction);
        const gap = await this.gap();
        if (!gap) break;
        if (gap > 0) least = fraction;
        else most = fraction;
        fraction = (least + most) / 2;
      }
    });
  }
}

/** One number, or one for each end of a range. */
function numbersIn({ entry }: Editing): number[] {
  return splitRange(plainDigits(entry.value)).map((end) =>
    end ? Number(end.replace(/%$/, '')) : NaN,
  );
}

/** The value for each thumb, from the lowest up. */
const stateOf = statePerAttempt<{ wanted?: number[] }>(() => ({}));

function wantedValues(editing: Editing): number[] {
  return stateOf(editing).wanted ?? numbersIn(editing);
}

async function moveThumb(editing: Editing, thumb: ElementRef, wanted: number): Promise<void> {
  const { field } = editing;
  const mover = new ThumbMover(editing, thumb, wanted);
  const isSlider = field.type !== 'spinbutton';
  const start = await mover.read();
  if (!start || start.now === wanted) return;
  const takesKeys =
    (await editing.ask('focus', idOf(start.focusable))) &&
    ((await mover.byKeys('ArrowUp', 'ArrowDown')) ||
      (isSlider &&
        ((await mover.byKeys('ArrowRight', 'ArrowLeft')) ||
          (await mover.byKeys('ArrowLeft', 'ArrowRight')))));
  if (!takesKeys && isSlider) await mover.byPointer(start);
}

/** Throws unless the field's value can be read, and every wanted number is within its limits. */
async function requireReachable(editing: Editing, thumbs: ElementRef[]): Promise<void> {
  const { field } = editing;
  const wanted = wantedValues(editing);
  const isNumber = !wanted.some(Number.isNaN);
  const movers = thumbs.map((thumb) => new ThumbMover(editing, thumb, wanted[0]));
  // A trial drag could push a second thumb, and nothing would show it.
  const triesDrag =
    field.isGuessed && field.type !== 'spinbutton' && isNumber && thumbs.length === 1;
  const hasMoved = triesDrag && !(await movers[0].findReadout());
  const state = hasMoved
    ? text`A trial drag has moved it, so its value may have changed.`
    : text`It was left as it was.`;
  const scales = await Promise.all(movers.map((mover) => mover.read()));
  const [lowest, highest] = [scales[0], scales.at(-1)];
  if (lowest?.now === undefined || (lowest.isGuessed && isNumber))
    throw new AgentError(
      text`${named(field)} does not tell its value. ${state} Move it with: playwright-cli drag ${own(field.ref)} --by=<dx>,<dy>`,
    );
  const [min, max] = [lowest.min ?? -Infinity, highest?.max ?? Infinity];
  const isInOrder = [min, ...wanted, max].every((each, at, all) => !at || all[at - 1] <= each);
  if (isInOrder && wanted.length === thumbs.length) return;
  const limits = Number.isFinite(max - min) ? text` from ${min} to ${max}` : text``;
  const form =
    thumbs.length > 1
      ? text`has ${thumbs.length} thumbs, and takes their numbers${limits} in rising order, as in ${quoted(field.values.join(' ~ '))}`
      : text`takes a number${limits}`;
  throw new AgentError(text`${named(field)} ${form}. ${state}`);
}

async function move(editing: Editing): Promise<void> {
  const { field } = editing;
  if (field.isDisabled) throw obstacleError(field, { kind: 'disabled' });
  const thumbs =
    field.values.length > 1 ? ((await askPage(editing, 'thumbs', field)) ?? []) : [field];
  const current = field.values.map(Number);
  const given = numbersIn(editing);
  // One number moves the thumb that was named, and must leave the others where they are.
  const namedAt = thumbs.findIndex(({ id }) => id === field.namedId);
  const wanted = given.length === 1 && namedAt >= 0 ? current.with(namedAt, given[0]) : given;
  stateOf(editing).wanted = wanted;
  await requireReachable(editing, thumbs);

  // A thumb cannot pass its neighbour, so the one in the way moves first.
  const places = [...thumbs.keys()];
  const falling = places.filter((at) => wanted[at] < current[at]);
  const rising = places.filter((at) => !falling.includes(at)).reverse();
  for (const at of [...falling, ...rising]) await moveThumb(editing, thumbs[at], wanted[at]);
  editing.isSettled = false;
}

function hasWantedValues(editing: Editing): boolean {
  const { values, isGuessed } = editing.field;
  const wanted = wantedValues(editing);
  const isWanted = (value: string, at: number): boolean =>
    value !== '' && Math.abs(Number(value) - wanted[at]) < 1e-9;
  return !isGuessed && values.length === wanted.length && values.every(isWanted);
}

function judge(editing: Editing): Report {
  const wanted = wantedValues(editing);
  const { values } = editing.field;
  const listed = (numbers: number[]): Wording => own(numbers.join(' ~ '));
  const now = listed(values.map(Number));
  if (!hasWantedValues(editing))
    return refused(text`does not stop at ${listed(wanted)}. The nearest was ${now}.`);
  if (numbersIn(editing).length === values.length) return ACCEPTED;
  return { ...ACCEPTED, words: text`is one of ${values.length} thumbs, which are now at ${now}.` };
}

export const stepperDriver: Driver = {
  takes: TYPING,
  isRight: hasWantedValues,
  strategies: () => [move],
  judge,
  entryFor: ({ values }) => ({ value: values.join(' ~ ') }),
};
