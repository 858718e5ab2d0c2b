//! Apache. `RewriteEngine On` in the app's folder would drop every rewrite rule of the folders above it,
//! so routes get `FallbackResource`, which acts only where nothing else did.

use super::escaped_rules::RuleSyntax;
use super::{
    AppLayout, Destination, IfTaken, PageNaming, ServerFile, ServerRecipe, ServerSetup, ServerSigns, lines,
};
use crate::kit::paths;

pub const RECIPE: ServerRecipe = ServerRecipe {
    title: "Apache",
    signs: ServerSigns { is_config: |_, name| name == ".htaccess", ..ServerSigns::NONE },
    pages: PageNaming::Apart,
    has_front_controllers: true,
    setup,
    escaped_fragment: Some(escaped_fragment),
};

const STEPS: &str = r#"Copy `.htaccess` into the app's folder, or add its lines to the end of the one there. Your file manager may
hide it. It needs Apache 2.4.26 or later with `mod_dir` and `mod_setenvif`, and `AllowOverride FileInfo Indexes`.

If a rewrite rule hands missing paths to a script such as `index.php`, put this line straight above that
`RewriteRule`. The script then gives up the map's routes, and no other path.

```apache
RewriteCond %{ENV:UNBANG_MAPPED} ^$
```

With an `index.php` at the top of the site or the app, only the map's routes get the app. If the site has a
`FallbackResource` for some other page, delete the kit's first inner `<If>` to the same effect. A route that is
named like a real folder gets the app only if the map has it."#;

const ENCODED_SLASH_STEP: &str = r#"

A route in the map has `%2F` in its path, which Apache answers with 404. Put this in the site's `<VirtualHost>`,
as `.htaccess` cannot hold it:

```apache
AllowEncodedSlashes NoDecode
```"#;

const CONFIG: &str = r#"# Real paths for the app at __FOLDER__. This belongs in the app's folder. Made by unbang.
<If "%{REQUEST_METHOD} in {'GET', 'HEAD'}">
  # A missing path gets the app, unless it looks like a file's, a front controller may want it, or it lies
  # in a folder with an .htaccess or an index.php of its own, which may hold another app.
  <If "%{REQUEST_URI} !~ m#__FILE_REGEX__#i \
    && ! -f '%{DOCUMENT_ROOT}/index.php' && ! -f '%{DOCUMENT_ROOT}__FOLDER__index.php' \
    && %{REQUEST_FILENAME} =~ m#^(.*)/([^/]*)$# && (%{REQUEST_URI} == '__FOLDER__$2%{PATH_INFO}' \
      || (! -f '$1/.htaccess' && ! -f '$1/index.php'))">
    FallbackResource __SHELL__
  </If>
  # The map's routes.
__MAPPED__
</If>
"#;

const MAPPED: &str = r#"  <If "%{REQUEST_URI} =~ m#__REGEX__#">
    FallbackResource __PAGE__
    <IfModule mod_setenvif.c>
      SetEnvIf Request_URI ^ UNBANG_MAPPED=1
    </IfModule>
    <If "-d '%{REQUEST_FILENAME}'__HAS_NO_INDEX__">
      DirectoryIndex __PAGE__
    </If>
  </If>"#;

fn setup(layout: &AppLayout<'_>) -> ServerSetup {
    let routes = paths::mapped(layout.map);
    let to_shell =
        paths::short_regexes(layout.map, &routes).into_iter().map(|regex| (regex, layout.shell.clone()));
    // A later section wins over an earlier one.
    let to_copies = layout.route_files.pages.keys().flat_map(|path| {
        let route = &path[layout.root.len()..];
        let copy = format!("{}prerendered/{}.html", layout.root, route.trim_end_matches('/'));
        let copy = copy.replace('$', "%24").replace('\'', "%27");
        paths::short_regexes(layout.map, &[route].into()).into_iter().map(move |regex| (regex, copy.clone()))
    });
    let has_no_index =
        paths::INDEX_FILES.map(|name| format!(" && ! -f '%{{REQUEST_FILENAME}}/{name}'")).concat();
    let mapped = lines(to_shell.chain(to_copies), |(regex, page)| {
        layout.fill(MAPPED, &[("REGEX", &regex), ("PAGE", &page), ("HAS_NO_INDEX", &has_no_index)])
    });
    let file =
        ServerFile::new(".htaccess", Destination::AppFolder, layout.fill(CONFIG, &[("MAPPED", &mapped)]));
    let has_encoded_slash = routes.iter().any(|route| route.to_ascii_uppercase().contains("%2F"));
    let steps = STEPS.to_owned() + if has_encoded_slash { ENCODED_SLASH_STEP } else { "" };
    let files = vec![ServerFile { if_taken: IfTaken::Append, ..file }];
    ServerSetup { needs_hand: has_encoded_slash, ..ServerSetup::new(files, steps) }
}

const ESCAPED_STEPS: &str = "Add the lines of `escaped-fragment/htaccess.txt` to the end of the app's `.htaccess`. They do \
    nothing without\n`mod_rewrite` and `mod_headers`.";

