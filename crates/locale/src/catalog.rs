//! The messages of one language. Only this file knows Fluent.

use crate::{Arg, message::Piece};
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use njin_core::Result;
use std::{borrow::Cow, collections::BTreeMap, fmt, sync::Arc};

pub(crate) const ENGINE_WORDS: [(&str, &str); 2] = [
    ("en", include_str!("../words/en.ftl")),
    ("vi", include_str!("../words/vi.ftl")),
];

/// Starts an argument's text on its way through Fluent. Unicode keeps it for such private use.
const VALUE: char = '\u{fdd0}';
/// Fluent's parser recurses.
const MAX_NESTING: usize = 64;
/// Plural rules take a number's digits as integers, and panic if they do not fit.
const MAX_DIGITS: usize = 15;

pub(crate) struct File {
    name: String,
    resource: Arc<FluentResource>,
}

impl File {
    pub(crate) fn parse(name: &str, text: &str) -> Result<Self> {
        let text = text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let mut depth = 0_usize;
        for (number, line) in (1..)
            .zip(text.lines())
            .filter(|(_, it)| !it.starts_with('#'))
        {
            depth *= usize::from(!line.starts_with(char::is_alphabetic));
            for byte in line.bytes() {
                depth = (depth + usize::from(b"{(".contains(&byte)))
                    .saturating_sub(b"})".contains(&byte).into());
                if depth > MAX_NESTING {
                    let cause = format!("brackets are nested over {MAX_NESTING} deep");
                    return Err(format!("{name}:{number}: {cause}").into());
                }
            }
        }
        let (resource, errors) = match FluentResource::try_new(text) {
            Ok(resource) => (resource, Vec::new()),
            Err(broken) => broken,
        };
        let file = Self {
            name: name.into(),
            resource: resource.into(),
        };
        if let Some(error) = errors.first() {
            let place = file.place(error.pos.start);
            // A tab that indents a value is blamed on the line before it.
            let source = file.resource.source().as_bytes();
            let (before, after) = source.split_at(error.pos.start.min(source.len()));
            let start = before.iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
            let lines = after.split(|&byte| byte == b'\n').take(2);
            let hint = match lines
                .chain([&before[start..]])
                .any(|it| it.contains(&b'\t'))
            {
                true => "; Fluent takes spaces, not tabs",
                false => "",
            };
            return Err(format!("{place}: {error}{hint}").into());
        }
        let mut problem = None;
        file.visit(&mut |expression| problem = problem.take().or_else(|| file.check(expression)));
        problem.map_or(Ok(file), |problem| Err(problem.into()))
    }

    fn check(&self, expression: &InlineExpression<&str>) -> Option<String> {
        let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
        let (at, cause) = match expression {
            InlineExpression::FunctionReference { id, .. } if id.name != "NUMBER" => (
                id.name,
                format!("there is no function {}, only NUMBER", id.name),
            ),
            InlineExpression::FunctionReference { id, arguments } => {
                let mut options = arguments.named.iter();
                options.find(|option| match option.value {
                    InlineExpression::NumberLiteral { value } => {
                        !value.parse().is_ok_and(|count: usize| count <= MAX_DIGITS)
                    }
                    _ => false,
                })?;
                (
                    id.name,
                    format!("a count of digits must be from 0 to {MAX_DIGITS}"),
                )
            }
            InlineExpression::NumberLiteral { value } if digits(value) > MAX_DIGITS => (
                *value,
                format!("a number may have up to {MAX_DIGITS} digits"),
            ),
            _ => return None,
        };
        Some(format!("{}: {cause}", self.place_of(at)))
    }

    /// As `file:line`.
    fn place(&self, byte: usize) -> String {
        let before = self.resource.source().bytes().take(byte);
        format!(
            "{}:{}",
            self.name,
            1 + before.filter(|&it| it == b'\n').count()
        )
    }

    /// `part` is a slice of the file's text.
    fn place_of(&self, part: &str) -> String {
        self.place(part.as_ptr().addr() - self.resource.source().as_ptr().addr())
    }

    fn visit(&self, visit: &mut dyn FnMut(&InlineExpression<&str>)) {
        for entry in self.resource.entries() {
            let (value, attributes) = match entry {
                Entry::Message(message) => (message.value.as_ref(), &message.attributes),
                Entry::Term(term) => (Some(&term.value), &term.attributes),
                _ => continue,
            };
            let patterns = attributes.iter().map(|it| &it.value).chain(value);
            patterns.for_each(|pattern| visit_pattern(pattern, visit));
        }
    }
}

fn visit_pattern(pattern: &Pattern<&str>, visit: &mut dyn FnMut(&InlineExpression<&str>)) {
    for element in &pattern.elements {
        if let PatternElement::Placeable { expression } = element {
            visit_expression(expression, visit);
        }
    }
}

