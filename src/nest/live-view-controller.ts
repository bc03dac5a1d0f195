import type { IncomingMessage, ServerResponse } from 'node:http';
import { All, Controller, Inject, Req, Res, SetMetadata } from '@nestjs/common';
import { VIEW_PATH } from '../shared/protocol/live-view';
import { LiveViews } from '../middleware/live-view/live-views';
import { serveLiveView } from '../middleware/live-view/serve';

/** `isPublic` is what the host's `@Public()` sets. A link carries no login, so its token stands in for one. */
@SetMetadata('isPublic', true)
@Controller(VIEW_PATH)
export class LiveViewController {
  constructor(@Inject(LiveViews) private readonly views: LiveViews) {}

  @All([':token', ':token/:part'])
  serve(@Req() request: IncomingMessage, @Res() response: ServerResponse): Promise<void> {
    return serveLiveView(this.views, request, response);
  }
}
