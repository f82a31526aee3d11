//! Text calls, and their options.

use super::{
    Call, Draw,
    figures::{Figure, Text},
};
use crate::{
    Align, Font, SpanStyle, Sprite,
    text_style::{ICON, Span, SpanKind, TextStyle, is_direction_mark},
};
use njin_core::{Color, Rect, Vec2};
use std::fmt::{self, Write};

/// A call that draws text.
pub type TextCall<'a> = Call<'a, Text>;

impl Draw {
    /// White text of size 16, with its top left corner at `position`. Pass `format_args!` to format it
    /// without allocating.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// let score = 120;
    /// draw.text(format_args!("Score: {score}"), vec2(8.0, 8.0));
    /// assert_eq!(draw.text("Score", vec2(8.0, 8.0)).measure().min(), vec2(8.0, 8.0));
    /// ```
    pub fn text(&mut self, text: impl fmt::Display, position: Vec2) -> Call<'_, Text> {
        let start = self.arenas.spans.len();
        self.push_span(SpanStyle::new(), SpanKind::Text, false, text);
        self.text_call(start, position)
    }

    /// Sets the font of text that names none. `None` is Noto Sans.
    pub fn set_default_font(&mut self, font: Option<Font>) {
        self.default_font = font;
    }

    /// For a loop of your own: sets the font of the language in use, which overrides the default one.
    pub fn set_language_font(&mut self, font: Option<Font>) {
        self.language_font = font;
    }

    /// The font of the language in use, if it has one. It should also override the font of a theme.
    pub fn language_font(&self) -> Option<Font> {
        self.language_font
    }

    /// The text whose spans start at `first_span`, and end with the frame's.
    pub(super) fn text_call(&mut self, first_span: usize, position: Vec2) -> Call<'_, Text> {
        let text = Text {
            end: self.arenas.text.len(),
            spans: first_span..self.arenas.spans.len(),
            position,
            style: TextStyle {
                font: self.language_font.or(self.default_font),
                ..TextStyle::default()
            },
            origin: None,
            anchor_y: 0.0,
            outline: None,
            shadow: None,
            reveal: usize::MAX,
        };
        self.call(text, Figure::Text, position.y)
    }

    pub(super) fn push_span(
        &mut self,
        style: SpanStyle,
        kind: SpanKind,
        continues: bool,
        text: impl fmt::Display,
    ) {
        self.arenas.spans.push(Span {
            start: self.arenas.text.len(),
            style,
            kind,
            continues,
        });
        // If `Display` fails, what it wrote so far is shown.
        let _ = write!(self.arenas.text, "{text}");
    }

    pub(super) fn push_icon(&mut self, style: SpanStyle, sprite: Sprite) {
        let whole = || Some(self.graphics.texture_size(sprite.texture)?.as_vec2());
        let size = sprite.source.map(Rect::size).or_else(whole);
        let aspect = size.map(|size| size.x / size.y);
        let aspect = aspect.filter(|aspect| aspect.is_finite() && *aspect > 0.0);
        let kind = SpanKind::Icon(sprite, aspect.unwrap_or(1.0));
        self.push_span(style, kind, true, ICON);
    }
}