fn visit_expression(expression: &Expression<&str>, visit: &mut dyn FnMut(&InlineExpression<&str>)) {
    match expression {
        Expression::Select { selector, variants } => {
            visit(selector);
            variants
                .iter()
                .for_each(|it| visit_pattern(&it.value, visit));
        }
        Expression::Inline(InlineExpression::Placeable { expression }) => {
            visit_expression(expression, visit);
        }
        Expression::Inline(inline) => visit(inline),
    }
}

pub(crate) struct Catalog {
    bundle: FluentBundle<Arc<FluentResource>>,
    keys: Vec<String>,
    references: Vec<String>,
}

impl Catalog {
    /// Each layer of files overrides those before it, as `pt-BR` does `pt`.
    pub(crate) fn new(language: &str, layers: &[Vec<&File>]) -> Result<Self> {
        let id: unic_langid::LanguageIdentifier = language.parse().unwrap_or_default();
        let mut bundle = FluentBundle::new_concurrent(vec![id]);
        // Fluent would put direction marks around every number too, and they would reach the caller.
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(|value, _| format_value(value)));
        bundle.add_builtins()?;
        let (mut keys, mut references) = (Vec::new(), Vec::new());
        for layer in layers {
            let mut defined = BTreeMap::new();
            for file in layer {
                for entry in file.resource.entries() {
                    let id = match entry {
                        Entry::Message(message) => {
                            let id = message.id.name;
                            keys.extend(message.value.as_ref().map(|_| id.to_owned()));
                            let attributes = message.attributes.iter();
                            keys.extend(attributes.map(|it| format!("{id}.{}", it.id.name)));
                            id
                        }
                        Entry::Term(term) => term.id.name,
                        _ => continue,
                    };
                    if let Some((first, same)) = defined.insert(id, (file, id)) {
                        let (here, there) = (file.place_of(id), first.place_of(same));
                        return Err(format!("{here}: `{id}` is defined at {there} too").into());
                    }
                }
                file.visit(&mut |expression| {
                    if let InlineExpression::MessageReference { id, attribute } = expression {
                        let attribute = attribute.iter().flat_map(|it| [".", it.name]);
                        references.push([id.name].into_iter().chain(attribute).collect());
                    }
                });
                bundle.add_resource_overriding(file.resource.clone());
            }
        }
        Ok(Self {
            bundle,
            keys,
            references,
        })
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.pattern(key).is_some()
    }

    pub(crate) fn keys(&self) -> Vec<String> {
        self.keys.clone()
    }

    /// The keys that its own messages use.
    pub(crate) fn references(&self) -> Vec<String> {
        self.references.clone()
    }

    /// Passes on a message in pieces. Returns what was wrong with it, if anything.
    pub(crate) fn write(
        &self,
        key: &str,
        args: &[(Cow<str>, Arg)],
        out: &mut dyn FnMut(Piece) -> fmt::Result,
    ) -> Result<Option<String>, fmt::Error> {
        let Some(pattern) = self.pattern(key) else {
            return Ok(None);
        };
        let args: FluentArgs = args
            .iter()
            .map(|(name, arg)| (&**name, value_of(arg)))
            .collect();
        let mut errors = Vec::new();
        (self.bundle).write_pattern(&mut Pieces(out), pattern, Some(&args), &mut errors)?;
        Ok(errors.first().map(ToString::to_string))
    }

    fn pattern(&self, key: &str) -> Option<&Pattern<&str>> {
        match key.split_once('.') {
            None => self.bundle.get_message(key)?.value(),
            Some((id, name)) => Some(self.bundle.get_message(id)?.get_attribute(name)?.value()),
        }
    }
}

fn value_of<'a>(arg: &'a Arg) -> FluentValue<'a> {
    let scale = 10_u64.pow(MAX_DIGITS as u32) as f64;
    match *arg {
        Arg::Text(ref text) => FluentValue::String(Cow::Borrowed(text)),
        Arg::Number(number) if number.abs() < 1.0 => ((number * scale).round() / scale).into(),
        Arg::Number(number) if number.abs() < scale => number.into(),
        Arg::Number(number) => number.to_string().into(),
    }
}

fn format_value(value: &FluentValue) -> Option<String> {
    match value {
        FluentValue::String(text) => Some(format!("{VALUE}{text}")),
        // Fluent reads this option, and then ignores it.
        FluentValue::Number(number) => {
            let (mut rounded, digits) = (number.clone(), number.options.maximum_fraction_digits?);
            rounded.value = format!("{:.digits$}", number.value).parse().ok()?;
            Some(rounded.as_string().into())
        }
        _ => None,
    }
}

/// Fluent writes each argument in one call.
struct Pieces<'a>(&'a mut dyn FnMut(Piece) -> fmt::Result);

impl fmt::Write for Pieces<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0(
            text.strip_prefix(VALUE)
                .map_or(Piece::Words(text), Piece::Value),
        )
    }
}
