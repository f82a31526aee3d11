//! Text with tags in it, kept apart by its type from text that must be shown as it is.

use std::fmt::{self, Display, Write};

/// Text whose tags, such as `<b>`, are obeyed when it is drawn.
///
/// A string literal is markup, and so is a translated message. Put values into it with
/// [`markup!`](crate::markup), which keeps them text. A `String` is not, since a player may have typed it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not markup",
    note = "use `markup!(\"<b>{{}}</b>\", value)` for values, or `Markup(text)` for text of your own"
)]
pub trait ToMarkup {
    /// Writes the text with its tags. A `<` that starts no tag is written as `<<`.
    fn write_markup(&self, out: &mut dyn Write) -> fmt::Result;

    /// A copy that can be kept.
    fn to_markup(&self) -> Markup {
        let mut text = String::new();
        // If `Display` fails, what it wrote so far is kept.
        let _ = self.write_markup(&mut text);
        Markup(text)
    }
}

/// Declares that the tags in a text are your own. Do not wrap what a player typed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Markup<T = String>(pub T);

impl<T: Display> ToMarkup for Markup<T> {
    fn write_markup(&self, out: &mut dyn Write) -> fmt::Result {
        write!(out, "{}", self.0)
    }
}

impl<T: Display> ToMarkup for &Markup<T> {
    fn write_markup(&self, out: &mut dyn Write) -> fmt::Result {
        (*self).write_markup(out)
    }
}

impl ToMarkup for &'static str {
    fn write_markup(&self, out: &mut dyn Write) -> fmt::Result {
        out.write_str(self)
    }
}

/// Formats like `format_args!`, but makes markup in which every value stays text.
/// Values go after the template: it cannot name a variable.
///
/// ```
/// # use njin_core::{ToMarkup, markup};
/// let name = "<wave>";
/// let greeting = markup!("Hello, <b>{}</b>! {:02}", name, 7).to_markup();
/// assert_eq!(greeting.0, "Hello, <b><<wave></b>! 07");
/// ```
#[macro_export]
macro_rules! markup {
    ($template:literal $(, $value:expr)* $(,)?) => {
        // Through `concat!`, the template cannot capture a variable that would not be escaped.
        $crate::Markup(::std::format_args!(::std::concat!($template) $(, $crate::Escaped(&$value))*))
    };
}

/// Displays a value as markup that shows it unchanged, and that leaves its neighbours in order.
#[derive(Clone, Copy, Debug)]
pub struct Escaped<T>(pub T);

impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (mut has_tags, mut reorders) = (false, false);
        for_each_char(&self.0, |letter| {
            has_tags |= letter == '<';
            reorders |= can_reorder(letter);
            Ok(())
        })?;
        if !has_tags && !reorders {
            return self.0.fmt(f);
        }
        let doubled = fmt::from_fn(|f| {
            for_each_char(&self.0, |letter| match letter {
                '<' => f.write_str("<<"),
                _ => f.write_char(letter),
            })
        });
        match reorders {
            true => Isolated(doubled).fmt(f),
            false => doubled.fmt(f),
        }
    }
}

/// Displays a value between invisible marks, so that its direction does not reorder its neighbours.
#[doc(hidden)]
pub struct Isolated<T>(pub T);

impl Isolated<()> {
    /// Whether a text could reorder a left-to-right line around it.
    pub fn is_needed_for(text: &str) -> bool {
        text.chars().any(can_reorder)
    }
}

impl<T: Display> Display for Isolated<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char('\u{2068}')?;
        for_each_char(&self.0, |letter| match letter {
            // The value's own marks could end the isolate, or outlast it.
            '\u{2066}'..='\u{2069}' => Ok(()),
            '\n' => f.write_str("\u{2069}\n\u{2068}"),
            _ => f.write_char(letter),
        })?;
        f.write_char('\u{2069}')
    }
}

/// Whether a character is in a block of right-to-left scripts, or steers direction.
fn can_reorder(letter: char) -> bool {
    matches!(
        u32::from(letter),
        0x590..=0x8ff | 0x200f | 0x202a..=0x202e | 0x2066..=0x2069 | 0xfb1d..=0xfdff
            | 0xfe70..=0xfefc | 0x10800..=0x10fff | 0x1e800..=0x1efff
    )
}

fn for_each_char(value: impl Display, each: impl FnMut(char) -> fmt::Result) -> fmt::Result {
    struct Chars<F>(F);

    impl<F: FnMut(char) -> fmt::Result> Write for Chars<F> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.chars().try_for_each(&mut self.0)
        }
    }
    write!(Chars(each), "{value}")
}
