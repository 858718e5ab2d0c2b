/** Markup where a naive reader and a browser disagree. Each `@` becomes an href of its own. */
export const AWKWARD = [
  `<!-- <a href=@> --><a href=@></a><!--><a href=@></a><!-- --!><a href=@></a><!-- <a href=@>`,
  `<script>"<a href=@>"</script><a href=@></a><script><!--<script></script><a href=@>--></script><a href=@></a>`,
  `<textarea><a href=@></textarea><title><a href=@></title><style><a href=@></style><xmp><a href=@></xmp><a href=@></a>`,
  `<iframe><a href=@></iframe><noembed><a href=@></noembed><noframes><a href=@></noframes><plaintext></plaintext><a href=@>`,
  `<template><a href=@></a><template></template><a href=@></a></template><a href=@></a>`,
  `<div><template></div><a href=@></a></template><a href=@></a>`,
  `<div><template shadowrootmode=open><a href=@></a></template></div>`,
  `<body><noscript><a href=@></a><!-- <a href=@> --></noscript><a href=@></a>`,
  `<svg><a href=@></a><a xlink:href=@></a><style><a href=@></a></style><![CDATA[<a href=@>]]></svg><a xlink:href=@></a>`,
  `<svg><foreignObject><textarea><a href=@></textarea><a href=@></a></foreignObject><area href=@></area></svg>`,
  `<svg/><script>"<a href=@>"</script><a href=@></a>`,
  `<div><svg><path></div><script>"<a href=@>"</script><a href=@></a>`,
  `<svg><svg><p><script>"<a href=@>"</script><a href=@></a>`,
  `<svg><svg/></svg><script>"<a href=@>"</script><a href=@></a>`,
  `<math><a href=@></a><mtext><a href=@></a></mtext></math><a href=@></a>`,
  `<A HREF=@></A><a href = '@'></a><a/href="@"></a><a href="@" href="@"></a><a title=">" href="@"></a><a data-href="@"></a>`,
  `<a href=@>one<a href=@>two<table><a href=@><tr><td><a href=@></table><map><area href=@></map><a href="@`,
  `<![CDATA[ > <a href=@></a> ]]><? <a href=@> ?></a href=@><link href=@><abbr href=@>`,
  `<base target=_top><base href=/first/><base href=/second/><a href=@></a>`,
  `<template><base href=/inert/></template><svg><base href=/svg/></base></svg><a href=@></a><base href=/late/>`,
  `<a href="&#35;&excl;/&eacute;&notit;&amp=1&ampx&#x80;&#0;"></a><a href="#\n!/\ta\r\nb"></a><a href="\\#!/a"></a>`,
];

const PIECES = [
  ..."<a href=@>x</a> <a href=@> <area href=@> <a\thref='@'></a> </a> <!-- --> text &amp; < > \" '".split(
    / (?!href)/,
  ),
  ..."div p b span li table td template noscript script style textarea title iframe svg"
    .split(" ")
    .flatMap((name) => [`<${name}>`, `</${name}>`]),
  "<svg/>",
  "<br>",
  "<a href=@>x</a>",
  "<a href=@>x</a>",
];

export function generated(seed) {
  let state = seed;
  const below = (bound) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 8) % bound;
  };
  return `<body>${Array.from({ length: 3 + below(14) }, () => PIECES[below(PIECES.length)]).join("")}`;
}

export function numbered(markup) {
  let count = 0;
  return `<!doctype html>${markup.replaceAll("@", () => `#!/n${count++}`)}`;
}
