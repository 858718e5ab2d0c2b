//! nginx. A new `location` would have none of the rules of the one that serves the app today, so the
//! config only sets variables, and two lines inside that `location` act on them.
//!
//! A rewrite straight to the page would leave that block before its access rules ran. So a route goes to a
//! nested `location`, which has those rules, and on to the page by `try_files`, which runs after them.
//! It has a `root`, as under an `alias` nginx would cut the folder off the page's address.

use super::escaped_rules::RuleSyntax;
use super::{AppLayout, Destination, PageNaming, ServerFile, ServerRecipe, ServerSetup, ServerSigns, lines};
use crate::kit::paths;

pub const RECIPE: ServerRecipe = ServerRecipe {
    title: "nginx",
    signs: ServerSigns {
        is_config: |folder, name| {
            name.ends_with(".conf") && (folder.contains("nginx") || name.contains("nginx"))
        },
        ..ServerSigns::NONE
    },
    pages: PageNaming::Apart,
    has_front_controllers: true,
    setup,
    escaped_fragment: Some(escaped_fragment),
};

const STEPS: &str = r#"Put `unbang-nginx.conf` in `/etc/nginx/`, and include it in the site's `server` block. If the app's folder
is not under that block's own `root`, write its place on disk in the file's `$unbang_folder` line.

```nginx
include /etc/nginx/unbang-nginx.conf;
```

Add these lines at the end of the `location` that serves the app's files today, usually `location /`. Add an
empty `location / { }` for them if there is none. Routes then pass that block's access rules, and the page's own.

```nginx
if ($uri = $unbang_route) { rewrite ^ $unbang_gate last; }
location = "__GATE__" { internal; root /dev/null; try_files /none $unbang_page; }
```

If that block hands missing paths to a script, a page or a proxy, write `$unbang_mapped` for `$unbang_route`: it
takes only the map's routes. An `index.php` at the top of the site or the app has the same effect. A route that is
named like a real folder gets the app only if the map has it. Then run `nginx -t` and `nginx -s reload`."#;

const CONFIG: &str = r#"# Real paths for the app at __FOLDER__. Include this in the site's server block. Made by unbang.
# It only sets variables. The guide has the lines that act on them, for the location that serves the app's files.

# Where the app's files lie on disk, with a slash at the end.
set $unbang_folder "${document_root}__FOLDER__";
set $unbang_name "__SHELL_NAME__";

# Any path in the app's folder may be a route, unless something else could answer it.
set $unbang_route "";
set $unbang_file "";
if ($uri ~ "^__FOLDER_REGEX__(?<unbang_rest>.+?)/?$") { set $unbang_route $uri; set $unbang_file $unbang_folder$unbang_rest; }
if ($uri ~* "__FILE_REGEX__") { set $unbang_route ""; }
if (-d $unbang_file) { set $unbang_route ""; }
if (-f $unbang_file.html) { set $unbang_route ""; }
if (-f $unbang_file.htm) { set $unbang_route ""; }
if (-f $unbang_file.php) { set $unbang_route ""; }
if (-f $document_root/index.php) { set $unbang_route ""; }
if (-f $unbang_folder/index.php) { set $unbang_route ""; }

# The map's routes.
set $unbang_mapped "";
__MAPPED__
# A folder keeps its own address, with the slash, and so its listing.
set $unbang_directory "";
if (-d $unbang_file) { set $unbang_directory $uri; }
if ($unbang_directory ~ "/$") { set $unbang_mapped ""; }
__WITH_SLASH__
if ($unbang_mapped) { set $unbang_route $uri; }
__PRERENDERED__
# Files, folders with an index and other methods stay as they are.
if (-f $unbang_file) { set $unbang_name ""; }
__INDEXES__
if ($request_method !~ "^(?:GET|HEAD)$") { set $unbang_name ""; }
if (!-f $unbang_folder$unbang_name) { set $unbang_route ""; set $unbang_mapped ""; }
set $unbang_page "__FOLDER__$unbang_name$is_args$args";
set $unbang_gate "__GATE__";
"#;

const PRERENDERED: &str = r#"if (-f $unbang_folder/prerendered/$unbang_rest.html) { set $unbang_name prerendered/$unbang_rest.html; }
"#;

fn setup(layout: &AppLayout<'_>) -> ServerSetup {
    let claim = |routes| {
        lines(paths::short_regexes(layout.map, routes), |regex| {
            format!("if ($uri ~ \"{regex}\") {{ set $unbang_mapped $uri; }}")
        })
    };
    let routes = paths::mapped(layout.map);
    let slashed = routes.iter().copied().filter(|route| route.ends_with('/')).collect();
    let (mapped, with_slash) = (claim(&routes), claim(&slashed));
    let prerendered = if layout.route_files.pages.is_empty() { "" } else { PRERENDERED };
    let indexes =
        lines(paths::INDEX_FILES, |name| format!("if (-f $unbang_file/{name}) {{ set $unbang_name \"\"; }}"));
    let gate = format!("{}_unbang/page", layout.folder);
    let values = [
        ("MAPPED", &*mapped),
        ("WITH_SLASH", &with_slash),
        ("PRERENDERED", prerendered),
        ("INDEXES", &indexes),
        ("GATE", &gate),
    ];
    let config = layout.fill(CONFIG, &values);
    ServerSetup::by_hand(
        vec![ServerFile::new("unbang-nginx.conf", Destination::Project, config)],
        layout.fill(STEPS, &values),
    )
}

