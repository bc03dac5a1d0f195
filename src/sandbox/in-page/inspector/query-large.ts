/**
 * The same as `querySelectorAll`, for a list of simple selectors on a large page. Chromium is
 * several times slower with a list than with each selector alone, so those that match nothing are
 * dropped first. No selector may contain a comma.
 */
export function queryLargePage(root: ParentNode, selectorList: string): ArrayLike<Element> {
  const selectors = selectorList.split(',');
  const present =
    selectors.length > 1 ? selectors.filter((each) => root.querySelector(each)) : selectors;
  return present.length ? root.querySelectorAll(present.join(',')) : [];
}
