//! JavaScript, TypeScript and JSON, by oxc. Only this file knows its types.

use std::borrow::Cow;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{AssignmentOperator, BinaryOperator, TSType};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType, Span};

use super::mask::cover;
use crate::routers::syntax::{Entry, Script, Syntax};
use crate::source::{Language, STACK_BYTES};

/// Brackets inside one another, which cost the parser most of its stack.
const DEEPEST: usize = 2_000;

/// Without brackets, as in `!!!a`, each byte can still add a level. Longer code gets a stack of its own.
const LONGEST_ON_SHARED_STACK: usize = STACK_BYTES / 512;

/// `code` stands for the bytes of `text` from `start` on. JSON is read as one expression. An error is
/// its offset in `text`.
pub fn parse<'t>(text: &'t str, code: &str, start: usize, language: Language) -> Result<Script<'t>, usize> {
    if let Some(at) = too_deep(code) {
        return Err(start + at);
    }
    let work = || parse_loosely(text, code, start, language);
    let on_own_stack = || with_stack(code.len() * 512, work);
    (code.len() > LONGEST_ON_SHARED_STACK).then(on_own_stack).flatten().unwrap_or_else(work)
}

fn too_deep(code: &str) -> Option<usize> {
    // Counting is many times quicker than following the depth, and most files have few brackets in all.
    let count = |bracket| memchr::memchr_iter(bracket, code.as_bytes()).count();
    if count(b'(') + count(b'[') + count(b'{') <= DEEPEST {
        return None;
    }
    let mut depth = 0_usize;
    code.bytes().position(|byte| {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > DEEPEST
    })
}

/// `None` if the system has no room for such a thread.
pub fn with_stack<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> Option<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work).ok()?;
        Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Babel 7 and TypeScript before 3.9 take a bare `>` or `}` in JSX text, and oxc does not.
fn parse_loosely<'t>(
    text: &'t str,
    code: &str,
    start: usize,
    language: Language,
) -> Result<Script<'t>, usize> {
    const MOST_STRAYS: usize = 20;
    let (mut code, mut strays) = (Cow::Borrowed(code), Vec::new());
    loop {
        match parse_here(text, &code, start, language) {
            Ok(script) => {
                let is_prose = |at: &usize| script.all(Syntax::Prose).any(|prose| prose.range().contains(at));
                return strays.into_iter().find(|at| !is_prose(at)).map_or(Ok(script), Err);
            }
            Err(at)
                if strays.len() < MOST_STRAYS
                    && code.get(at - start..).is_some_and(|rest| rest.starts_with(['>', '}'])) =>
            {
                cover(code.to_mut(), at - start..at - start + 1, ' ');
                strays.push(at);
            }
            Err(at) => return Err(strays.first().copied().unwrap_or(at)),
        }
    }
}

fn parse_here<'t>(text: &'t str, code: &str, start: usize, language: Language) -> Result<Script<'t>, usize> {
    let top = Entry { syntax: Syntax::Block, range: start..start + code.len(), parent: 0, end: 0 };
    let mut builder = Lowering { start, entries: Vec::with_capacity(code.len() / 8), open: 0 };
    builder.entries.push(top);
    let allocator = Allocator::default();
    let options =
        ParseOptions { allow_return_outside_function: true, preserve_parens: false, ..Default::default() };
    let parser = |source_type| Parser::new(&allocator, code, source_type).with_options(options);
    let dialects = match language {
        Language::Json => {
            // As `(…)`, which takes all of the text or fails.
            let wrapped = format!("({code}\n)");
            let parsed = Parser::new(&allocator, &wrapped, SourceType::ts()).with_options(options).parse();
            let [oxc_ast::ast::Statement::ExpressionStatement(whole)] = &parsed.program.body[..] else {
                return Err(start);
            };
            let span = whole.expression.span();
            if !parsed.diagnostics.is_empty() || span.start == 0 || span.end as usize > code.len() + 1 {
                return Err(start);
            }
            builder.start = start.wrapping_sub(1);
            builder.visit_expression(&whole.expression);
            return Ok(builder.finish(text));
        }
        Language::TypeScript => [SourceType::ts(), SourceType::tsx()],
        Language::Tsx => [SourceType::tsx(), SourceType::ts()],
        // TypeScript's syntax covers most of Flow's.
        _ => [SourceType::jsx(), SourceType::tsx()],
    };
    let mut first_error = None;
    for dialect in dialects {
        let parsed = parser(dialect.with_unambiguous(true)).parse();
        let Some(error) = parsed.diagnostics.first() else {
            builder.visit_program(&parsed.program);
            return Ok(builder.finish(text));
        };
        first_error.get_or_insert(error.labels.first().map_or(0, |label| label.offset() as usize));
    }
    Err(text.floor_char_boundary(start + first_error.unwrap_or(0)))
}

