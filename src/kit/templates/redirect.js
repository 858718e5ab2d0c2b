// Gives old addresses their real paths. Load it before the router. Made by unbang.
(() => {
  __SHARED__;

  const SHELL = __SHELL__;
  // The pages that load the app, and every page that had its routes.
  const APP_PAGES = __APP_PAGES__;
  const OLD_PAGES = __OLD_PAGES__;
  // On any other page a fragment may be a widget's, so only these routes are followed.
  const KNOWN = new RegExp(__KNOWN__);
  // Routes that were written like #list. Any other such fragment is a section.
  const BARE = new RegExp(__BARE__);

  __TOKENS__;

  const isAmong = (pages, path) => {
    const name = (page) => page.replace(/(\/index)?\.html?$|\/$/, "");
    return pages.some((page) => name(page) === name(path));
  };
  const isInApp = isAmong(APP_PAGES, new URL(location.href).pathname);

  // A server, a 404.html or a script in the page may send the real path back here.
  function isLooping(real) {
    const here = isInApp ? [] : [location.href];
    const pageOf = (address) => address.split(/[?#]/)[0];
    const cameBack = [real.href, ...here].map(pageOf).includes(pageOf(document.referrer));
    try {
      const now = Date.now();
      const trips = JSON.parse(sessionStorage.getItem("unbang") || "[]").filter(([, at]) => now - at < 10000);
      sessionStorage.setItem("unbang", JSON.stringify([...trips, [real.pathname, now]]));
      // A referrer policy or a page in between may hide a loop, but a visitor may also open a link again.
      return trips.filter(([path]) => path === real.pathname).length >= (cameBack ? 2 : 6);
    } catch {
      return cameBack;
    }
  }

  let last = {};

  function redirect(event) {
    const url = new URL(location.href);
    const fragment = url.hash.slice(1);
    if (isSection(fragment) && BARE.test(keyOf(split(fragment).path)) && isAmong(OLD_PAGES, url.pathname))
      url.hash = `/${fragment}`;
    const route = routeOf(url);
    if (!route) return;
    // A sign-in service's answer, like #/access_token=…, is no route.
    if (SECRET.test(route.path)) return hideAddressFromReferer();
    const real = realAddress(url);
    if (!real) return;
    const isSamePage = real.pathname === url.pathname;
    const isOld = isAmong(OLD_PAGES, url.pathname) || isSamePage;
    if (!isOld && !KNOWN.test(keyOf(route.path))) return;
    // A router that is still in hash mode puts its route back, and must be let to.
    if (real.href === last.href && isSamePage && performance.now() - last.at < 1000) return;
    last = { href: real.href, at: performance.now() };

    if (isInApp && !event && !isSamePage && isLooping(real)) return;

    const hasSecret = LIKE_A_SECRET.test(route.query) || isOpaque(route.query) || isOpaque(route.path);
    const withoutSecret = new URL(url);
    withoutSecret.pathname = isOpaque(route.path) ? APP_PAGES[APP_PAGES.length - 1] : real.pathname;
    const routeNames = pairsOf(route.query).map(nameOf);
    withoutSecret.search = pairsOf(url.search)
      .filter((pair) => !routeNames.includes(nameOf(pair)))
      .join("&");
    if (isInApp || isSamePage || isLooping(real)) {
      if (hasSecret) hideAddressFromReferer();
      if (pairsOf(route.query).some(isToken)) showWithToken(real, withoutSecret, route.query);
      else show(real);
    } else {
      if (event) event.stopImmediatePropagation();
      location.replace(String(hasSecret ? withoutSecret : real));
    }
  }

  // popstate comes first, so a router that hears it finds the real path.
  addEventListener("popstate", redirect);
  addEventListener("hashchange", redirect);
  redirect();
  // A router takes the page's file name for a route.
  const now = new URL(location.href);
  if (now.pathname === SHELL) show(Object.assign(now, { pathname: ROOT }));
})();
