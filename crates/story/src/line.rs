//! What a story says, and the values that pass between it and the game.

use njin_core::{Markup, Result, ToMarkup};
use njin_locale::{Arg, Locale, Message};
use serde::{Deserialize, Serialize};
use std::{fmt, sync::Arc};

/// Stands for `<` in the game's text while a story holds it, so that it is never taken for a tag.
/// Unicode keeps this character for such private use.
pub(crate) const LESS_THAN: &str = "\u{fdd0}";

/// The value of a story's variable, or of an argument. A list arrives as the names of its items.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Variable {
    /// What a function returns when it has nothing to say.
    #[default]
    None,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// A number with a fraction.
    Float(f32),
    /// Text.
    Text(String),
}

impl Variable {
    /// The whole number that it is, or an error.
    pub fn int(&self) -> Result<i32> {
        match *self {
            Self::Int(number) => Ok(number),
            Self::Bool(is_true) => Ok(is_true.into()),
            _ => Err(format!("expected a whole number, found {self:?}").into()),
        }
    }

    /// The text that it is, or an error.
    pub fn text(&self) -> Result<&str> {
        match self {
            Self::Text(text) => Ok(text),
            _ => Err(format!("expected text, found {self:?}").into()),
        }
    }

    /// Whether Ink takes it for true: all but `false`, zero and empty text.
    pub fn is_true(&self) -> bool {
        match self {
            Self::None => false,
            Self::Bool(is_true) => *is_true,
            Self::Int(number) => *number != 0,
            Self::Float(number) => *number != 0.0,
            Self::Text(text) => !text.is_empty(),
        }
    }

    fn arg(&self) -> Arg<'_> {
        match self {
            Self::None => "".into(),
            &Self::Bool(is_true) => is_true.into(),
            &Self::Int(number) => number.into(),
            &Self::Float(number) => number.into(),
            Self::Text(text) => text.into(),
        }
    }
}

macro_rules! variables {
    ($($type:ty => $make:expr;)*) => {$(
        impl From<$type> for Variable {
            fn from(value: $type) -> Self {
                $make(value)
            }
        }
    )*};
}

variables! {
    () => |()| Self::None;
    bool => Self::Bool;
    i32 => Self::Int;
    f32 => Self::Float;
    String => Self::Text;
    &str => |text: &str| Self::Text(text.into());
}

/// A line of a story, or one of its choices.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// Its words, without the newline.
    pub text: String,
    /// Its tags, without their `#`.
    pub tags: Vec<String>,
    /// The text as markup, if the game's values make that differ.
    markup: Option<String>,
    /// The story's variables, if it has a translation that may use them.
    pub(crate) variables: Arc<Vec<(String, Variable)>>,
}

impl Line {
    pub(crate) fn new(told: &str, tags: Vec<String>) -> Self {
        Self {
            text: told.replace(LESS_THAN, "<"),
            tags: tags.iter().map(|tag| tag.replace(LESS_THAN, "<")).collect(),
            markup: told
                .contains(LESS_THAN)
                .then(|| told.replace(LESS_THAN, "<<")),
            variables: Arc::default(),
        }
    }

    /// A line that is not from a story. Its text is translated if it is the key of a message.
    pub(crate) fn said(speaker: &str, text: &str) -> Self {
        let speaker = (!speaker.is_empty()).then(|| format!("speaker:{speaker}"));
        let tags = speaker.into_iter().chain([format!("line:{text}")]);
        Self::new(&text.replace('<', LESS_THAN), tags.collect())
    }

    /// What follows the colon in a tag such as `#speaker: Mira`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let mut pairs = self.tags.iter().filter_map(|tag| tag.split_once(':'));
        Some(pairs.find(|(own, _)| own.trim() == name)?.1.trim())
    }

    /// The line in the language in use. That is the message that its tag `#line:KEY` names, with the
    /// story's variables as arguments. Without such a message it is the story's own text.
    pub fn translated<'a>(&'a self, locale: &'a Locale) -> Translated<'a> {
        let key = self.tag("line").filter(|key| locale.has(key));
        let with_variables = |key| {
            let variables = self.variables.iter();
            variables.fold(locale.text(key), |message, (name, value)| {
                message.arg(name, value.arg())
            })
        };
        Translated(key.map(with_variables).ok_or(self))
    }
}

/// A [`Line`] in the language in use. It implements `Display`. Drawn as markup, the writer's tags are
/// obeyed, and text that came from the game stays text.
#[derive(Clone, Debug)]
pub struct Translated<'a>(Result<Message<'a>, &'a Line>);

impl Translated<'_> {
    /// As markup that has no tags, unless `obeys_tags`.
    pub(crate) fn shown(&self, obeys_tags: bool) -> Markup {
        match obeys_tags {
            true => self.to_markup(),
            false => Markup(self.to_string().replace('<', "<<")),
        }
    }
}

impl fmt::Display for Translated<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Ok(message) => message.fmt(f),
            Err(line) => f.write_str(&line.text),
        }
    }
}

impl ToMarkup for Translated<'_> {
    fn write_markup(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        match &self.0 {
            Ok(message) => message.write_markup(out),
            Err(line) => out.write_str(line.markup.as_ref().unwrap_or(&line.text)),
        }
    }
}