/// Inside the `<If>`, the rules replace the site's own only for a request that they always redirect.
const ESCAPED_CONFIG: &str = r##"# Gives a ?_escaped_fragment_= address one 301 to its real path. Made by unbang.
<IfModule mod_rewrite.c>
<IfModule mod_headers.c>
<If "%{REQUEST_METHOD} in {'GET', 'HEAD'} && %{QUERY_STRING} =~ /(?:^|&)_escaped_fragment_(?:[=&]|$)/">
Header always set Cache-Control max-age=3600
RewriteEngine On
RewriteOptions AllowNoSlash
RewriteCond %{ENV:UNBANG_PAGE} ^$
RewriteCond %{THE_REQUEST} "^\S+ (?:\w+://[^/]*)?([^?]*)\?((?:\S*?&)??)_escaped_fragment_(?:=|(?=[& ]))([^& ]*)(\S*)"
RewriteRule ^ - [E=UNBANG_PAGE:%1,E=UNBANG_OUTER:%2%4,E=UNBANG_REST:%3]
# Each round decodes one escape.
RewriteCond "%{ENV:UNBANG_REST} __CODES__" "^(\S*?)%(\w\w)(\S*) \S*\|\2(.)" [NC]
RewriteRule ^ - [E=UNBANG_DONE:%{ENV:UNBANG_DONE}%1%4,E=UNBANG_REST:%3,N]
RewriteCond %{ENV:UNBANG_DONE}%{ENV:UNBANG_REST} "^((/*)([^?#]*))\??([^#]*)(.*)"
RewriteRule ^ - [E=UNBANG_ROUTE:%1,E=UNBANG_KEY:%3,E=UNBANG_QUERY:%4,E=UNBANG_SECTION:%5]
RewriteCond "__ROOT__%{ENV:UNBANG_KEY}" (.*)
RewriteRule ^ - [E=UNBANG_TO:%1]
RewriteCond %{ENV:UNBANG_ROUTE} "^[^=/]+="
RewriteRule ^ - [E=UNBANG_TO:?%{ENV:UNBANG_KEY}]
RewriteCond %{ENV:UNBANG_ROUTE} "^[!;_*-]*$"
RewriteRule ^ - [E=UNBANG_TO:,E=UNBANG_KEY:#]
__RULES__
RewriteCond %{ENV:UNBANG_TO} !^/
RewriteRule ^ - [E=UNBANG_TO:%{ENV:UNBANG_PAGE}%{ENV:UNBANG_TO}]
RewriteCond %{ENV:UNBANG_TO} "^([^?#]*)\??([^#]*)(.*)"
RewriteRule ^ - [E=UNBANG_PATH:%1,E=UNBANG_QUERY:%{ENV:UNBANG_OUTER}&%2&%{ENV:UNBANG_QUERY},E=UNBANG_SECTION:%{ENV:UNBANG_SECTION}%3]
RewriteCond %{ENV:UNBANG_PATH} "//|\x5C|/(?:[.]|%2e){1,2}(?:/|$)|^(?!__BARE_ROOT_REGEX__(?:/|$))" [NC]
RewriteCond "__ROOT__" (.*)
RewriteRule ^ - [E=UNBANG_PATH:%1]
RewriteCond %{ENV:UNBANG_QUERY} "^&*(.*?)(?:(&)&+(.*?)(?:(&)&+(.*))?)?$"
RewriteRule ^ - [E=UNBANG_QUERY:%1%2%3%4%5]
RewriteCond %{ENV:UNBANG_SECTION} "^(#[^!/#][^#]*)?"
RewriteRule ^ - [E=UNBANG_SECTION:%1]
RewriteCond "%{ENV:UNBANG_PATH} %{ENV:UNBANG_QUERY}" "^/(\S*) (?!.*_escaped_fragment_)([^&].*?)&*$"
RewriteRule ^ /%1?%2%{ENV:UNBANG_SECTION} [R=301,NE,L]
RewriteCond %{ENV:UNBANG_PATH} "^/(.*)"
RewriteRule ^ /%1%{ENV:UNBANG_SECTION} [R=301,NE,QSD,L]
</If>
</IfModule>
</IfModule>
"##;

fn escaped_fragment(layout: &AppLayout<'_>) -> ServerSetup {
    let syntax = RuleSyntax {
        text: |text| text.replace('%', "\\%").replace('$', "\\$"),
        capture: |at| format!("%{}", at + 1),
        rule: |regex, target| {
            format!(
                "RewriteCond %{{ENV:UNBANG_KEY}} \"(?!#){regex}\"\nRewriteCond \" {target}\" \"^ (.*)\"\n\
                 RewriteRule ^ - [E=UNBANG_TO:%1,E=UNBANG_KEY:#]"
            )
        },
    };
    let file = ServerFile::optional("htaccess.txt", syntax.fill(layout, ESCAPED_CONFIG, &[]));
    ServerSetup::by_hand(vec![file], ESCAPED_STEPS.into())
}
