//! A key with its arguments, ready to be shown.

use crate::Locale;
use njin_core::{Escaped, Isolated, ToMarkup};
use serde::{Deserialize, Serialize};
use std::{borrow::Cow, fmt};

/// A value for a message. Numbers choose among plural forms, and text among named variants.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arg<'a> {
    /// A number.
    Number(f64),
    /// Text, which is never read as markup.
    Text(Cow<'a, str>),
}

impl Arg<'_> {
    /// A copy that borrows nothing.
    pub fn into_owned(self) -> Arg<'static> {
        match self {
            Self::Number(number) => Arg::Number(number),
            Self::Text(text) => Arg::Text(text.into_owned().into()),
        }
    }
}

macro_rules! args {
    ($($($type:ty),+ => |$value:ident| $arg:expr;)*) => {$($(
        impl<'a> From<$type> for Arg<'a> {
            fn from($value: $type) -> Self {
                $arg
            }
        }
    )+)*};
}

args! {
    i8, u8, i16, u16, i32, u32 => |number| Self::Number(number.into());
    f64 => |number| Self::Number(number);
    // Past this, an `f64` would change the last digits.
    i64, u64, isize, usize => |number| match number.abs_diff(0) as u128 >> 53 {
        0 => Self::Number(number as f64),
        _ => Self::Text(number.to_string().into()),
    };
    // A cast would show 0.1 as 0.10000000149.
    f32 => |number| Self::Number(number.to_string().parse().unwrap_or(f64::NAN));
    &'a str, &'a String, String => |text| Self::Text(text.into());
    bool, char, Message<'_> => |value| Self::Text(value.to_string().into());
}

#[cfg_attr(
    not(feature = "fluent"),
    expect(dead_code, reason = "only Fluent has arguments")
)]
pub(crate) enum Piece<'a> {
    /// From the translator.
    Words(&'a str),
    /// From an argument.
    Value(&'a str),
}

/// A message in the language in use. It implements `Display`. Drawn as markup, the translator's tags
/// are obeyed, and its arguments stay text.
#[derive(Clone)]
#[must_use]
pub struct Message<'a> {
    pub(crate) locale: &'a Locale,
    pub(crate) key: Cow<'a, str>,
    pub(crate) args: Vec<(Cow<'a, str>, Arg<'a>)>,
    pub(crate) otherwise: Option<&'a str>,
}

impl<'a> Message<'a> {
    /// Gives the message's `$name` a value.
    pub fn arg(mut self, name: impl Into<Cow<'a, str>>, value: impl Into<Arg<'a>>) -> Self {
        self.args.push((name.into(), value.into()));
        self
    }

    /// Shows `text` if no language has the key, which then does not count as missing.
    pub fn or(mut self, text: &'a str) -> Self {
        self.otherwise = Some(text);
        self
    }

    fn write(&self, out: &mut dyn fmt::Write, as_markup: bool) -> fmt::Result {
        let mut write = |piece: Piece, right_to_left: bool| match piece {
            Piece::Words(words) => out.write_str(words),
            Piece::Value(value) => match (as_markup, right_to_left) {
                (true, true) => write!(out, "{}", Isolated(Escaped(value))),
                (true, false) => write!(out, "{}", Escaped(value)),
                _ if right_to_left || Isolated::is_needed_for(value) => {
                    write!(out, "{}", Isolated(value))
                }
                _ => out.write_str(value),
            },
        };
        let key = &*self.key;
        let Some((language, catalog)) = self.locale.find(key) else {
            if self.otherwise.is_none() {
                self.locale.note_missing(key);
            }
            return write(Piece::Value(self.otherwise.unwrap_or(key)), false);
        };
        let right_to_left = crate::tag::is_right_to_left(language);
        if let Some(problem) = catalog.write(key, &self.args, &mut |it| write(it, right_to_left))? {
            self.locale.note_problem(language, key, &problem);
        }
        Ok(())
    }
}

impl fmt::Display for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write(f, false)
    }
}

impl fmt::Debug for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_string().fmt(f)
    }
}

impl ToMarkup for Message<'_> {
    fn write_markup(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        self.write(out, true)
    }
}

impl From<Message<'_>> for String {
    fn from(message: Message) -> Self {
        message.to_string()
    }
}
