//! Turns tags into spans, and holds the names that tags refer to.

use super::{Call, Draw, figures::Text};
use crate::{
    Font, SpanStyle, Sprite,
    text_style::{SpanKind, is_direction_mark},
};
use njin_core::{Color, ToMarkup, Vec2};
use std::{collections::BTreeMap, fmt, fmt::Write};

/// A `<` with no `>` within this many bytes starts no tag.
const MAX_TAG: usize = 96;
/// Deeper tags are shown as text.
const MAX_DEPTH: usize = 32;
const MAX_SIZE: f32 = 4096.0;
const WAVE: f32 = 0.12;
const SHAKE: f32 = 0.06;
const KEYCAP_SCALE: f32 = 0.8;

#[derive(Default)]
pub(super) struct Names {
    icons: BTreeMap<String, Sprite>,
    fonts: BTreeMap<String, Font>,
    /// For each action, the name of its control's icon, and its label.
    buttons: BTreeMap<String, (String, String)>,
    /// Empty between calls.
    source: String,
}

impl Draw {
    /// Like [`text`](Self::text), but it obeys tags. Put values in with [`markup!`](njin_core::markup).
    ///
    /// | Tag | Effect |
    /// |---|---|
    /// | `<b>`, `<i>` | Bold, italic |
    /// | `<color=#ff8000>` | A colour, of 3, 6 or 8 digits |
    /// | `<size=24>`, `<size=150%>` | A size |
    /// | `<font=title>` | A font named by [`name_font`](Self::name_font) |
    /// | `<wave>`, `<shake>`, `<wave=2>` | Moving letters, and how many times as far as usual |
    /// | `<icon=coin>` | A picture named by [`name_icon`](Self::name_icon) |
    /// | `<button=jump>` | The button of an action; see [`name_button`](Self::name_button) |
    /// | `</b>` and so on | Ends the latest such tag, and those inside it |
    /// | `<<` | A plain `<` |
    ///
    /// Anything else is shown as it is written, so that a mistake can be seen.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let mut draw = Draw::new(&Graphics::new(), Screen::new(32, 32));
    /// let name = "<i>";
    /// assert_eq!(draw.markup(markup!("Hi, <b>{}</b>", name), Vec2::ZERO).plain(), "Hi, <i>");
    /// ```
    pub fn markup(&mut self, markup: impl ToMarkup, position: Vec2) -> Call<'_, Text> {
        let mut source = std::mem::take(&mut self.names.source);
        // If `Display` fails, what it wrote so far is shown.
        let _ = markup.write_markup(&mut source);
        let first = self.arenas.spans.len();
        self.push_markup(&source);
        source.clear();
        self.names.source = source;
        self.text_call(first, position)
    }

    /// Lets markup show a picture as `<icon=name>`.
    pub fn name_icon(&mut self, name: &str, icon: impl Into<Sprite>) {
        self.names.icons.insert(name.into(), icon.into());
    }

    /// Lets markup use a font as `<font=name>`.
    pub fn name_font(&mut self, name: &str, font: Font) {
        self.names.fonts.insert(name.into(), font);
    }

    /// Sets what `<button=action>` shows: the icon named `control` if there is one, and otherwise
    /// `label` in a frame. In a game the engine keeps this up to date for the device in use.
    pub fn name_button(
        &mut self,
        action: &str,
        control: impl fmt::Display,
        label: impl fmt::Display,
    ) {
        if !self.names.buttons.contains_key(action) {
            self.names.buttons.insert(action.into(), Default::default());
        }
        if let Some(known) = self.names.buttons.get_mut(action) {
            known.0.clear();
            known.1.clear();
            let _ = (write!(known.0, "{control}"), write!(known.1, "{label}"));
        }
    }

    pub(super) fn push_button(&mut self, style: SpanStyle, action: &str) {
        let buttons = std::mem::take(&mut self.names.buttons);
        match buttons.get(action) {
            Some((control, label)) => self.push_named_icon(style, control, label),
            None => self.push_keycap(style, action),
        }
        self.names.buttons = buttons;
    }

    fn push_named_icon(&mut self, style: SpanStyle, name: &str, otherwise: &str) {
        match self.names.icons.get(name) {
            Some(&sprite) => self.push_icon(style, sprite),
            None => self.push_keycap(style, otherwise),
        }
    }

    fn push_keycap(&mut self, style: SpanStyle, label: &str) {
        // With spaces that do not break, and that pad it.
        let padded = fmt::from_fn(|f| {
            f.write_str("\u{a0}\u{a0}")?;
            (label.split_whitespace()).try_for_each(|word| write!(f, "{word}\u{a0}"))?;
            f.write_str("\u{a0}")
        });
        let style = style.scale(style.scale * KEYCAP_SCALE);
        self.push_span(style, SpanKind::Keycap, true, padded);
    }

    fn push_markup(&mut self, mut rest: &str) {
        // The name of each open tag, and the style from before it.
        let mut open = [("", SpanStyle::new()); MAX_DEPTH];
        let (mut depth, mut style) = (0, SpanStyle::new());
        self.push_span(style, SpanKind::Text, false, "");
        while let Some((before, after)) = rest.split_once('<') {
            self.arenas.text.push_str(before);
            let end = after
                .bytes()
                .take(MAX_TAG)
                .position(|byte| b"<>".contains(&byte));
            let tag = end.filter(|&end| after[end..].starts_with('>'));
            let tag = tag.map_or("", |end| &after[..end]);
            let (name, value) = tag.split_once('=').unwrap_or((tag, ""));
            let value = value.trim_matches(|letter| is_direction_mark(letter) || letter == '"');
            let closed = |name| open[..depth].iter().rposition(|(known, _)| *known == name);
            if name == "icon" {
                self.push_named_icon(style, value, value);
            } else if name == "button" {
                self.push_button(style, value);
            } else if let Some(index) = tag.strip_prefix('/').and_then(closed) {
                (depth, style) = (index, open[index].1);
            } else if let Some(inner) = self.apply(name, value, style).filter(|_| depth < MAX_DEPTH)
            {
                open[depth] = (name, style);
                (depth, style) = (depth + 1, inner);
            } else {
                self.arenas.text.push('<');
                rest = after.strip_prefix('<').unwrap_or(after);
                continue;
            }
            rest = &after[tag.len() + 1..];
            self.push_span(style, SpanKind::Text, true, "");
        }
        self.arenas.text.push_str(rest);
    }

    /// The style inside a tag, if it is one.
    fn apply(&self, name: &str, value: &str, style: SpanStyle) -> Option<SpanStyle> {
        let number = |text: &str| text.parse().ok().filter(|n| *n > 0.0 && *n <= MAX_SIZE);
        let strength = || {
            if value.is_empty() {
                Some(1.0)
            } else {
                number(value)
            }
        };
        Some(match name {
            "b" if value.is_empty() => style.bold(true),
            "i" if value.is_empty() => style.italic(true),
            "color" => style.color(parse_color(value)?),
            "size" => match value.strip_suffix('%') {
                Some(percent) => {
                    style.scale((style.scale * number(percent)? / 100.0).min(MAX_SIZE))
                }
                None => style.size(number(value)?).scale(1.0),
            },
            // An unnamed font is still a tag, so that the count of graphemes does not depend on it.
            "font" => self
                .names
                .fonts
                .get(value)
                .map_or(style, |&font| style.font(font)),
            "wave" => style.wave(WAVE * strength()?),
            "shake" => style.shake(SHAKE * strength()?),
            _ => return None,
        })
    }
}

fn parse_color(text: &str) -> Option<Color> {
    let digits = text
        .strip_prefix('#')
        .filter(|digits| !digits.starts_with('+'))?;
    let number = u32::from_str_radix(digits, 16).ok()?;
    let [r, g, b, a] = number.to_be_bytes();
    match digits.len() {
        3 => Some(Color::rgb8(b * 17, (a >> 4) * 17, (a & 15) * 17)),
        6 => Some(Color::hex(number)),
        8 => Some(Color::rgba8(r, g, b, a)),
        _ => None,
    }
}
