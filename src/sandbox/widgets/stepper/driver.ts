/** Sliders and spin buttons that the page draws. They are moved by their keys, or else by the pointer. */

import { clamp } from 'es-toolkit';
import { AgentError } from '../../../shared/text/errors';
import { own, text } from '../../../shared/text/text';
import { named } from '../../snapshot/naming';
import { reach } from '../../actions/pointer/reach';
import { idOf } from '../../actions/targets/element';
import { obstacleError } from '../../actions/targets/obstacles';
import { Editing } from '../../actions/fields/editing';
import { HELD, refused } from '../../actions/fields/field';
import { plainDigits } from '../../actions/fields/values/digits';
import { type Driver, pageCaller, TYPING } from '../driver';
import type { Stepper, StepperQueries } from './protocol';

const MAX_PRESSES = 600;
const MAX_ROUNDS = 12;
const MANY_STEPS = 15;

const askPage = pageCaller<StepperQueries>('stepper');

class Mover {
  constructor(
    private readonly editing: Editing,
    private readonly wanted: number,
  ) {}

  async read(): Promise<Stepper | undefined> {
    return askPage(this.editing, 'scale', this.editing.field);
  }

  /** How far it still is from the wanted value. */
  private async gap(): Promise<number> {
    await this.editing.settle();
    return this.wanted - ((await this.read())?.now ?? this.wanted);
  }

  /** Presses a pair of keys for as long as that brings it closer. False when they do nothing. */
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
      // Where the scale runs the other way, so do the keys.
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

  /** Holds the thumb while `steer` moves it to shares of the track, from 0 to 1. */
  private async drag(
    steer: (moveTo: (share: number) => Promise<void>, start: number) => Promise<void>,
  ): Promise<void> {
    const { call, field } = this.editing;
    const { mouse } = call.tab.page;
    const { thumb } = (await this.read()) as Stepper;
    const { point } = await reach(call, { ...field, ...thumb, position: undefined }, {});
    await mouse.move(point.x, point.y);
    await this.editing.settle();
    const [low, high] = ((await this.read()) as Stepper).track;
    const start = Math.hypot(low.x, low.y) / Math.hypot(high.x - low.x, high.y - low.y);
    const moveTo = (share: number): Promise<void> =>
      mouse.move(
        point.x + low.x + (high.x - low.x) * share,
        point.y + low.y + (high.y - low.y) * share,
        { steps: 2 },
      );
    await mouse.down();
    try {
      await steer(moveTo, start);
    } finally {
      await mouse.up();
    }
  }

  /** Moves the thumb away and back, so that the page side sees which number follows it. */
  async findReadout(): Promise<void> {
    await this.drag(async (moveTo, start) => {
      for (const share of [start < 0.5 ? start + 0.4 : start - 0.4, start]) {
        await moveTo(share);
        await this.gap();
      }
    });
  }

  /** Drags the thumb to where the value should be, and then homes in on it. */
  async byPointer({ min = 0, max = 100 }: Stepper): Promise<void> {
    let [least, most] = [-0.1, 1.1];
    let share = clamp((this.wanted - min) / (max - min), 0, 1);
    await this.drag(async (moveTo) => {
      for (let round = 0; round < MAX_ROUNDS; round++) {
        await moveTo(share);
        const gap = await this.gap();
        if (!gap) break;
        if (gap > 0) least = share;
        else most = share;
        share = (least + most) / 2;
      }
    });
  }
}

function numberIn({ entry }: Editing): number {
  const words = plainDigits(entry.value).trim();
  return words ? Number(words.replace(/%$/, '')) : NaN;
}

async function move(editing: Editing): Promise<void> {
  const { field } = editing;
  const wanted = numberIn(editing);
  const mover = new Mover(editing, wanted);
  if (field.isDisabled) throw obstacleError(field, { kind: 'disabled' });
  const isSlider = field.type !== 'spinbutton';
  if (field.isGuessed && isSlider && !Number.isNaN(wanted)) await mover.findReadout();
  const start = await mover.read();
  if (start?.now === undefined || (start.isGuessed && !Number.isNaN(wanted)))
    throw new AgentError(
      text`${named(field)} does not tell its value. Move it with: playwright-cli drag ${own(field.ref)} --by=<dx>,<dy>`,
    );
  const { min = -Infinity, max = Infinity } = start;
  if (!(wanted >= min && wanted <= max)) {
    const range = Number.isFinite(max - min) ? text` from ${min} to ${max}` : text``;
    throw new AgentError(text`${named(field)} takes a number${range}. It was left as it was.`);
  }

  const takesKeys =
    (await editing.ask('focus', idOf(start.focusable))) &&
    ((await mover.byKeys('ArrowUp', 'ArrowDown')) ||
      (isSlider &&
        ((await mover.byKeys('ArrowRight', 'ArrowLeft')) ||
          (await mover.byKeys('ArrowLeft', 'ArrowRight')))));
  if (!takesKeys && isSlider) await mover.byPointer(start);
  editing.isSettled = false;
}

function isThere(editing: Editing): boolean {
  const [now] = editing.field.values;
  return now !== '' && !editing.field.isGuessed && Math.abs(Number(now) - numberIn(editing)) < 1e-9;
}

export const stepperDriver: Driver = {
  takes: TYPING,
  isRight: isThere,
  strategies: () => [move],
  judge: (editing) =>
    isThere(editing)
      ? HELD
      : refused(
          text`does not stop at ${numberIn(editing)}. The nearest was ${Number(editing.field.values[0])}.`,
        ),
  entryFor: ({ values }) => ({ value: values[0] }),
};
