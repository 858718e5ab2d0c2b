// Starts the monitor in a page that unbang renders, and in that page's own frames.

import { NAME_PREFIX } from "../browser/stage-protocol";
import { monitor } from "../in-page/monitor";

function isRendered(frame: Window): boolean {
  try {
    return frame.name.startsWith(NAME_PREFIX) || (frame !== frame.parent && isRendered(frame.parent));
  } catch {
    // The parent is of another origin.
    return false;
  }
}

if (isRendered(window)) monitor();
