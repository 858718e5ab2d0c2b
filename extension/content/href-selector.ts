// One selector for many hrefs. A flat list is tried in full against every link, so they are
// grouped by prefix, and each link is compared with only a few.

const LONGEST_LIST = 16;
const DEEPEST = 12;

export function hrefSelector(hrefs: Iterable<string>): string {
  return anyOf(
    Array.from(hrefs)
      .sort()
      .map((href) => Array.from(href)),
    0,
  );
}

/** Takes sorted hrefs, split into characters. */
function anyOf(hrefs: string[][], depth: number): string {
  const test = (operator: string, text: string[]): string =>
    `[*|href${operator}"${CSS.escape(text.join(""))}"]`;
  const [first = [], last = []] = [hrefs[0], hrefs.at(-1)];
  if (hrefs.length <= LONGEST_LIST || depth === DEEPEST)
    return `:is(${hrefs.map((href) => test("=", href)).join()})`;
  const shared = last.findIndex((character, index) => character !== first[index]);
  const groups = Array.from(Map.groupBy(hrefs, (href) => href[shared]).values());
  const guarded = (group: string[][]): string =>
    (group.length > 1 ? test("^=", group[0]?.slice(0, shared + 1) ?? []) : "") + anyOf(group, depth + 1);
  return `:is(${groups.map(guarded).join()})`;
}