const ESCAPED_STEPS: &str = "Include `escaped-fragment/unbang-escaped-fragment.conf` in the `server` block.";

const ESCAPED_CONFIG: &str = r##"# Gives a ?_escaped_fragment_= address one 301 to its real path. Made by unbang.
set $unbang_request "$request_method $request_uri";
if ($unbang_request ~ "^(?:GET|HEAD) (?<unbang_from>__BARE_ROOT_REGEX__(?:/[^?]*)?)\?(?<unbang_before>(?:.*?&)??)_escaped_fragment_(?:=|(?=&|$))(?<unbang_a>[^&]*)(?<unbang_after>.*)") {
    set $unbang_codes "__CODES__";
    set $unbang_text " $unbang_a $unbang_codes";
    rewrite ^ "__FOLDER___unbang/decode/?" last;
}

# nginx cannot decode a parameter. The text is "done rest codes", and each step decodes one escape.
location ^~ "__FOLDER___unbang/decode/" {
    internal;
__DECODE__
    if ($unbang_text ~* "^\S* \S*?%(\w\w)\S* \S*\|\1") { rewrite "/x{0,6}$" "${uri}x" last; }
    rewrite ^ "__FOLDER___unbang/redirect" last;
}

location = "__FOLDER___unbang/redirect" {
    internal;
    absolute_redirect off;
    expires 1h;
    if ($unbang_text ~ "^(?<unbang_a>\S*) (?<unbang_b>\S*)") { set $unbang_text "$unbang_a$unbang_b"; }
    if ($unbang_text ~ "^/*(?<unbang_key>[^?#]*)\??(?<unbang_query>[^#]*)(?<unbang_section>.*)") {
        set $unbang_to "__ROOT__$unbang_key";
    }
    if ($unbang_text ~ "^[^=/?#]+=") { set $unbang_to "?$unbang_key"; }
    if ($unbang_text ~ "^[!;_*-]*(?:[?#]|$)") { set $unbang_to ""; set $unbang_key "#"; }
__RULES__
    if ($unbang_to !~ "^/") { set $unbang_to "$unbang_from$unbang_to"; }
    if ($unbang_to ~ "^(?<unbang_path>[^?#]*)\??(?<unbang_a>[^#]*)(?<unbang_b>.*)") {
        set $unbang_text "$unbang_before$unbang_after&$unbang_a&$unbang_query";
        set $unbang_section "$unbang_section$unbang_b";
    }
    if ($unbang_path ~* "//|\x5C|/(?:[.]|%2e){1,2}(?:/|$)") { set $unbang_path "__ROOT__"; }
    if ($unbang_text ~ "^(?<unbang_a>.*?[^&])&&+(?<unbang_b>.*)") { set $unbang_text "$unbang_a&$unbang_b"; }
    if ($unbang_text ~ "^(?<unbang_a>.*?[^&])&&+(?<unbang_b>.*)") { set $unbang_text "$unbang_a&$unbang_b"; }
    if ($unbang_text ~ "^(?!.*_escaped_fragment_)&*(?<unbang_a>[^&].*?)&*$") { set $unbang_path "$unbang_path?$unbang_a"; }
    if ($unbang_section ~ "^(?<unbang_a>#[^!/#][^#]*)") { set $unbang_path "$unbang_path$unbang_a"; }
    return 301 $unbang_path;
}
"##;

const DECODE_STEP: &str = r#"    if ($unbang_text ~* "^(?<unbang_a>\S*) (?<unbang_b>\S*?)%(\w\w)(?<unbang_c>\S*) (?=\S*\|\3(?<unbang_d>.))") {
        set $unbang_text "$unbang_a$unbang_b$unbang_d $unbang_c $unbang_codes";
    }
"#;

fn escaped_fragment(layout: &AppLayout<'_>) -> ServerSetup {
    let syntax = RuleSyntax {
        // nginx has no way to write a plain dollar sign.
        text: |text| text.replace('$', "%24"),
        capture: |at| format!("${{unbang_{at}}}"),
        rule: |regex, target| {
            let regex = regex.replace("(.+)", "([^#]+)").replace("[^/]", "[^/#]");
            // Numbered captures come back escaped a second time, so each gets a name.
            let mut groups = regex.split('(');
            let first = groups.next().unwrap_or_default().to_owned();
            let regex =
                groups.zip(0..).fold(first, |regex, (group, at)| format!("{regex}(?<unbang_{at}>{group}"));
            format!(
                "    if ($unbang_key ~ \"{regex}\") {{ set $unbang_to \"{target}\"; set $unbang_key \"#\"; }}"
            )
        },
    };
    let config = syntax.fill(layout, ESCAPED_CONFIG, &[("DECODE", DECODE_STEP.repeat(16).trim_end())]);
    ServerSetup::by_hand(
        vec![ServerFile::optional("unbang-escaped-fragment.conf", config)],
        ESCAPED_STEPS.into(),
    )
}
