//! `redirect.js`, and the config of each server.

use percent_encoding::percent_decode_str;

use super::{Kit, Server};
use crate::Refusal;
use crate::map::pattern::{self, literal};
use crate::map::{Redirect, RouteMap};
use crate::template::fill;

/// A missing path that ends in one of these is a missing file. Any other is a route, dot or not.
const ASSETS: &str = "js|mjs|cjs|css|map|json|wasm|webmanifest|xml|txt|png|jpg|jpeg|gif|webp|avif|svg|ico|bmp|\
                      woff|woff2|ttf|otf|eot|mp3|mp4|ogg|wav|webm|pdf|zip";

/// The characters that a config decodes in an `_escaped_fragment_`. The others may stay escaped.
const DECODED: &str = "/?=&#+:,@;~!*()-._%";

/// Vercel refuses a project with about twice as many routes.
const MOST_VERCEL_REWRITES: usize = 1_000;

/// A map as every template needs it.
struct Data<'a> {
    map: &'a RouteMap,
    exceptions: Vec<Redirect<'a>>,
    patterns: Vec<Redirect<'a>>,
    /// The old address and real path of each route whose path looks like an asset's.
    lookalikes: Vec<(&'a str, &'a str)>,
    shell: String,
    /// The root and the shell as a server's file system names them.
    folder: String,
    shell_file: String,
}

pub fn write(kit: &mut Kit, map: &RouteMap, server: Server) -> Result<(), Refusal> {
    let data = Data::new(map)?;
    let lookup = data.script(include_str!("templates/real-address.js"), "");
    let answers = data.script(include_str!("templates/answers.js"), &lookup);
    let redirect = data
        .script(include_str!("templates/redirect.js"), &lookup.replace('\n', "\n  ").replace("  \n", "\n"));
    let files = match server {
        Server::Nginx => vec![("unbang-nginx.conf", data.nginx(kit))],
        Server::Apache => vec![(".htaccess", data.apache())],
        Server::Caddy => vec![("unbang.caddy", data.caddy(kit))],
        Server::Express => {
            vec![("unbang-express.cjs", data.script(include_str!("templates/express.cjs"), &answers))]
        }
        Server::Netlify => vec![
            ("_redirects", format!("{}* {} 200\n", map.root().as_str(), data.shell)),
            ("netlify/edge-functions/unbang.js", data.script(include_str!("templates/netlify.js"), &answers)),
        ],
        Server::Vercel => vec![
            ("vercel.json", data.vercel(kit)),
            ("middleware.js", data.script(include_str!("templates/vercel.js"), &lookup)),
        ],
        Server::Cloudflare => vec![
            ("_worker.js", data.script(include_str!("templates/cloudflare.js"), &answers)),
            ("404.html", include_str!("templates/404.html").into()),
        ],
        Server::Static => Vec::new(),
    };
    kit.files
        .extend([("redirect.js", redirect)].into_iter().chain(files).map(|(name, text)| (name.into(), text)));
    Ok(())
}

/// A path as a server matches it, unless it then holds a character with a meaning in some config.
fn decoded(path: &str) -> Option<String> {
    let text = percent_decode_str(path).decode_utf8().ok()?;
    let is_special = |c: char| c.is_control() || "\"'`\\${}%?#*[]".contains(c);
    (!text.contains(is_special)).then(|| text.into())
}

/// A JavaScript string that is also safe inside an inline `<script>`.
pub(super) fn quoted(text: &str) -> String {
    serde_json::to_string(text).expect("a string").replace('<', "\\u003c")
}

fn lines<T>(items: &[T], line: impl FnMut(&T) -> String) -> String {
    items.iter().map(line).collect::<String>().trim_end().into()
}

