// Real paths for a hash-bang app on Cloudflare Pages, whose _redirects cannot match a query. Made by unbang.
__SHARED__;

export default {
  async fetch(request, env) {
    const path = new URL(request.url).pathname;
    if (!["GET", "HEAD"].includes(request.method) || !isInApp(path)) return env.ASSETS.fetch(request);
    const real = realAddress(request.url);
    if (real) return Response.redirect(real.href, 301);
    const answer = await env.ASSETS.fetch(request);
    if (answer.status !== 404 || isAsset(path)) return answer;
    // Pages answers a page's name without its ending, and redirects the name with it.
    const app = new URL(SHELL.replace(/\/index\.html$/, "/").replace(/\.html$/, ""), request.url);
    return env.ASSETS.fetch(new Request(app, request));
  },
};
