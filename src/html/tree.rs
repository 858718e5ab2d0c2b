//! The little of tree building that decides what is a link: whether a tag is inside a
//! `<template>`, and where SVG and MathML end.
//!
//! The tokenizer follows namespaces too, but stays inside an `<svg>` that closed itself, was closed
//! by its parent or was nested. At those places this asks for a fresh tokenizer.

use super::tokenizer::{Known, Name, Namespace};

/// How many open elements an end tag looks through, which keeps unclosed tags from costing more.
const REACH: usize = 64;
const MOST_REMEMBERED: usize = 4096;

/// Markup that puts a fresh tokenizer in the right namespace.
pub(super) type Primer = &'static [u8];
pub(super) const IN_HTML: Primer = b"";

#[derive(Default)]
pub(super) struct Tree {
    /// HTML elements that may still be open.
    open: Vec<Name>,
    /// For each open template, whether it or one around it is inert.
    templates: Vec<bool>,
    foreign: Option<Foreign>,
}

struct Foreign {
    root: Name,
    namespace: Namespace,
    /// How many elements of each name were opened since the root, itself included, and not closed.
    open: Vec<(Name, u32)>,
    /// The open element, like `<foreignObject>`, whose content is HTML again.
    island: Option<Name>,
    /// How many `<svg>` and `<math>` elements are open inside the island.
    roots_in_island: u32,
}

pub(super) fn is_foreign_root(name: Name) -> bool {
    name == Known::Svg || name == Known::Math
}

impl Tree {
    pub fn is_inert(&self) -> bool {
        self.templates.last() == Some(&true)
    }

    /// Takes the tokenizer's namespace after the tag, and gives the element's own.
    #[inline]
    pub fn start(&mut self, name: Name, after: Namespace) -> Namespace {
        if let Some(foreign) = &mut self.foreign {
            match foreign.start(name, after) {
                Some(namespace) => return namespace,
                None => self.foreign = None,
            }
        }
        if is_foreign_root(name) {
            self.foreign = Some(Foreign {
                root: name,
                namespace: after,
                open: vec![(name, 1)],
                island: None,
                roots_in_island: 0,
            });
        } else if name != Known::Body {
            if self.open.len() == MOST_REMEMBERED {
                self.open.drain(..MOST_REMEMBERED - REACH);
            }
            self.open.push(name);
        }
        after
    }

    pub fn start_template(&mut self, is_inert: bool) {
        self.templates.push(is_inert || self.is_inert());
    }

    /// After the start tag of an `<svg>` or `<math>`.
    pub fn started_root(&mut self, name: Name, is_self_closing: bool) -> Option<Primer> {
        if is_self_closing {
            return self.end(name);
        }
        let foreign = self.foreign.as_ref()?;
        let is_nested = name != foreign.root || foreign.open[0].1 > 1;
        foreign.primer().filter(|_| is_nested)
    }

    /// Gives a primer if the tokenizer must start afresh after this tag.
    #[inline]
    pub fn end(&mut self, name: Name) -> Option<Primer> {
        if self.foreign.is_some() {
            return self.end_in_foreign(name);
        }
        self.end_html(name);
        None
    }

    /// Whether the tag closed anything.
    #[inline]
    fn end_html(&mut self, name: Name) -> bool {
        let is_template = name == Known::Template;
        let mut reachable =
            self.open.iter().rev().take(REACH).take_while(|open| is_template || **open != Known::Template);
        let depth = reachable.position(|open| *open == name);
        if let Some(depth) = depth {
            self.open.truncate(self.open.len() - 1 - depth);
        }
        if is_template { self.templates.pop().is_some() } else { depth.is_some() }
    }

    fn end_in_foreign(&mut self, name: Name) -> Option<Primer> {
        let foreign = self.foreign.as_mut()?;
        foreign.island.take_if(|island| *island == name);
        let is_in_island = foreign.island.is_some();
        if let Some((_, count)) = foreign.open.iter_mut().find(|(open, count)| *open == name && *count > 0) {
            *count -= 1;
            if name == Known::Template && is_in_island {
                self.templates.pop();
            }
            foreign.roots_in_island = foreign.roots_in_island.saturating_sub(is_foreign_root(name).into());
            if foreign.open[0].1 > 0 {
                return foreign.primer().filter(|_| is_foreign_root(name));
            }
        } else if is_in_island && name != Known::Template
            || !(self.end_html(name) || name == Known::P || name == Known::Br)
        {
            return None;
        }
        self.foreign = None;
        Some(IN_HTML)
    }
}

impl Foreign {
    /// `None` for a tag, like `<p>`, that breaks out into HTML.
    fn start(&mut self, name: Name, after: Namespace) -> Option<Namespace> {
        use Known::{Desc, ForeignObject, Mi, Mn, Mo, Ms, Mtext, Title};
        let namespace = if self.island.is_some() { after } else { self.namespace };
        self.roots_in_island += u32::from(self.island.is_some() && is_foreign_root(name));
        if self.island.is_none() && after == Namespace::Html {
            let is_island = name.is_empty()
                || [Desc, ForeignObject, Title, Mi, Mn, Mo, Ms, Mtext].iter().any(|known| name == *known);
            self.island = Some(is_island.then_some(name)?);
        }
        match self.open.iter().position(|(open, _)| *open == name) {
            Some(index) => self.open[index].1 += 1,
            None if self.open.len() < REACH => self.open.push((name, 1)),
            None => {}
        }
        Some(namespace)
    }

    /// `None` deeper inside an island, where the tokenizer's own account is the better one.
    fn primer(&self) -> Option<Primer> {
        Some(match self.island {
            None if self.root == Known::Svg => b"<svg>",
            None => b"<math>",
            Some(_) if self.roots_in_island > 0 => return None,
            Some(island) if island == Known::ForeignObject => b"<svg><foreignObject>",
            Some(island) if island == Known::Title => b"<svg><title>",
            Some(island) if island == Known::Desc => b"<svg><desc>",
            Some(_) => return None,
        })
    }
}
