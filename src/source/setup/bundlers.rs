//! The base path in build tools' configs. A relative one breaks at a deeper path.

use super::Setup;
use crate::routers::syntax::{Node, Script, Syntax};
use crate::routers::{Patch, Switching};
use crate::source::language::file_name;
use crate::source::spot::Spot;
use crate::source::{Cause, Topic};

/// Only these mean the page's own folder. Another relative path may be meant for a plugin.
fn is_here(path: &str) -> bool {
    matches!(path, "" | "." | "./")
}

/// The `./` of a command like `ng build --base-href ./`, with its offset.
fn base_in_command(command: Node<'_>) -> Option<(usize, &str)> {
    let text = command.string()?;
    let option = ["--base-href", "--base", "--public-url", "PUBLIC_URL"]
        .iter()
        .find_map(|option| text.split_once(option));
    let rest = option?.1.strip_prefix([' ', '='])?.trim_start_matches(['\\', '"', '\'']);
    let path = rest.split([' ', '\\', '\'']).next().filter(|path| !path.is_empty() && is_here(path))?;
    Some((command.range().end - 1 - rest.len(), path))
}

/// The objects that a config file exports, as `export default {…}` or through a call or a function.
fn top_objects<'s>(script: &'s Script<'s>) -> impl Iterator<Item = Node<'s>> {
    let is_nested = |node: Node<'_>| matches!(node.syntax(), Syntax::Object | Syntax::Array);
    script.all(Syntax::Object).filter(move |object| !object.ancestors().any(is_nested))
}

impl Setup<'_> {
    pub(super) fn bundler_spots(&self, file: &str, script: &Script<'_>) -> Vec<Spot> {
        let mut edit = Switching::new(self.root, file, &|_| None);
        let root = format!("\"{}\"", self.root);
        let values = |name| script.named(Syntax::Property, name).filter_map(Node::value);
        let at_top = |name| top_objects(script).filter_map(move |object| object.property(name)?.value());
        let mut bases: Vec<Node<'_>> = Vec::new();
        match file_name(file).split('.').next().unwrap_or_default() {
            "package" => {
                bases.extend(at_top("homepage").filter(|home| home.string() != Some("")));
                let commands = at_top("scripts").flat_map(Node::children).filter_map(Node::value);
                for (at, path) in commands.flat_map(base_in_command) {
                    edit.patches.push(Patch { range: at..at + path.len(), text: self.root.into() });
                }
            }
            "angular" => bases.extend(values("baseHref")),
            "index" => bases.extend(values("assetsPublicPath")),
            tool @ ("vite" | "vue") => {
                let key = if tool == "vite" { "base" } else { "publicPath" };
                bases.extend(at_top(key).chain(at_top("baseUrl").filter(|_| tool == "vue")));
                let is_exported = |object: &Node<'_>| {
                    let holder = object.ancestors().find(|it| {
                        it.is(Syntax::Call)
                            || it.text().starts_with("export default")
                            || it.is(Syntax::Assignment)
                    });
                    holder.is_some_and(|it| !it.is(Syntax::Call) || it.name() == "defineConfig")
                        && object.inside(Syntax::Declarator).is_none()
                };
                let is_set_elsewhere = !bases.is_empty() || self.build.any_config_has("--base");
                for config in
                    top_objects(script).filter(is_exported).filter(|_| !is_set_elsewhere && self.root != "/")
                {
                    edit.set(config, &[(key, root.clone())]);
                }
            }
            _ => {
                let outputs = || values("output").filter(|output| output.is(Syntax::Object));
                bases.extend(outputs().filter_map(|output| output.property("publicPath")?.value()));
                // Without the plugin, the output may be served from a folder of its own.
                let writes_page = script.text.contains("html-webpack-plugin");
                if writes_page && !self.build.page_has_base() && !self.build.any_config_has("publicPath") {
                    outputs().for_each(|output| edit.set(output, &[("publicPath", root.clone())]));
                }
                let fallback = if edit.is_in_folder() {
                    format!("{{ index: \"{}index.html\" }}", self.root)
                } else {
                    "true".into()
                };
                for server in values("devServer").filter(|server| server.is(Syntax::Object)) {
                    if server.get("historyApiFallback").is_none_or(|known| known.text() == "false") {
                        edit.set(server, &[("historyApiFallback", fallback.clone())]);
                    }
                }
            }
        }

        let mut spots = Vec::new();
        for base in bases.into_iter().map(Node::resolved) {
            let is_relative = |node: &Node<'_>| node.string().is_some_and(is_here);
            let choices = base.descendants().filter(|node| node.inside(Syntax::Choice).is_some());
            if is_relative(&base) {
                edit.replace_string(base, self.root);
            } else if choices.into_iter().any(|choice| is_relative(&choice)) {
                spots.push(Spot::by_hand(base.range(), Cause::ComputedBase));
            }
        }
        spots.extend(edit.patches.into_iter().map(|patch| Spot::change(Topic::BasePath, patch)));
        spots
    }
}
