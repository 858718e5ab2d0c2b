// Calls the page before anything else is loaded, so that the page is read while the rest of the popup starts.

import { connect } from "../browser/page-connection";
import { savedRoot, saveRoot } from "../browser/saved-root";
import type { Call } from "./session";

const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
const call: Call | undefined = tab?.id === undefined ? undefined : callOn({ ...tab, id: tab.id });
// This script is async, so it may run before the popup's own page is parsed.
const parsed = new Promise((done) =>
  document.readyState === "loading" ? addEventListener("DOMContentLoaded", done) : done(undefined),
);
const session = parsed.then(() => import("./main")).then(({ start }) => start(call));

function callOn(tab: Call["tab"]): Call {
  const connection = connect(tab, async (state) => (await session)?.receive(state), { follow: true });
  const place = [tab.url ?? "", tab.incognito] as const;
  return { tab, connection, savedRoot: savedRoot(...place), saveRoot: (root) => saveRoot(...place, root) };
}
