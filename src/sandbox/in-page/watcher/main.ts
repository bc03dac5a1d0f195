/** The watcher's entry point. It runs in each frame's main world, before the page's scripts. */
import { answerQuestions } from './answers';
import { watchListeners } from './listeners';
import { focusSuggestingFields } from './show-picker';
import { NO_SCRIPTS } from '../protocol/watcher';

if (!matchMedia(NO_SCRIPTS).matches) {
  // In this order, so that our own listeners do not count as the page's.
  answerQuestions();
  watchListeners();
  focusSuggestingFields();
}
