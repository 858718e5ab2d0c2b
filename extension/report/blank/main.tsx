// Chromium's stage.

import "../../injected/stage";
