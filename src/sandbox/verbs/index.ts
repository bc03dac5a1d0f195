import { opensBrowser } from '../../shared/protocol/refusals';
import { Catalog } from '../command/catalog';
import { readStockHelp } from '../stock/launch/help';
import { attach } from './attach';
import { check, uncheck } from './check';
import { click } from './click';
import { close } from './close';
import { closeAll } from './close-all';
import { confirm } from './confirm';
import { consoleMessages } from './console';
import { dblclick } from './dblclick';
import type { Verb } from './define';
import { deleteData } from './delete-data';
import { detach } from './detach';
import { doctor } from './doctor';
import { drag } from './drag';
import { exec } from './exec';
import { fill } from './fill';
import { fillForm } from './fill-form';
import { fillRows } from './fill-rows';
import { find } from './find';
import { folder } from './folder';
import { goto } from './goto';
import { handover } from './handover';
import { goBack, goForward } from './history';
import { hover } from './hover';
import { install } from './install';
import { installBrowser } from './install-browser';
import { jobDelete } from './job-delete';
import { jobList } from './job-list';
import { jobRun } from './job-run';
import { jobSave } from './job-save';
import { killAll } from './kill-all';
import { list } from './list';
import { open } from './open';
import { query } from './query';
import { read } from './read';
import { reload } from './reload';
import { requests } from './requests';
import { reset } from './reset';
import { runCode } from './run-code';
import { screenshot } from './screenshot';
import { scroll } from './scroll';
import { select } from './select';
import { share } from './share';
import { snapshot } from './snapshot';
import { stateLoad } from './state-load';
import { stateSave } from './state-save';
import { status } from './status';
import { steps } from './steps';
import { STOCK_VERBS, unknownVerb } from './stock-verbs';
import { tabClose } from './tab-close';
import { tabList } from './tab-list';
import { tabNew } from './tab-new';
import { tabSelect } from './tab-select';
import { type } from './type';
import { upload } from './upload';
import { videoStart } from './video-start';
import { view } from './view';
import { wait } from './wait';

/** The verbs that we add come first, in the order in which `--help` lists them. */
export const VERBS: Verb[] = [
  query,
  read,
  wait,
  scroll,
  fillForm,
  fillRows,
  share,
  folder,
  view,
  upload,
  steps,
  jobSave,
  jobRun,
  jobList,
  jobDelete,
  handover,
  confirm,
  status,
  reset,
  exec,
  doctor,
  attach,
  check,
  click,
  close,
  closeAll,
  consoleMessages,
  dblclick,
  deleteData,
  detach,
  drag,
  fill,
  find,
  goBack,
  goForward,
  goto,
  hover,
  install,
  installBrowser,
  killAll,
  list,
  open,
  reload,
  requests,
  runCode,
  screenshot,
  select,
  snapshot,
  stateLoad,
  stateSave,
  tabClose,
  tabList,
  tabNew,
  tabSelect,
  type,
  uncheck,
  videoStart,
  ...STOCK_VERBS,
];

export function catalogFor(cliDir: string, usesStockClient = false): Catalog<Verb> {
  const runsInLauncher = (name: string): boolean =>
    VERBS.some((verb) => verb.name === name && verb.launch);
  const goesToStock = (name: string): boolean =>
    usesStockClient && (opensBrowser(name) || !runsInLauncher(name));
  return new Catalog(readStockHelp(cliDir), VERBS, unknownVerb, goesToStock);
}
