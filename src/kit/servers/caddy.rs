//! Caddy. The config handles the file server's 404, so every other directive has had its turn.

use super::escaped_rules::{DECODED, RuleSyntax};
use super::{AppLayout, Destination, PageNaming, ServerFile, ServerRecipe, ServerSetup, ServerSigns, lines};
use crate::kit::paths;

pub const RECIPE: ServerRecipe = ServerRecipe {
    title: "Caddy",
    signs: ServerSigns { is_config: |_, name| name == "Caddyfile", ..ServerSigns::NONE },
    pages: PageNaming::Apart,
    has_front_controllers: true,
    setup,
    escaped_fragment: Some(escaped_fragment),
};

const STEPS: &str = r#"Put `unbang.caddy` beside the Caddyfile, and add this to the site's block, which must set `root`. If the block
has a `handle_errors`, put the `import` first inside that one.

```caddyfile
handle_errors {
	import unbang.caddy
}
```

Caddy starts afresh there, so routes would lose some of what the app's page has today. Copy these from the site's
block to the marked line of `unbang.caddy`: each `header` and `encode`, and any access rule that matches the page
and not its whole folder. If `handle_path` serves the app, add a `uri strip_prefix` with its prefix after them.

If `php_fastcgi` or `reverse_proxy` answers every missing path, use `unbang-mapped.caddy` instead: it takes
only the map's routes. Import it beside that directive.

```caddyfile
import unbang-mapped.caddy
```

Then run `caddy reload`."#;

const CONFIG: &str = r#"# Real paths for the app at __FOLDER__. Import this inside handle_errors. Made by unbang.
@unbang_route {
	method GET HEAD
	expression `{http.error.status_code} == 404`
	vars_regexp {http.request.orig_uri.path} `^__FOLDER_REGEX__`
	not {
		vars_regexp {http.request.orig_uri.path} `(?i)__FILE_REGEX__`
		not vars_regexp {http.request.orig_uri.path} `__LOOKALIKES__`
	}
}
handle @unbang_route {
	route {
__REWRITE__
		# The site's own header, encode and access lines go here.
		# With the status set, a 304 or a 206 would go out as a 200 with no whole body.
		request_header -If-None-Match
		request_header -If-Modified-Since
		request_header -Range
		file_server {
			status 200
		}
	}
}
"#;

const MAPPED_CONFIG: &str = r#"# Real paths for the app at __FOLDER__, beside a front controller. Made by unbang.
@unbang_mapped {
	method GET HEAD
	path_regexp `__MAPPED__`
	not file {path}__INDEXES__
}
route @unbang_mapped {
__REWRITE__
}
"#;

const REWRITE: &str = "\t\trewrite * __SHELL__";

const REWRITE_TO_COPY: &str = r#"		map {http.request.orig_uri.path} {unbang_copy} {
			`~^__FOLDER_REGEX__(.+?)/?$` `__FOLDER__prerendered/${1}.html`
		}
		try_files {unbang_copy} `__SHELL_FILE__`"#;

fn setup(layout: &AppLayout<'_>) -> ServerSetup {
    let regex = |routes| paths::any_of(layout.map, &routes, paths::decoded_literal);
    let rewrite = if layout.route_files.pages.is_empty() { REWRITE } else { REWRITE_TO_COPY };
    let values = [
        ("REWRITE", &*layout.fill(rewrite, &[])),
        ("INDEXES", &paths::INDEX_FILES.map(|name| format!(" {{path}}/{name}")).concat()),
        ("LOOKALIKES", &regex(paths::lookalikes(layout.map))),
        ("MAPPED", &regex(paths::mapped(layout.map))),
    ];
    let files = vec![
        ServerFile::new("unbang.caddy", Destination::Project, layout.fill(CONFIG, &values)),
        ServerFile::new("unbang-mapped.caddy", Destination::Project, layout.fill(MAPPED_CONFIG, &values)),
    ];
    ServerSetup::by_hand(files, STEPS.into())
}

const ESCAPED_STEPS: &str = "Import `escaped-fragment/unbang-escaped-fragment.caddy` beside `file_server`.";

const ESCAPED_CONFIG: &str = r##"# Gives a ?_escaped_fragment_= address one 301 to its real path. Made by unbang.
# Request headers serve as variables here, as they are what Caddy can search and replace in.
route {
	map {query} {unbang_is_old} {
		`~(?:^|&)_escaped_fragment_(?:[=&]|$)` yes
	}
	@unbang_old {
		method GET HEAD
		path `__FOLDER__*` `__BARE_FOLDER__`
		vars {unbang_is_old} yes
	}
	route @unbang_old {
		request_header Unbang-Route {query}
		request_header Unbang-Route `^(?:.*?&)??_escaped_fragment_(?:=([^&]*))?(?:&.*)?$` `$1`
__DECODE__
		request_header Unbang-Key {header.Unbang-Route}
		request_header Unbang-Key `^/*([^?#]*).*` `$1`
		map {header.Unbang-Key} {unbang_rule} {
__RULES__
			default none
		}

		# One line of fields: route, rule, address. Each step below leaves it so.
		request_header Unbang-To `{header.Unbang-Route} {unbang_rule} {uri}`
		request_header Unbang-To `^([!;_*-]*(?:[?#]\S*)?) \S* ` `$1 = `
		request_header Unbang-To `^(([^=/?# ]+=[^?# ]*)\S*) none ` `$1 =?$2 `
		request_header Unbang-To `^(/*([^?# ]*)\S*) none ` `$1 =__ROOT__$2 `
		request_header Unbang-To `^(\S*) =((?:[?#]\S*)?) ([^?]*)` `$1 =$3$2 $3`
		# Now: path, query, section.
		request_header Unbang-To `^[^?# ]*\??([^# ]*)(\S*) =([^?# ]*)\??([^# ]*)(\S*) [^?]*\?(.*)` `$3 &$6&$4&$1& $2$5`
		request_header Unbang-To `&_escaped_fragment_(?:=[^&]*)?&` `&`
		request_header Unbang-To ` &\S*_escaped_fragment_\S* ` ` & `
		request_header Unbang-To `(?i)^\S*?(?://|\x5C|/(?:[.]|%2e)(?:[.]|%2e)?/)\S* |^\S*/(?:[.]|%2e)(?:[.]|%2e)? ` `__ROOT__ `
		request_header Unbang-To `&+` `&`
		request_header Unbang-To ` &(?:(\S*)&)? (#[^!/#][^#]*)?.*` `?$1$2`
		request_header Unbang-To `^([^?]*)\?(#|$)` `$1$2`
		header Cache-Control max-age=3600
		redir * {header.Unbang-To} 301
	}
}
"##;

fn escaped_fragment(layout: &AppLayout<'_>) -> ServerSetup {
    let syntax = RuleSyntax {
        text: |text| text.replace('$', "$$"),
        capture: |at| format!("${{{}}}", at + 1),
        rule: |regex, target| format!("\t\t\t`~{regex}` `={target}`"),
    };
    let decode =
        lines(DECODED.chars(), |c| format!("\t\trequest_header Unbang-Route `(?i)%{:02X}` `{c}`", c as u8));
    let bare_folder = if layout.folder == "/" { "/" } else { layout.folder.trim_end_matches('/') };
    let config = syntax.fill(layout, ESCAPED_CONFIG, &[("DECODE", &decode), ("BARE_FOLDER", bare_folder)]);
    ServerSetup::by_hand(
        vec![ServerFile::optional("unbang-escaped-fragment.caddy", config)],
        ESCAPED_STEPS.into(),
    )
}
