/**
 * Finds an option in an open popup: among those shown, along a path, by searching or by scrolling.
 */

import { takeWhile } from 'es-toolkit';
import { AgentError } from '../../../shared/text/errors';
import { quoted, text, Wording } from '../../../shared/text/text';
import type { DrawnOption, Popup } from '../../in-page/protocol/fields';
import { until } from '../../system/waiting';
import { reach } from '../../actions/pointer/reach';
import { elementIn, idOf } from '../../actions/targets/element';
import { Editing } from '../../actions/fields/editing';
import { writeText } from '../../actions/fields/typing';
import {
  chooseOption,
  noOption,
  splitChoices,
  splitPath,
  withoutCode,
} from '../../actions/fields/values/choose-option';
import { momentsIn } from '../../actions/fields/values/moments';
import { showsCalendar } from '../date/calendar';
import { listOf } from './state';

/** Search results may arrive in a way that settling does not detect. */
const SEARCH_TIMEOUT_MS = 1_200;
const MAX_SCROLLING_MS = 25_000;
const MAX_BRANCHES = 30;

export class OptionFinder {
  /** The options to list in a "no option" error. */
  private seen: DrawnOption[] = [];
  private missing?: string;

  constructor(private readonly editing: Editing) {}

  missOf(wanted: string): Wording {
    return text`was not given a choice. ${noOption(this.missing ?? wanted, this.seen)}`;
  }

  async find(wanted: string): Promise<DrawnOption | undefined> {
    const popup = await this.editing.popup();
    this.seen = popup.options;
    const shown = this.among(popup.options, wanted);
    if (shown) return shown;
    // A calendar's inputs are no search boxes.
    if (momentsIn(wanted) && (await showsCalendar(this.editing))) return undefined;
    const steps = splitPath(wanted);
    if (steps.length > 1 && this.among(popup.options, steps[0])) return this.alongPath(steps);
    const searches = this.editing.field.takesText || popup.search !== undefined;
    const found = searches
      ? await this.bySearch(wanted, popup)
      : await this.byScrolling(wanted, (options) => options);
    if (found) return found;
    if (steps.length > 1) return searches ? undefined : this.alongPath(steps);
    return this.inBranches(wanted);
  }

  /** Expands a whole tree, since a second branch may have a node of the same name. */
  private async inBranches(wanted: string): Promise<DrawnOption | undefined> {
    const pressed = new Set<number>();
    for (;;) {
      const { options } = await this.editing.popup();
      const collapsed = options.filter((each) => each.isBranch && !branchOf(each, options).length);
      const expander = collapsed
        .flatMap((each) => each.expander ?? [])
        .find(({ id }) => !pressed.has(id));
      if (!expander) return pressed.size ? this.onlyNode(options, wanted) : undefined;
      if (pressed.add(expander.id).size > MAX_BRANCHES) return undefined;
      await this.editing.press(expander);
    }
  }

  private onlyNode(options: DrawnOption[], wanted: string): DrawnOption | undefined {
    this.seen = options;
    const found = this.among(options, wanted);
    if (options.filter(({ label }) => label === found?.label).length < 2) return found;
    throw new AgentError(
      text`Several branches have ${quoted(wanted)}. Give its path, as in A/B/C.`,
    );
  }

  private among(options: DrawnOption[], wanted: string): DrawnOption | undefined {
    return (
      chooseOption(options, wanted, 'label') ??
      (this.editing.entry.isLabel ? undefined : chooseOption(options, wanted, 'value or label'))
    );
  }

  private async waitForOption(
    wanted: string,
  ): Promise<{ found?: DrawnOption; options: DrawnOption[] }> {
    let options: DrawnOption[] = [];
    const isThere = async (): Promise<boolean> => {
      ({ options } = await this.editing.popup());
      return this.among(options, wanted) !== undefined;
    };
    const mayArrive = this.editing.hasShownPopup || this.editing.field.isCombobox;
    if (!(await isThere()) && mayArrive)
      await until(isThere, {
        timeoutMs: SEARCH_TIMEOUT_MS,
        intervalMs: 150,
        signal: this.editing.call.signal,
      });
    return { found: this.among(options, wanted), options };
  }

  /** A combobox may keep its list closed when results arrive late. Alt+ArrowDown is ARIA's key to open it. */
  private async suggestions(wanted: string): ReturnType<OptionFinder['waitForOption']> {
    const { editing } = this;
    const shown = await this.waitForOption(wanted);
    if (!editing.field.isCombobox || shown.options.length || (await editing.popup()).isShown)
      return shown;
    await editing.key('Alt+ArrowDown');
    const { options } = await editing.popup();
    return { found: this.among(options, wanted), options };
  }

