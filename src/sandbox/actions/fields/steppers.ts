/** Sliders and spin buttons that the page draws. They are moved by their keys, or else by the pointer. */
import { AgentError } from '../../../shared/text/errors';
import { own, text } from '../../../shared/text/text';
import type { Stepper } from '../../in-page/protocol/acting';
import { named } from '../../snapshot/naming';
import type { TabCall } from '../call';
import { idOf } from '../targets/element';
import type { Field, ReadsBack } from './field';
import { isObstacle, obstacleError } from '../targets/obstacles';
import { reach } from '../pointer/reach';

const MAX_PRESSES = 600;
const MAX_ROUNDS = 12;
const MANY_STEPS = 15;
const BRIEFLY = { boundMs: 500, loadBoundMs: 500, expectsEffect: false };

class Mover {
  constructor(
    private readonly call: TabCall,
    private readonly field: Field,
    private readonly wanted: number,
  ) {}

  async read(): Promise<Stepper | undefined> {
    return this.call.tab.looks.inspector.call(this.field.frame, 'stepper', idOf(this.field));
  }

  /** How far it still is from the wanted value. */
  private async gap(): Promise<number> {
    await this.call.lease.settle(BRIEFLY);
    return this.wanted - ((await this.read())?.now ?? this.wanted);
  }

  /** Presses a pair of keys for as long as that brings it closer. False when they do nothing. */
  async byKeys(up: string, down: string): Promise<boolean> {
    const { keyboard } = this.call.tab.page;
    let gap = await this.gap();
    let step = 0;
    for (let round = 0; round < MAX_ROUNDS && gap; round++) {
      const presses = step ? Math.min(Math.round(Math.abs(gap) / step), MAX_PRESSES) : 1;
      if (!presses) break;
      for (let press = 0; press < presses; press++) await keyboard.press(gap > 0 ? up : down);
      const left = await this.gap();
      if (left === gap) return step > 0;
      step = Math.abs(gap - left) / presses;
      gap = left;
      if (up !== 'PageUp' && round === 0 && Math.abs(gap) / step > MANY_STEPS) {
        await this.byKeys('PageUp', 'PageDown');
        gap = await this.gap();
      }
    }
    return true;
  }

  /** Drags the thumb to where the value should be, and then homes in on it. */
  async byPointer({ min = 0, max = 100 }: Stepper): Promise<void> {
    const { mouse } = this.call.tab.page;
    const { point } = await reach(this.call, { ...this.field, position: undefined }, {});
    const [low, high] = ((await this.read()) as Stepper).track;
    let [least, most] = [-0.1, 1.1];
    let share = (this.wanted - min) / (max - min);
    await mouse.move(point.x, point.y);
    await mouse.down();
    try {
      for (let round = 0; round < MAX_ROUNDS; round++) {
        await mouse.move(
          point.x + low.x + (high.x - low.x) * share,
          point.y + low.y + (high.y - low.y) * share,
          { steps: 2 },
        );
        const gap = await this.gap();
        if (!gap) break;
        if (gap > 0) least = share;
        else most = share;
        share = (least + most) / 2;
      }
    } finally {
      await mouse.up();
    }
  }
}

export async function setStepper(call: TabCall, field: Field, value: string): Promise<ReadsBack> {
  const wanted = value.trim() ? Number(value) : NaN;
  const mover = new Mover(call, field, wanted);
  const start = await mover.read();
  if (start?.now === undefined)
    throw new AgentError(
      text`${named(field)} does not tell its value. Move it with: playwright-cli drag ${own(field.ref)} --by=<dx>,<dy>`,
    );
  const { min = -Infinity, max = Infinity } = start;
  if (!(wanted >= min && wanted <= max)) {
    const range = Number.isFinite(max - min) ? text` from ${min} to ${max}` : text``;
    throw new AgentError(text`${named(field)} takes a number${range}. It was left as it was.`);
  }

  const focusing = await call.tab.looks.inspector.call(field.frame, 'startWriting', idOf(field));
  if (isObstacle(focusing) && focusing.kind !== 'no focus') throw obstacleError(field, focusing);
  const isSlider = field.type === 'slider';
  const takesKeys =
    !isObstacle(focusing) &&
    ((isSlider && (await mover.byKeys('ArrowRight', 'ArrowLeft'))) ||
      (await mover.byKeys('ArrowUp', 'ArrowDown')));
  if (!takesKeys && isSlider) await mover.byPointer(start);

  return async () => {
    const now = (await mover.read())?.now ?? wanted;
    return Math.abs(now - wanted) < 1e-9
      ? {}
      : { problem: text`is at ${now}, and does not stop at ${wanted}.` };
  };
}
