//! Text as a component.

use crate::drawn::{Drawn, Hidden};
use crate::stages::SPRITES;
use njin_app::{Context, Module, SnapshotSystems};
use njin_core::{Color, Markup, Rect, ToMarkup, Transform, Vec2, setters};
use njin_data::DataSystems;
use njin_ecs::{Component, Spawned, Without, bevy_ecs};
use njin_locale::{Arg, Locale};
use njin_render::{Align, Draw, Font, TextCall};
use njin_schedule::Phase;
use serde::{Deserialize, Serialize};
use std::fmt::{Display, Write};

pub(crate) fn module() -> Module {
    Module::new("njin.text", |systems| {
        systems.register_component::<Text>("Text");
        njin_data::register_weak_name(systems, "Text");
        systems.snapshot_component::<Text>();
        systems.checksum_ignore::<Text>();
        systems.add(Phase::Update, reveal_text);
        systems.add(Phase::Render, draw_text).in_stage(SPRITES);
    })
}

/// How a [`Text`] reads its string.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TextKind {
    /// It is shown as it is.
    #[default]
    Plain,
    /// Its tags are obeyed; see [`Draw::markup`].
    Markup,
    /// It is the key of a message, which is shown in the language in use.
    Translated,
    /// The same, and the message's tags are obeyed.
    TranslatedMarkup,
}

/// Text that is placed, turned, scaled, sorted and hidden as a sprite is. By default it is white,
/// of size 16, and centred on its entity.
///
/// ```
/// # use {njin_builtin::Text, njin_core::Transform, njin_ecs::{ChildOf, Registry}};
/// # let mut world = Registry::new();
/// let card = world.spawn(Transform::at(200.0, 100.0).rotation(0.1));
/// world.spawn((Transform::at(0.0, -40.0), Text::new("Fireball").size(18.0), ChildOf(card)));
/// ```
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(Transform)]
#[serde(default)]
#[non_exhaustive]
pub struct Text {
    /// What it says, or the key of that.
    pub text: String,
    /// How `text` is read.
    pub kind: TextKind,
    /// The arguments of a translated message.
    pub args: Vec<(String, Arg<'static>)>,
    /// The height of an em.
    pub size: f32,
    /// `Tweens::tint_to` changes it, on an entity that has no sprite.
    pub color: Color,
    /// Without one, it has the language's font or the default one.
    pub font: Option<Font>,
    /// Whether the letters are thickened.
    pub bold: bool,
    /// Whether the letters are slanted.
    pub italic: bool,
    /// The point that is at the entity, from (0, 0) at the top left to (1, 1).
    pub origin: Vec2,
    /// How its lines are lined up.
    pub align: Align,
    /// The width at which lines break.
    pub wrap: Option<f32>,
    /// The distance between lines, as a multiple of the size.
    pub line_height: f32,
    /// The width and the colour of a band around the letters.
    pub outline: Option<(f32, Color)>,
    /// The offset and the colour of a shadow.
    pub shadow: Option<(Vec2, Color)>,
    /// Whether it is drawn unsmoothed, as a pixel font wants.
    pub pixelated: bool,
    /// Higher layers are in front.
    pub layer: i16,
    /// Adds to the y by which a y-sorted layer sorts it.
    pub y_offset: f32,
    /// Whether it keeps its colour in the dark.
    pub emissive: bool,
    /// Whether it is drawn.
    pub visible: bool,
    /// How many graphemes show, or `None` for all. The rest keep their room.
    pub reveal: Option<f32>,
    /// How many graphemes are added to `reveal` in a second of game time.
    pub reveal_speed: f32,
}

impl Default for Text {
    fn default() -> Self {
        Self {
            text: String::new(),
            kind: TextKind::Plain,
            args: Vec::new(),
            size: 16.0,
            color: Color::WHITE,
            font: None,
            bold: false,
            italic: false,
            origin: Vec2::splat(0.5),
            align: Align::Center,
            wrap: None,
            line_height: 1.25,
            outline: None,
            shadow: None,
            pixelated: false,
            layer: 0,
            y_offset: 0.0,
            emissive: false,
            visible: true,
            reveal: None,
            reveal_speed: 0.0,
        }
    }
}

impl Text {
    /// Text that is shown as it is.
    pub fn new(text: impl Display) -> Self {
        Self::of(TextKind::Plain, text.to_string())
    }

    /// Text with tags; see [`Draw::markup`].
    pub fn markup(markup: impl ToMarkup) -> Self {
        Self::of(TextKind::Markup, markup.to_markup().0)
    }

    /// The message with this key. It follows the language as that changes.
    pub fn translated(key: impl Into<String>) -> Self {
        Self::of(TextKind::Translated, key.into())
    }

    /// Like [`translated`](Self::translated), for a message with tags.
    pub fn translated_markup(key: impl Into<String>) -> Self {
        Self::of(TextKind::TranslatedMarkup, key.into())
    }

    /// Gives a translated message's `$name` a value.
    #[must_use]
    pub fn arg<'a>(mut self, name: &str, value: impl Into<Arg<'a>>) -> Self {
        self.set_arg(name, value);
        self
    }

