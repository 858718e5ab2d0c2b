__SHARED__;

const SHELL = __SHELL__;
// Routes whose paths end like a file's.
const LOOKALIKES = new Set(__LOOKALIKES__);

const isInApp = (path) => `${path}/`.startsWith(ROOT);
const isAsset = (path) => /\.(__ASSETS__)$/i.test(path) && !LOOKALIKES.has(path);
