export type {
  BrowserRunner as Driver,
  Invocation,
  Requester,
  RunnerResult as DriverResult,
} from './browser-runner';
