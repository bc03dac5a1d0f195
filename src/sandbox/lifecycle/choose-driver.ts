export { runnerFor as driverFor } from './choose-runner';
