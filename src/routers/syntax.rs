//! A parsed script, cut down to what switches and addresses need. `source::parse` makes one.
//!
//! Brackets and TypeScript's casts have no node. Ranges are bytes of the whole file.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// Of a variable, a property or a JSX tag.
    Name,
    Quoted,
    Template,
    /// The literal text between a template's expressions.
    TemplateText,
    Regex,
    /// Also with `new`.
    Call,
    Member,
    Object,
    /// Of an object, a pattern, a class or an enum.
    Property,
    Spread,
    Array,
    Assignment,
    Declarator,
    /// The left side of `const { a } = b`.
    Pattern,
    Sum,
    /// `+=`.
    Append,
    /// Also a `case`.
    Comparison,
    /// `?:`, `&&`, `||` and `??`.
    Choice,
    /// Anything that names a module: `import`, `import()`, `export … from`.
    Import,
    ImportName,
    DefaultImport,
    ExportName,
    Function,
    Return,
    Statement,
    Block,
    OpeningTag,
    ClosingTag,
    Element,
    Attribute,
    /// Text between JSX tags.
    Prose,
    Type,
    Other,
}

pub struct Entry {
    pub syntax: Syntax,
    pub range: Range<usize>,
    pub parent: usize,
    /// The index just past its last descendant.
    pub end: usize,
}

pub struct Script<'t> {
    /// The whole file.
    pub text: &'t str,
    /// In the order of the source. The first holds all the others.
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
pub struct Node<'s> {
    script: &'s Script<'s>,
    index: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Script<'_> {
    pub fn top(&self) -> Node<'_> {
        Node { script: self, index: 0 }
    }

    pub fn all(&self, syntax: Syntax) -> impl Iterator<Item = Node<'_>> {
        self.top().descendants().filter(move |node| node.is(syntax))
    }

    /// The calls, properties or the like whose [`Node::name`] is `name`.
    pub fn named<'s>(&'s self, syntax: Syntax, name: &'s str) -> impl Iterator<Item = Node<'s>> {
        self.all(syntax).filter(move |node| node.name() == name)
    }

    /// Whether it imports or requires a module whose name has `part` in it.
    pub fn imports(&self, part: &str) -> bool {
        self.all(Syntax::Quoted).any(|name| name.text().contains(part) && name.names_a_module())
    }

    /// What the script calls the default export of `module`, and `global`.
    pub fn names_for<'s>(&'s self, module: &str, global: &'s str) -> Vec<&'s str> {
        let sources = self.all(Syntax::Quoted).filter(|name| name.string() == Some(module));
        let locals = sources.filter_map(|name| name.parent()).filter_map(|taker| match taker.syntax() {
            Syntax::Import => taker.children().find(|child| child.is(Syntax::DefaultImport))?.child(0),
            _ => taker.ancestors().take(2).find(|node| node.is(Syntax::Declarator))?.child(0),
        });
        locals.map(Node::text).chain([global]).collect()
    }
}

impl<'s> Node<'s> {
    fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    fn entry(self) -> &'s Entry {
        &self.script.entries[self.index]
    }

    pub fn script(self) -> &'s Script<'s> {
        self.script
    }

    pub fn syntax(self) -> Syntax {
        self.entry().syntax
    }

    pub fn is(self, syntax: Syntax) -> bool {
        self.syntax() == syntax
    }

    pub fn range(self) -> Range<usize> {
        self.entry().range.clone()
    }

    pub fn text(self) -> &'s str {
        &self.script.text[self.range()]
    }

    pub fn parent(self) -> Option<Self> {
        (self.index > 0).then(|| self.at(self.entry().parent))
    }

    /// Its parent, if that is of this syntax.
    pub fn inside(self, syntax: Syntax) -> Option<Self> {
        self.parent().filter(|parent| parent.is(syntax))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.entry().end).map(move |index| self.at(index))
    }

    /// Without types.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let within = move |index: usize| (index < self.entry().end).then(|| self.at(index));
        std::iter::successors(within(self.index + 1), move |child| within(child.entry().end))
            .filter(|child| !child.is(Syntax::Type))
    }

    pub fn child(self, index: usize) -> Option<Self> {
        self.children().nth(index)
    }

    pub fn argument(self, index: usize) -> Option<Self> {
        self.child(index + 1)
    }

    /// The right side of a property, attribute, assignment or declarator.
    pub fn value(self) -> Option<Self> {
        self.children().skip(1).last()
    }

    /// A string with no expression in it, as written.
    pub fn string(self) -> Option<&'s str> {
        let is_plain = self.is(Syntax::Quoted) || self.is(Syntax::Template) && self.child(1).is_none();
        is_plain.then(|| self.text().get(1..self.text().len().saturating_sub(1))).flatten()
    }

    /// The last name in what is called, assigned to or defined: `start` in `history.start()`.
    pub fn name(self) -> &'s str {
        use Syntax::*;
        match self.syntax() {
            Name => self.text(),
            Quoted => self.string().unwrap_or_default(),
            Member => self.value().map_or("", Self::name),
            Call | Property | Assignment | Declarator | Attribute | OpeningTag | Function => {
                self.child(0).filter(|first| !first.is(Call)).map_or("", Self::name)
            }
            _ => "",
        }
    }

    /// The name before the last: `history` in `Backbone.history.start()`.
    pub fn owner(self) -> &'s str {
        let member = if self.is(Syntax::Member) { Some(self) } else { self.child(0) };
        member
            .filter(|member| member.is(Syntax::Member))
            .and_then(|member| member.child(0))
            .map_or("", Self::name)
    }

    /// An object's property, or a tag's attribute.
    pub fn property(self, name: &str) -> Option<Self> {
        let is_named = |child: &Self| matches!(child.syntax(), Syntax::Property | Syntax::Attribute);
        self.children().filter(is_named).filter(|child| child.name() == name).last()
    }

    /// The value of an object's property, [resolved](Self::resolved).
    pub fn get(self, name: &str) -> Option<Self> {
        Some(self.property(name)?.value()?.resolved())
    }

    /// For a variable that the script sets once, its value. For anything else, itself.
    pub fn resolved(self) -> Self {
        let value = || {
            let sets = |node: &Self| {
                matches!(node.syntax(), Syntax::Declarator | Syntax::Assignment)
                    && node.child(0).is_some_and(|left| left.text() == self.text())
            };
            let mut places = self.script.top().descendants().filter(sets);
            places.next().filter(|_| places.next().is_none())?.value()
        };
        self.is(Syntax::Name).then(value).flatten().unwrap_or(self)
    }

    /// The statement that it is part of, or the whole script.
    pub fn statement(self) -> Self {
        let is_statement = |node: &Self| matches!(node.syntax(), Syntax::Statement | Syntax::Return);
        self.ancestors().find(is_statement).unwrap_or(self.script.top())
    }

    /// Whether this string is the name of a module.
    pub fn names_a_module(self) -> bool {
        const LOADERS: [&str; 9] = [
            "require",
            "mock",
            "doMock",
            "unmock",
            "requireActual",
            "importActual",
            "glob",
            "context",
            "define",
        ];
        let taker = self.inside(Syntax::Array).unwrap_or(self).parent();
        taker.is_some_and(|taker| {
            taker.is(Syntax::Import)
                || taker.is(Syntax::Call)
                    && (LOADERS.contains(&taker.name()) || ["require", "jest", "vi"].contains(&taker.owner()))
        })
    }
}
