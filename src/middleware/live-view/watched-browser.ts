import { setTimeout as sleep } from 'node:timers/promises';
import type { LimitFunction } from 'p-limit';
import {
  type InputBatch,
  linkIdOf,
  linkKeyOf,
  sealInput,
  type ViewLink,
  type ViewRequest,
  type ViewState,
} from '../../shared/protocol/live-view';
import type { ShownStep } from '../../shared/protocol/steps';
import { isUrl } from '../../shared/text/url';
import { SideChannel } from '../side-channel';
import type { PersonEvent } from '../types';
import type { ViewerRequest } from './read-request';

/** JPEG qualities to step down through if the backend truncates output. The last is no image. */
const QUALITIES = [60, 30, 10, undefined];
const MIN_FRAME_GAP_MS = 50;
const MAX_INPUTS_PER_SECOND = 60;
const MAX_WAITING_REQUESTS = 8;
const MAX_STEPS = 200;

export type Audit = (facts: Pick<PersonEvent, 'step'> & Partial<PersonEvent>) => void;

/**
 * Each sandbox runs one frame request and one input request at a time, so agents are not starved.
 */
export interface RequestQueues {
  frames: LimitFunction;
  input: LimitFunction;
}

/** The host's state for one link, shared by all its viewers. */
export class WatchedBrowser {
  private qualityIndex = 0;
  private nextFrame?: Promise<ViewState>;
  private lastFrameAt = 0;
  private picture?: ViewState['picture'];
  private prompt?: ViewState['prompt'];
  private steps: ShownStep[] = [];
  private inputTimes: number[] = [];
  private controlledSince?: number;
  private isClosed = false;
  /** The browser is closed, and its last step has been fetched. */
  private isComplete = false;

  constructor(
    readonly link: ViewLink,
    private readonly channel: SideChannel,
    private readonly queues: RequestQueues,
    private readonly audit: Audit,
  ) {}

  /** Undefined if the viewer is being rate-limited. */
  async answer({ has, batch, stepsBefore }: ViewerRequest): Promise<ViewState | undefined> {
    if (batch) return this.send(batch);
    return stepsBefore === undefined ? this.frame(has) : this.earlierSteps(stepsBefore);
  }

  private async earlierSteps(stepsBefore: number): Promise<ViewState | undefined> {
    if (this.queues.frames.pendingCount >= MAX_WAITING_REQUESTS) return undefined;
    const view = await this.queues.frames(() => this.request({ stepsBefore }));
    if (view === 'cut') throw new Error('The reply was cut.');
    return { state: view.state, steps: view.steps };
  }

  /** Concurrent viewers share one fetch. `has` is what this viewer already has. */
  private async frame(has: ViewerRequest['has']): Promise<ViewState> {
    this.nextFrame ??= this.fetchFrame().finally(() => (this.nextFrame = undefined));
    const view = await this.nextFrame;
    const { picture } = this;
    const steps = this.steps.filter(({ number }) => number > (has.step ?? 0));
    return {
      ...view,
      steps,
      picture: picture && picture.id === has.picture ? { id: picture.id } : picture,
    };
  }

  private async send(batch: InputBatch): Promise<ViewState | undefined> {
    if (this.isClosed) return { state: 'closed' };
    const now = Date.now();
    this.inputTimes = this.inputTimes.filter((time) => now - time < 1_000);
    if (
      this.inputTimes.length >= MAX_INPUTS_PER_SECOND ||
      this.queues.input.pendingCount >= MAX_WAITING_REQUESTS
    )
      return undefined;
    this.inputTimes.push(now);

    const input = sealInput(batch, linkKeyOf(this.link.token));
    const view = await this.queues.input(() => this.request({ input }));
    if (view === 'cut') throw new Error('The reply was cut.');
    if (view.isControlled && this.controlledSince === undefined) {
      this.controlledSince = Date.now();
      this.audit({ step: 'takeover', origins: originsIn(view) });
    }
    this.noteHandback(view, Date.now());
    return view;
  }

  private async fetchFrame(): Promise<ViewState> {
    if (this.isComplete) return { state: 'closed' };
    await sleep(Math.max(0, this.lastFrameAt + MIN_FRAME_GAP_MS - Date.now()));
    this.lastFrameAt = Date.now();
    const view = await this.queues.frames(() =>
      this.request({ quality: QUALITIES[this.qualityIndex] }),
    );
    if (view === 'cut') {
      if (this.qualityIndex === QUALITIES.length - 1) throw new Error('The reply was cut.');
      this.qualityIndex += 1;
      return this.fetchFrame();
    }
    // Try an image again next time, since the page may have become simpler.
    if (!view.picture && !QUALITIES[this.qualityIndex]) this.qualityIndex -= 1;
    if (view.picture?.jpeg) this.picture = view.picture;
    if (view.state === 'closed') {
      this.picture = undefined;
      this.isClosed = true;
      this.isComplete = !view.steps?.length;
    }
    this.steps = [...this.steps, ...(view.steps ?? [])].slice(-MAX_STEPS);
    this.noteHandback(view, this.lastFrameAt);
    return view;
  }

  private noteHandback(view: ViewState, requestedAt: number): void {
    const since = this.controlledSince;
    if (view.isControlled || since === undefined || requestedAt < since) return;
    this.controlledSince = undefined;
    this.audit({ step: 'handback', origins: originsIn(view), durationMs: Date.now() - since });
  }

  private async request(request: Omit<ViewRequest, 'link'>): Promise<ViewState | 'cut'> {
    const { token, session } = this.link;
    const { prompt } = this;
    const view = await this.channel.request<ViewState>('view', session, {
      link: linkIdOf(token),
      has: { picture: this.picture?.id, prompt: prompt?.id, step: this.steps.at(-1)?.number },
      ...request,
    });
    if (!view) throw new Error('The sandbox does not answer.');
    if (view === 'cut') return view;
    this.prompt = view.prompt?.id === prompt?.id ? prompt : view.prompt;
    return { ...view, prompt: this.prompt };
  }
}

function originsIn({ tabs = [] }: ViewState): string[] {
  const url = tabs.find(({ isShown }) => isShown)?.url ?? '';
  return /^https?:/.test(url) && isUrl(url) ? [new URL(url).origin] : [];
}