impl<'a> Data<'a> {
    fn new(map: &'a RouteMap) -> Result<Self, Refusal> {
        // The guide puts the host in a command line.
        if let Some(site) = map.origin().filter(|site| site.contains(['$', '`', '"', '!'])) {
            return Err(Refusal(format!("“{site}” is not a host that a kit can name.")));
        }
        let shell = map.shell();
        let unsafe_root = || {
            Refusal(format!(
                "“{shell}” has a character that a server’s config cannot hold. Set another root."
            ))
        };
        let is_asset = |path: &str| {
            let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
            ASSETS.split('|').any(|known| known.eq_ignore_ascii_case(extension))
        };
        let rows = map.rows().iter().filter(|row| row.is_used() && !row.is_pattern());
        let mut seen = foldhash::HashMap::default();
        let lookalikes = rows.map(|row| (&*row.old, pattern::split(&row.path).0)).filter(|(_, path)| {
            is_asset(path)
                && seen.insert(percent_decode_str(path).decode_utf8_lossy().into_owned(), 0_usize).is_none()
        });
        Ok(Self {
            map,
            exceptions: map.exceptions(),
            patterns: map.patterns(),
            lookalikes: lookalikes.collect(),
            folder: decoded(map.root().as_str()).ok_or_else(unsafe_root)?,
            shell_file: decoded(&shell)
                .filter(|_| !shell.contains([':', '(', ')', '+']))
                .ok_or_else(unsafe_root)?,
            shell,
        })
    }

    /// `shared` is the script that this one builds on.
    fn script(&self, template: &str, shared: &str) -> String {
        let list = |items: String| if items.is_empty() { "[]".into() } else { format!("[\n{items}\n]") };
        let entry = |key: &str, target: Option<String>| {
            format!("  [{}, {}],\n", quoted(key), target.as_deref().map_or("null".into(), quoted))
        };
        // These lists may be long, and only one template has each.
        let if_named = |name: &str, items: &dyn Fn() -> String| {
            if template.contains(name) { list(items()) } else { String::new() }
        };
        let exceptions = || lines(&self.exceptions, |(key, target)| entry(key, target.map(Into::into)));
        let patterns = || {
            lines(&self.patterns, |(key, target)| {
                let with_captures = |target| {
                    pattern::fill(key, target, &|text| text.replace('$', "$$"), &|at| format!("${}", at + 1))
                };
                entry(&pattern::regex(key), target.map(with_captures))
            })
        };
        let lookalikes = || lines(&self.lookalikes, |(_, path)| format!("  {},\n", quoted(path)));
        let root = self.map.root().as_str();
        fill(
            &template.replace("__SHARED__;", "__SHARED__"),
            &[
                ("SHARED", shared.trim_end()),
                ("ROOT", &quoted(root)),
                ("UNDER_ROOT", &quoted(&format!("{root}*"))),
                ("MATCHER", &quoted(&format!("{root}:path*"))),
                ("SHELL", &quoted(&self.shell)),
                ("ASSETS", ASSETS),
                ("EXCEPTIONS", &if_named("__EXCEPTIONS__", &exceptions)),
                ("PATTERNS", &if_named("__PATTERNS__", &patterns)),
                ("LOOKALIKES", &if_named("__LOOKALIKES__", &lookalikes)),
            ],
        )
    }

    /// `rule` takes a route's regular expression and its target. A route that is left out has an
    /// empty target, which is the page itself.
    fn config(
        &self,
        template: &str,
        text: &dyn Fn(&str) -> String,
        capture: &dyn Fn(usize) -> String,
        rule: &dyn Fn(String, String) -> String,
        more: &[(&str, &str)],
    ) -> String {
        let rules = lines(&[&*self.exceptions, &self.patterns].concat(), |(key, target)| {
            rule(pattern::regex(key), pattern::fill(key, target.unwrap_or_default(), text, capture))
        });
        let root = self.map.root().as_str();
        let codes: String = DECODED.chars().map(|c| format!("|{:02X}{c}", c as u8)).collect();
        let values = [
            ("RULES", &*rules),
            ("ROOT", &text(root)),
            ("ROOT_REGEX", &literal(root.trim_end_matches('/'))),
            ("FOLDER", &self.folder),
            ("BARE_FOLDER", if self.folder == "/" { "/" } else { self.folder.trim_end_matches('/') }),
            ("SHELL", &self.shell_file),
            ("ASSETS", ASSETS),
            ("CODES", &text(&codes)),
        ];
        fill(template, &[&values, more].concat())
    }

    /// The lookalikes as a server matches them. The others get no rule, and so a 404.
    fn decoded_lookalikes(&self, kit: &mut Kit) -> Vec<String> {
        let decode = |(old, path): &(&str, &str)| {
            let why = "Its path ends like a file’s, and has a character that this config cannot match.";
            decoded(path).or_else(|| {
                kit.omitted.push(((*old).into(), why));
                None
            })
        };
        self.lookalikes.iter().filter_map(decode).collect()
    }

