// Does what _redirects cannot: it reads ?_escaped_fragment_=, and tells files from routes. Made by unbang.
__SHARED__;

export default async (request, context) => {
  const path = new URL(request.url).pathname;
  if (!isInApp(path)) return;
  const real = realAddress(request.url);
  if (real) return Response.redirect(real.href, 301);
  if (!isAsset(path)) return;
  const answer = await context.next();
  const isTheApp = answer.ok && (answer.headers.get("Content-Type") || "").startsWith("text/html");
  return isTheApp ? new Response("Not found", { status: 404 }) : answer;
};

export const config = { path: __UNDER_ROOT__ };
