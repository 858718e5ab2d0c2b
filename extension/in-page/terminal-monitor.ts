// The monitor, as the terminal program embeds it.

import { wrap } from "./hooks";
import { monitor } from "./monitor";

// With no extension API, a closed shadow root can be read only if it never closes.
wrap(Element.prototype, "attachShadow", (attach, host, [options]) =>
  attach.call(host, { ...(options as ShadowRootInit), mode: "open" }),
);
monitor();