    /// Changes or adds an argument of a translated message.
    pub fn set_arg<'a>(&mut self, name: &str, value: impl Into<Arg<'a>>) {
        let value = value.into().into_owned();
        match self.args.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = value,
            None => self.args.push((name.into(), value)),
        }
    }

    /// Replaces what it says with text that is shown as it is.
    pub fn set(&mut self, text: impl Display) {
        self.kind = TextKind::Plain;
        self.text.clear();
        // If `Display` fails, what it wrote so far is shown.
        let _ = write!(self.text, "{text}");
    }

    /// Replaces what it says with markup.
    pub fn set_markup(&mut self, markup: impl ToMarkup) {
        (self.kind, self.text) = (TextKind::Markup, markup.to_markup().0);
    }

    /// Starts with nothing shown, and reveals so many graphemes a second.
    #[must_use]
    pub fn typewriter(mut self, per_second: f32) -> Self {
        (self.reveal, self.reveal_speed) = (Some(0.0), per_second);
        self
    }

    /// Draws a band of this width around the letters.
    #[must_use]
    pub fn outline(mut self, width: f32, color: Color) -> Self {
        self.outline = Some((width, color));
        self
    }

    /// Draws it once more underneath, moved by `offset`.
    #[must_use]
    pub fn shadow(mut self, offset: Vec2, color: Color) -> Self {
        self.shadow = Some((offset, color));
        self
    }

    setters! {
        size: f32,
        color: Color,
        font: Font => Some(font),
        bold: bool,
        italic: bool,
        origin: Vec2,
        align: Align,
        wrap: f32 => Some(wrap),
        line_height: f32,
        pixelated: bool,
        layer: i16,
        y_offset: f32,
        emissive: bool,
        visible: bool,
    }

    /// The rectangle that it fills, relative to its entity.
    pub fn bounds(&self, draw: &mut Draw, locale: &Locale) -> Rect {
        self.call(draw, locale).measure()
    }

    /// Whether all of it shows.
    pub fn is_revealed(&self, draw: &mut Draw, locale: &Locale) -> bool {
        (self.reveal).is_none_or(|shown| shown as usize >= self.call(draw, locale).graphemes())
    }

    fn of(kind: TextKind, text: String) -> Self {
        Self {
            text,
            kind,
            ..Self::default()
        }
    }

    fn call<'a>(&self, draw: &'a mut Draw, locale: &Locale) -> TextCall<'a> {
        let message = || {
            let args = self.args.iter();
            args.fold(locale.text(&self.text), |it, (name, value)| {
                it.arg(name, value.clone())
            })
        };
        let mut call = match self.kind {
            TextKind::Plain => draw.text(&self.text, Vec2::ZERO),
            TextKind::Markup => draw.markup(Markup(&self.text), Vec2::ZERO),
            TextKind::Translated => draw.text(message(), Vec2::ZERO),
            TextKind::TranslatedMarkup => draw.markup(message(), Vec2::ZERO),
        };
        call = call
            .size(self.size)
            .color(self.color)
            .line_height(self.line_height);
        call = call.align(self.align).origin(self.origin);
        call = call.layer(self.layer).y_offset(self.y_offset);
        call = call.reveal(self.reveal.map_or(usize::MAX, |shown| shown as usize));
        if let Some(font) = self.font {
            call = call.font(font);
        }
        if let Some(width) = self.wrap {
            call = call.wrap(width);
        }
        if let Some((width, color)) = self.outline {
            call = call.outline(width, color);
        }
        if let Some((offset, color)) = self.shadow {
            call = call.shadow(offset, color);
        }
        type Flag<'a> = (bool, fn(TextCall<'a>) -> TextCall<'a>);
        let flags: [Flag; 4] = [
            (self.bold, |call| call.bold()),
            (self.italic, |call| call.italic()),
            (self.pixelated, |call| call.pixelated()),
            (self.emissive, |call| call.emissive()),
        ];
        (flags.into_iter().filter(|(on, _)| *on)).fold(call, |call, (_, set)| set(call))
    }

    /// Whether it is too far from `seen` to show, judged without laying it out.
    fn is_far_from(&self, seen: Rect, at: Transform) -> bool {
        // No character is four ems wide, or four lines high.
        let ems = 4.0 * (self.text.len() as f32 + 1.0) * self.line_height.max(1.0);
        let beyond =
            self.shadow.map_or(0.0, |it| it.0.length()) + self.outline.map_or(0.0, |it| it.0);
        let reach = ems * self.size * (1.0 + self.origin.length()) + beyond;
        let near = seen.grown(reach * at.scale.abs().max_element());
        self.kind == TextKind::Plain && !near.contains(at.position)
    }
}

fn reveal_text(ctx: &mut Context) {
    for mut text in ctx.world.query::<&mut Text>() {
        if let Some(shown) = text.reveal.filter(|_| text.reveal_speed != 0.0) {
            text.reveal = Some(shown + text.reveal_speed * ctx.time.delta());
        }
    }
}

fn draw_text(ctx: &mut Context) {
    type Row<'a> = (&'a Text, &'a Transform, Option<&'a Drawn>, &'a Spawned);
    let seen = ctx.draw.visible();
    for (text, own, drawn, spawned) in ctx.world.query_filtered::<Row, Without<Hidden>>() {
        let at = drawn.map_or(Some(*own), |drawn| drawn.0);
        if let Some(at) = at.filter(|&at| text.visible && !text.is_far_from(seen, at)) {
            ctx.draw.with_transform(at, |draw| {
                text.call(draw, &ctx.locale).sequence(spawned.order());
            });
        }
    }
}
