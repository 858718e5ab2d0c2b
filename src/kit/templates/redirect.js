// Sends old #! addresses to their real paths. Load it before the router. Made by unbang.
(() => {
  __SHARED__;

  let lastTidied = -Infinity;

  function redirect(event) {
    const real = realAddress(location.href);
    if (!real) return;
    const page = location.href.split("#")[0];
    if (real.href === page) {
      // A router that is still in hash mode puts its route back, and must be let to.
      if (performance.now() - lastTidied > 1000) history.replaceState(history.state, "", page);
      lastTidied = performance.now();
      return;
    }
    // A server that sends the real path back to this page would otherwise loop with this script.
    const [load] = performance.getEntriesByType("navigation");
    const wasSentBack = load && load.redirectCount > 0 && document.referrer === page;
    if (wasSentBack && !event) return history.replaceState(history.state, "", real.href);
    if (event) event.stopImmediatePropagation();
    location.replace(real.href);
  }

  // popstate comes first, and a router that hears it may rewrite the address.
  addEventListener("popstate", redirect);
  addEventListener("hashchange", redirect);
  redirect();
})();