impl Call<'_, Text> {
    /// Sets the font size: the height of an em.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// let line = draw.text("Hello", Vec2::ZERO).size(32.0).measure();
    /// assert_eq!(line.height, 32.0 * 1.25);
    /// ```
    pub fn size(self, size: f32) -> Self {
        self.with(|text| text.style.size = size)
    }

    /// Sets the font; Noto Sans by default.
    pub fn font(self, font: Font) -> Self {
        self.with(|text| text.style.font = Some(font))
    }

    /// Breaks lines that would be wider than this, between words if it can.
    pub fn wrap(self, width: f32) -> Self {
        self.with(|text| text.style.wrap = Some(width))
    }

    /// Sets which part of each line sits at the position.
    pub fn align(self, align: Align) -> Self {
        self.with(|text| text.style.align = align)
    }

    /// Puts the middle of the whole text at the position.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// let title = draw.text("Paused", vec2(16.0, 16.0)).centered().measure();
    /// assert!(title.center().distance(vec2(16.0, 16.0)) < 0.01);
    /// ```
    pub fn centered(self) -> Self {
        self.align(Align::Center).with(|text| text.anchor_y = 0.5)
    }

    /// Sets which point of the whole text is at the position, from (0, 0) at its top left to (1, 1).
    /// [`align`](Self::align) then only lines up its lines.
    pub fn origin(self, origin: Vec2) -> Self {
        self.with(|text| text.origin = Some(origin))
    }

    /// Sets the distance between lines as a multiple of the size; 1.25 by default.
    pub fn line_height(self, factor: f32) -> Self {
        self.with(|text| text.style.line_height = factor)
    }

    /// Draws it unsmoothed on a grid of whole units, as a pixel font wants.
    pub fn pixelated(self) -> Self {
        self.with(|text| text.style.pixelated = true)
    }

    /// Sets whether its lines, and so its spans, run from the right. By default the text decides.
    pub fn right_to_left(self, right_to_left: bool) -> Self {
        self.with(|text| text.style.right_to_left = Some(right_to_left))
    }

    /// Adds more text in a colour of its own. It takes on the opacity of the call's colour. Whatever
    /// its direction, it does not reorder the text around it, so it may hold a player's name.
    pub fn span(self, more: impl fmt::Display, color: Color) -> Self {
        self.styled(more, SpanStyle::new().color(color))
    }

    /// Adds more text in a style of its own. Like [`span`](Self::span), it may hold a player's name.
    pub fn styled(self, more: impl fmt::Display, style: SpanStyle) -> Self {
        self.draw.push_span(style, SpanKind::Text, false, more);
        self.extended()
    }

    /// Adds a picture as high as the font size.
    pub fn icon(self, sprite: impl Into<Sprite>) -> Self {
        self.draw.push_icon(SpanStyle::new(), sprite.into());
        self.extended()
    }

    /// Adds the button that is bound to an action. See [`Draw::name_button`].
    pub fn button(self, action: &str) -> Self {
        self.draw.push_button(SpanStyle::new(), action);
        self.extended()
    }

    /// Thickens all its letters.
    pub fn bold(self) -> Self {
        self.with(|text| text.style.bold = true)
    }

    /// Slants all its letters.
    pub fn italic(self) -> Self {
        self.with(|text| text.style.italic = true)
    }

    /// Draws a band of this width around the letters. It does not change their places.
    pub fn outline(self, width: f32, color: Color) -> Self {
        self.with(|text| text.outline = (width > 0.0).then_some((width, color)))
    }

    /// Draws the text once more underneath, moved by `offset`.
    pub fn shadow(self, offset: Vec2, color: Color) -> Self {
        self.with(|text| text.shadow = Some((offset, color)))
    }

    /// Shows only the first so many graphemes, each where it is in the whole text. A grapheme is
    /// what a reader sees as one character, such as a letter with its accents, or an icon.
    pub fn reveal(self, graphemes: usize) -> Self {
        self.with(|text| text.reveal = graphemes)
    }

    /// Draws nothing, and returns how many graphemes [`reveal`](Self::reveal) needs to show it all.
    /// That does not depend on fonts, icons or the device in use.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let mut draw = Draw::new(&Graphics::new(), Screen::new(32, 32));
    /// assert_eq!(draw.markup("<b>Vie\u{323}\u{302}t</b><button=jump>", Vec2::ZERO).graphemes(), 5);
    /// ```
    #[must_use]
    pub fn graphemes(mut self) -> usize {
        let text = self.kind.take();
        text.map_or(0, |text| {
            text.spanned(&self.draw.arenas).graphemes().count()
        })
    }

    /// Draws nothing, and returns its words without tags or icons, as for a screen reader.
    #[must_use]
    pub fn plain(mut self) -> String {
        let Some(text) = self.kind.take() else {
            return String::new();
        };
        let text = text.spanned(&self.draw.arenas);
        let words = text.ranges().map(|(span, bytes)| match span.kind {
            SpanKind::Text => &text.all[bytes],
            SpanKind::Keycap => text.all[bytes].trim(),
            SpanKind::Icon(..) => "",
        });
        let letters = words.flat_map(str::chars);
        letters
            .filter(|&letter| !is_direction_mark(letter))
            .collect()
    }

    fn extended(self) -> Self {
        let (end, spans) = (self.draw.arenas.text.len(), self.draw.arenas.spans.len());
        self.with(|text| (text.end, text.spans.end) = (end, spans))
    }

    /// Draws nothing, and returns the rectangle that the text would fill.
    #[must_use]
    pub fn measure(mut self) -> Rect {
        let Some(text) = self.kind.take() else {
            return Rect::default();
        };
        let string = text.spanned(&self.draw.arenas);
        text.bounds(string, &mut self.draw.graphics.lock().typesetter)
    }
}
