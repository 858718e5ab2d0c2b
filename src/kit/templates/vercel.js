// Redirects ?_escaped_fragment_= addresses, which vercel.json cannot decode. Made by unbang.
__SHARED__;

export default function middleware(request) {
  const real = realAddress(request.url);
  if (real) return Response.redirect(real.href, 301);
}

export const config = { matcher: __MATCHER__ };