  private async bySearch(wanted: string, { search }: Popup): Promise<DrawnOption | undefined> {
    const { editing } = this;
    listOf(editing).hasSearched = true;
    const searchFor = async (words: string): Promise<void> => {
      await writeText(editing, words, {
        part: editing.field.takesText ? undefined : search,
        byKeys: true,
      });
      await editing.settle();
    };
    // A tag input offers whatever is typed, so type only the first item of a list.
    await searchFor(splitChoices(wanted, [])[0] ?? wanted);
    const { found, options } = await this.suggestions(wanted);
    listOf(editing).hasSuggested = options.length > 0 && !(await showsCalendar(editing));
    if (found) return found;
    if (options.some(({ isDisabled }) => !isDisabled)) this.seen = options;
    const further = options.length ? await this.byScrolling(wanted, (all) => all) : undefined;
    if (further) return further;

    // The search may match only a part of an option's label.
    const part = withoutCode(wanted) === wanted ? wanted.split(' ')[0] : withoutCode(wanted);
    if (part && part !== wanted) {
      await searchFor(part);
      const forPart = await this.waitForOption(wanted);
      if (forPart.found) return forPart.found;
    }
    if (options.length) return undefined;

    // The search may match values rather than labels, so look through the whole list too.
    await searchFor('');
    if (!(await editing.popup()).isShown && editing.field.isCombobox)
      await editing.key('ArrowDown');
    return this.byScrolling(wanted, (all) => all);
  }

  /** `within` narrows the popup's options to one column or branch. */
  private async byScrolling(
    wanted: string,
    within: (all: DrawnOption[]) => DrawnOption[],
  ): Promise<DrawnOption | undefined> {
    const { editing } = this;
    const endsAt = Date.now() + MAX_SCROLLING_MS;
    let options = within((await editing.popup()).options);
    if (!options.length && !editing.field.takesText)
      options = within((await this.waitForOption(wanted)).options);
    const seen: DrawnOption[] = [];
    for (let to: 'start' | 'next' = 'start'; options.length; to = 'next') {
      const found = this.among(options, wanted);
      if (found) return found;
      if (to === 'next') seen.push(...options);
      if (Date.now() > endsAt)
        throw new AgentError(
          text`The list is too long to look through for ${quoted(wanted)}. Click the field, then \`scroll\` in its list.`,
        );
      const hasMoved = await editing.ask('scrollOptions', { ...idOf(options[0].words), to });
      if (!hasMoved && to === 'next') break;
      if (hasMoved) await editing.settle();
      options = within((await editing.popup()).options);
    }
    if (seen.length) this.seen = seen;
    return undefined;
  }

  /** Tries hovering first: where branches open on hover, a click may select the parent itself. */
  private async opensOnHover(parent: DrawnOption, before: DrawnOption[]): Promise<boolean> {
    const { call, field } = this.editing;
    const element = elementIn(field.frame, { ...parent.words, role: 'option', name: parent.label });
    const { point } = await reach(call, element, {});
    await call.tab.page.mouse.move(point.x, point.y);
    await this.editing.settle();
    const { options } = await this.editing.popup();
    const isNew = ({ label }: DrawnOption): boolean => !before.some((each) => each.label === label);
    return childrenOf(parent, options).some(isNew);
  }

  private async alongPath(steps: string[]): Promise<DrawnOption | undefined> {
    let within = (all: DrawnOption[]): DrawnOption[] =>
      all.filter(({ row }) => row.x < all[0].row.x + all[0].row.width / 2);
    for (const [index, step] of steps.entries()) {
      const option = await this.byScrolling(step, within);
      if (!option) this.missing = step;
      if (!option || index === steps.length - 1) return option;
      const { options } = await this.editing.popup();
      if (!branchOf(option, options).length && !(await this.opensOnHover(option, options)))
        await this.editing.press(option.expander ?? option.words);
      within = (all) => childrenOf(option, all);
    }
    return undefined;
  }
}

/** A tree node's visible descendants: the options after it that are indented further. */
function branchOf(parent: DrawnOption, all: DrawnOption[]): DrawnOption[] {
  const at = all.findIndex(
    ({ label, indent }) => label === parent.label && Math.abs(indent - parent.indent) < 3,
  );
  const isBelow = ({ indent, row }: DrawnOption): boolean =>
    indent > parent.indent + 3 && row.x < parent.row.x + parent.row.width / 2;
  return at < 0 ? [] : takeWhile(all.slice(at + 1), isBelow);
}

/**
 * A tree's branch, a cascader's next column, or all the options if the popup shows one level at a
 * time.
 */
function childrenOf(parent: DrawnOption, all: DrawnOption[]): DrawnOption[] {
  const branch = branchOf(parent, all);
  if (branch.length) return branch;
  const own = all.find(({ words }) => words.id === parent.words.id) ?? parent;
  const beside = all.filter(({ row }) => row.x > own.row.x + own.row.width / 2);
  if (beside.length)
    return beside.filter(({ row }) => row.x < beside[0].row.x + beside[0].row.width / 2);
  return all.some(({ label }) => label === parent.label) ? [] : all;
}
