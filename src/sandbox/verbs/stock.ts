import { Failure } from '../../contract/errors';
import type { StepCall } from '../daemon/call';

export function stock(
  { step, command: { verb, args, flags } }: StepCall,
  options?: object,
): Promise<void> {
  return step.stock(verb.name, args, flags, options);
}

/** Without ffmpeg, stock would fail here and then claim at `video-stop` to have saved a file. */
export async function videoStart(call: StepCall): Promise<void> {
  if (
    !call.browser.hasFfmpeg() &&
    call.deployment.settings.remoteBrowser?.protocol !== 'playwright'
  )
    throw new Failure('FFMPEG_MISSING', 'Video needs ffmpeg, and the sandbox has none.');
  await stock(call);
}

export async function stateLoad(call: StepCall): Promise<void> {
  await stock(call);
  await call.browser.keeper.refreshOrigins();
}