    fn nginx(&self, kit: &mut Kit) -> String {
        const DECODE: &str = r#"    if ($unbang_text ~* "^(?<unbang_a>\S*) (?<unbang_b>\S*?)%(\w\w)(?<unbang_c>\S*) (?=\S*\|\3(?<unbang_d>.))") {
        set $unbang_text "$unbang_a$unbang_b$unbang_d $unbang_c $unbang_codes";
    }
"#;
        let lookalikes = lines(&self.decoded_lookalikes(kit), |path| {
            format!(
                "location = \"{path}\" {{ try_files $uri $uri/prerendered.html \"{}\"; }}\n",
                self.shell_file
            )
        });
        // Numbered captures come back escaped a second time, so each gets a name.
        let rule = |regex: String, target: String| {
            let mut groups = regex.split('(');
            let first = groups.next().unwrap_or_default().to_owned();
            let regex =
                groups.zip(0..).fold(first, |regex, (group, at)| format!("{regex}(?<unbang_{at}>{group}"));
            format!(
                "    if ($unbang_key ~ \"{regex}\") {{ set $unbang_to \"{target}\"; set $unbang_key \"#\"; }}\n"
            )
        };
        let rule =
            |regex: String, target| rule(regex.replace("(.+)", "([^#]+)").replace("[^/]", "[^/#]"), target);
        self.config(
            include_str!("templates/nginx.conf"),
            // nginx has no way to write a plain dollar sign.
            &|text| text.replace('$', "%24"),
            &|at| format!("${{unbang_{at}}}"),
            &rule,
            &[("LOOKALIKES", &lookalikes), ("DECODE", DECODE.repeat(16).trim_end())],
        )
    }

    fn apache(&self) -> String {
        let lookalikes = lines(&self.lookalikes, |(_, path)| {
            let bytes: Vec<_> = percent_decode_str(path).collect();
            format!("RewriteCond %{{REQUEST_URI}} \"!^{}$\"\n", literal(&String::from_utf8_lossy(&bytes)))
        });
        self.config(
            include_str!("templates/htaccess"),
            &|text| text.replace('%', "\\%").replace('$', "\\$"),
            &|at| format!("%{}", at + 1),
            &|regex, target| {
                format!(
                    "RewriteCond %{{ENV:UNBANG_KEY}} \"(?!#){regex}\"\nRewriteCond \" {target}\" \"^ (.*)\"\n\
                     RewriteRule ^ - [E=UNBANG_TO:%1,E=UNBANG_KEY:#]\n"
                )
            },
            &[("LOOKALIKES", &lookalikes)],
        )
    }

    fn caddy(&self, kit: &mut Kit) -> String {
        let lookalikes = lines(&self.decoded_lookalikes(kit), |path| format!("\t\t\tnot path `{path}`\n"));
        let decode = lines(&DECODED.chars().collect::<Vec<_>>(), |c| {
            format!("\t\trequest_header Unbang-Route `(?i)%{:02X}` `{c}`\n", *c as u8)
        });
        self.config(
            include_str!("templates/Caddyfile"),
            &|text| text.replace('$', "$$"),
            &|at| format!("${{{}}}", at + 1),
            &|regex, target| format!("\t\t\t`~{regex}` `={target}`\n"),
            &[("LOOKALIKES", &lookalikes), ("DECODE", &decode)],
        )
    }

    fn vercel(&self, kit: &mut Kit) -> String {
        let (listed, rest) = self.lookalikes.split_at(self.lookalikes.len().min(MOST_VERCEL_REWRITES));
        let why = "Its path ends like a file’s, and Vercel allows no more rules for those.";
        kit.omitted.extend(rest.iter().map(|(old, _)| ((*old).into(), why)));
        let escape = |path: &str| -> String {
            path.chars().flat_map(|c| ":()*+".contains(c).then_some('\\').into_iter().chain([c])).collect()
        };
        let routes = format!(r"{}((?!.*\.(?:{ASSETS})$).*)", self.map.root().as_str());
        let rewrites: Vec<_> = (listed.iter().map(|(_, path)| escape(path)).chain([routes]))
            .map(|source| {
                format!("    {{ \"source\": {}, \"destination\": {} }}", quoted(&source), quoted(&self.shell))
            })
            .collect();
        format!("{{\n  \"rewrites\": [\n{}\n  ]\n}}\n", rewrites.join(",\n"))
    }
}
