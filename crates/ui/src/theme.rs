//! How panels look and sound.

use njin_audio::Sound;
use njin_core::{Color, Rect};
use njin_render::{Draw, Font, Space, Sprite};

/// The background of a panel or a control.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skin {
    color: Color,
    slices: Option<(Sprite, f32)>,
    outline: Option<Color>,
    radius: Option<f32>,
    border_scale: f32,
}

impl Skin {
    /// A plain box.
    pub const fn color(color: Color) -> Self {
        Self {
            color,
            slices: None,
            outline: None,
            radius: None,
            border_scale: 1.0,
        }
    }

    /// A picture that is stretched but for its corners, whose side is `border` texels.
    pub fn nine_slice(sprite: impl Into<Sprite>, border: f32) -> Self {
        Self {
            slices: Some((sprite.into(), border)),
            ..Self::color(Color::WHITE)
        }
    }

    /// Adds a thin line just inside the edge.
    #[must_use]
    pub const fn outline(mut self, color: Color) -> Self {
        self.outline = Some(color);
        self
    }

    /// Rounds the corners of a plain box and of the outline; by a quarter of the text size by default.
    #[must_use]
    pub const fn radius(mut self, radius: f32) -> Self {
        self.radius = Some(radius);
        self
    }

    /// Sets how many pixels a texel of a picture's border covers; 1 by default.
    #[must_use]
    pub const fn border_scale(mut self, scale: f32) -> Self {
        self.border_scale = scale;
        self
    }

    /// How far from the edge contents must stay.
    pub(crate) fn border(&self) -> f32 {
        self.slices
            .map_or(0.0, |(_, border)| border * self.border_scale)
    }

    pub(crate) fn corner(&self, em: f32) -> f32 {
        self.radius.unwrap_or((em / 4.0).round())
    }

    pub(crate) fn draw(&self, draw: &mut Draw, rect: Rect, em: f32, layer: i16, clip: Rect) {
        let radius = self.corner(em);
        if let Some((sprite, border)) = self.slices {
            let call = draw.nine_slice(sprite, rect, border);
            let call = call.border_scale(self.border_scale);
            call.space(Space::Screen).layer(layer).clip(clip);
        } else {
            let call = draw.rect(rect, self.color).radius(radius);
            call.space(Space::Screen).layer(layer).clip(clip);
        }
        if let Some(color) = self.outline {
            let call = draw.rect(rect, color).radius(radius);
            let call = call.outline((em / 12.0).round().max(1.0));
            call.space(Space::Screen).layer(layer).clip(clip);
        }
    }
}

/// The colours, pictures, font and sounds of every panel. See [`Ui::set_theme`](crate::Ui::set_theme).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Theme {
    pub(crate) font: Option<Font>,
    pub(crate) text_size: Option<f32>,
    pub(crate) pixelated: bool,
    pub(crate) text_color: Color,
    pub(crate) accent: Color,
    pub(crate) panel: Skin,
    pub(crate) button: Skin,
    pub(crate) focused: Option<Skin>,
    pub(crate) pressed: Option<Skin>,
    pub(crate) field: Skin,
    pub(crate) move_sound: Option<Sound>,
    pub(crate) accept_sound: Option<Sound>,
    pub(crate) back_sound: Option<Sound>,
}

impl Default for Theme {
    fn default() -> Self {
        Self::new()
    }
}

macro_rules! options {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, $name: $type) -> Self {
            self.$name = $name.into();
            self
        }
    )*};
}

impl Theme {
    /// Pale text on dark blue, with an amber accent and no sounds.
    pub const fn new() -> Self {
        Self {
            font: None,
            text_size: None,
            pixelated: false,
            text_color: Color::hex(0xeef1fa),
            accent: Color::hex(0xffc857),
            panel: Skin::color(Color::hex(0x171b2e)).outline(Color::hex(0x3b4468)),
            button: Skin::color(Color::hex(0x272e4b)),
            focused: None,
            pressed: None,
            field: Skin::color(Color::hex(0x0c0e1a)),
            move_sound: None,
            accept_sound: None,
            back_sound: None,
        }
    }

    options! {
        /// Sets the font; Noto Sans by default. A language that has a font of its own uses that.
        font: Font,
        /// Sets the size of text, which every other measure follows. By default it follows the
        /// screen's height, before any expansion: 12 at 270, and 22 at 720.
        text_size: f32,
        /// Sets whether text is unsmoothed, as a pixel font wants. Headings are then twice the size.
        pixelated: bool,
        /// Sets the colour of text.
        text_color: Color,
        /// Sets the colour of headings, bars, sliders and the default focus ring.
        accent: Color,
        /// Sets the frame of panels.
        panel: Skin,
        /// Sets the look of a control at rest.
        button: Skin,
        /// Sets the look of the control with the focus; by default a lighter button with a ring.
        focused: Skin,
        /// Sets the look of a control that is held down; by default a darker button with a ring.
        pressed: Skin,
        /// Sets what lies behind text fields, bars and sliders.
        field: Skin,
        /// Sets the sound of the focus moving, or of a value stepping.
        move_sound: Sound,
        /// Sets the sound of a control being activated.
        accept_sound: Sound,
        /// Sets the sound of going back.
        back_sound: Sound,
    }

    /// The colour of headings and of what is chosen, for a game's own widgets.
    pub fn accent_color(&self) -> Color {
        self.accent
    }

    pub(crate) fn control(&self, focused: bool, pressed: bool) -> Skin {
        let ringed = |light: f32| {
            let [r, g, b, a] = self.button.color.to_array();
            let [r, g, b] = [r, g, b].map(|part| (part * light).min(1.0));
            let color = Color::rgba(r, g, b, a);
            Skin {
                color,
                ..self.button.outline(self.accent)
            }
        };
        match (pressed, focused) {
            (true, _) => self.pressed.unwrap_or_else(|| ringed(0.7)),
            (_, true) => self.focused.unwrap_or_else(|| ringed(1.45)),
            _ => self.button,
        }
    }
}
