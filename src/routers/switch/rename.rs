//! Swaps one of a library's exports for another, through imports and aliases.

use super::{Mode, Obstacle, Switching};
use crate::routers::syntax::{Node, Script, Syntax};

/// Where the script takes `export` from its library, and the name that it gives it there.
fn bindings<'s>(script: &'s Script<'s>, export: &'s str) -> impl Iterator<Item = (Node<'s>, &'s str)> {
    script.named(Syntax::Name, export).filter_map(|name| {
        let binding = name.parent().filter(|binding| binding.child(0) == Some(name))?;
        let is_destructured = binding.is(Syntax::Property) && binding.inside(Syntax::Pattern).is_some();
        (binding.is(Syntax::ImportName) || is_destructured).then_some((binding, binding.value()?.text()))
    })
}

/// Each place that uses `export` under any name, such as the `Library.export` of `Library.export()`.
fn uses<'s>(script: &'s Script<'s>, export: &'s str) -> Vec<Node<'s>> {
    let mut names: Vec<_> = bindings(script, export).map(|(_, local)| local).chain([export]).collect();
    let is_its_module =
        |name: &Node<'_>| name.names_a_module() && name.name().ends_with(&format!("/{export}"));
    for module in script.all(Syntax::Quoted).filter(is_its_module) {
        names.extend(script.names_for(module.name(), export));
    }
    let used = script.all(Syntax::Name).filter(|name| names.contains(&name.text())).filter_map(|name| {
        let parent = name.parent()?;
        let is_first = parent.child(0) == Some(name);
        match parent.syntax() {
            Syntax::ImportName | Syntax::DefaultImport | Syntax::ClosingTag => None,
            Syntax::Property | Syntax::Declarator if is_first => None,
            Syntax::Property if parent.inside(Syntax::Pattern).is_some() => None,
            Syntax::Member if parent.inside(Syntax::ClosingTag).is_some() => None,
            Syntax::Member if !is_first => (name.text() == export).then_some(parent),
            _ => Some(name),
        }
    });
    used.collect()
}

impl Switching<'_> {
    /// Gives each call or opening tag of `hash`, which is now one of `real`.
    pub(in crate::routers) fn rename<'s>(
        &mut self,
        script: &'s Script<'s>,
        hash: &'s str,
        real: &'s str,
    ) -> Vec<Node<'s>> {
        let (hash_uses, is_real_used) = (uses(script, hash), !uses(script, real).is_empty());
        if is_real_used {
            self.saw(Mode::RealPaths);
        }
        let is_own = |node: &Node<'_>| {
            node.inside(Syntax::Function).is_some_and(|function| function.child(0) == Some(*node))
                || node.parent().is_some_and(|class| class.text().starts_with("class "))
        };
        let Some(first) = hash_uses.first().filter(|_| !hash_uses.iter().any(is_own)) else {
            return Vec::new();
        };
        let is_passed_on = |node: &Node<'_>| {
            node.parent()
                .is_some_and(|parent| parent.is(Syntax::ExportName) || parent.range() == node.range())
        };
        let real_binding = bindings(script, real).next();
        if is_real_used || hash_uses.iter().any(is_passed_on) {
            self.by_hand(*first, Obstacle::ComputedMode);
            return Vec::new();
        }
        self.saw(Mode::Hash);

        // An import of `real` that nothing uses would clash with the renamed one.
        if let Some((unused, _)) = real_binding.filter(|(_, local)| *local == real) {
            self.remove(unused);
        }
        script.named(Syntax::Name, hash).for_each(|name| self.replace(name, real));
        for module in script.all(Syntax::Quoted).filter(|name| name.names_a_module()) {
            if let Some(folder) = module.name().strip_suffix(hash).filter(|folder| folder.ends_with('/')) {
                self.replace_string(module, &format!("{folder}{real}"));
            }
        }

        let mut call_sites = Vec::new();
        for used in hash_uses {
            let is_call_site = |parent: &Node<'_>| {
                matches!(parent.syntax(), Syntax::Call | Syntax::OpeningTag) && parent.child(0) == Some(used)
            };
            call_sites.extend(used.parent().filter(is_call_site).or(Some(used)));
        }
        call_sites
    }
}