struct Lowering {
    start: usize,
    entries: Vec<Entry>,
    /// The node whose children are being visited.
    open: usize,
}

impl Lowering {
    fn enter(&mut self, syntax: Syntax, span: Span) {
        let range = self.start.wrapping_add(span.start as usize)..self.start.wrapping_add(span.end as usize);
        self.entries.push(Entry { syntax, range, parent: self.open, end: 0 });
        self.open = self.entries.len() - 1;
    }

    fn leave(&mut self) {
        self.entries[self.open].end = self.entries.len();
        self.open = self.entries[self.open].parent;
    }

    fn finish(mut self, text: &str) -> Script<'_> {
        self.leave();
        Script { text, entries: self.entries }
    }
}

impl<'a> Visit<'a> for Lowering {
    fn enter_node(&mut self, node: AstKind<'a>) {
        if let Some(syntax) = syntax_of(node) {
            self.enter(syntax, node.span());
        }
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        if syntax_of(node).is_some() {
            self.leave();
        }
    }

    fn visit_ts_type(&mut self, node: &TSType<'a>) {
        self.enter(Syntax::Type, node.span());
        walk::walk_ts_type(self, node);
        self.leave();
    }
}

/// `None` for what only wraps another node.
fn syntax_of(node: AstKind<'_>) -> Option<Syntax> {
    use AstKind::*;
    Some(match node {
        Program(_)
        | ChainExpression(_)
        | JSXExpressionContainer(_)
        | TSAsExpression(_)
        | TSSatisfiesExpression(_)
        | TSNonNullExpression(_)
        | TSTypeAssertion(_) => return None,
        IdentifierName(_) | IdentifierReference(_) | BindingIdentifier(_) | JSXIdentifier(_) => Syntax::Name,
        StringLiteral(_) => Syntax::Quoted,
        TemplateLiteral(_) => Syntax::Template,
        TemplateElement(_) => Syntax::TemplateText,
        RegExpLiteral(_) => Syntax::Regex,
        CallExpression(_) | NewExpression(_) => Syntax::Call,
        StaticMemberExpression(_) | ComputedMemberExpression(_) | JSXMemberExpression(_) => Syntax::Member,
        ObjectExpression(_) => Syntax::Object,
        ObjectProperty(_)
        | BindingProperty(_)
        | PropertyDefinition(_)
        | MethodDefinition(_)
        | TSEnumMember(_) => Syntax::Property,
        SpreadElement(_) | JSXSpreadAttribute(_) => Syntax::Spread,
        ArrayExpression(_) => Syntax::Array,
        AssignmentExpression(it) if it.operator == AssignmentOperator::Addition => Syntax::Append,
        AssignmentExpression(_) | AssignmentPattern(_) => Syntax::Assignment,
        VariableDeclarator(_) | FormalParameter(_) | TSEnumDeclaration(_) => Syntax::Declarator,
        ObjectPattern(_) => Syntax::Pattern,
        BinaryExpression(it) if it.operator == BinaryOperator::Addition => Syntax::Sum,
        BinaryExpression(_) | SwitchCase(_) => Syntax::Comparison,
        ConditionalExpression(_) | LogicalExpression(_) => Syntax::Choice,
        ImportDeclaration(_)
        | ImportExpression(_)
        | ExportFromDeclaration(_)
        | ExportAllDeclaration(_)
        | TSImportType(_)
        | TSExternalModuleReference(_)
        | TSExternalModuleDeclaration(_) => Syntax::Import,
        ImportSpecifier(_) => Syntax::ImportName,
        ImportDefaultSpecifier(_) => Syntax::DefaultImport,
        ExportSpecifier(_) => Syntax::ExportName,
        Function(_) | ArrowFunctionExpression(_) => Syntax::Function,
        ReturnStatement(_) => Syntax::Return,
        ExpressionStatement(_) | VariableDeclaration(_) | IfStatement(_) => Syntax::Statement,
        BlockStatement(_) | FunctionBody(_) => Syntax::Block,
        JSXOpeningElement(_) => Syntax::OpeningTag,
        JSXClosingElement(_) => Syntax::ClosingTag,
        JSXElement(_) => Syntax::Element,
        JSXAttribute(_) => Syntax::Attribute,
        JSXText(_) => Syntax::Prose,
        TSTypeAnnotation(_)
        | TSTypeParameterInstantiation(_)
        | TSTypeParameterDeclaration(_)
        | Decorator(_) => Syntax::Type,
        _ => Syntax::Other,
    })
}
