import type { IncomingMessage, ServerResponse } from 'node:http';
import { All, Controller, Inject, Req, Res, SetMetadata } from '@nestjs/common';
import { VIEW_PATH } from '../shared/protocol/live-view';
import { ViewRouting } from './view-routing';

/**
 * `isPublic` is what the host's `@Public()` sets. A viewer is authenticated by the link's token
 * instead.
 */
@SetMetadata('isPublic', true)
@Controller(VIEW_PATH)
export class LiveViewController {
  constructor(@Inject(ViewRouting) private readonly routing: ViewRouting) {}

  @All()
  serve(@Req() request: IncomingMessage, @Res() response: ServerResponse): Promise<void> {
    return this.routing.latest.serve(request, response);
  }
}
