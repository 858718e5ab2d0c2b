// Turns Highlight on again in an app that reloaded itself.

import { memory } from "../content/memory";

if (!memory.marks.shown) memory.marks.show([]);
