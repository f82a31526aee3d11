//! Full-screen effects on the world.

mod chain;

pub(crate) use chain::Chain;
use njin_core::{Color, setters};
use njin_render::Shader;

/// Full-screen effects on the world, applied in the order of the fields. It is in `ctx.state`, and
/// may change in any frame. Lengths are in screen coordinates, and are capped at 64.
///
/// ```
/// # use {njin_app::{App, Config}, njin_core::{Color, Transform, vec2}, njin_fx::*};
/// # let app = App::new(Config::new("doc")).register_all(njin_builtin::modules());
/// # let mut game = app.register(module()).headless()?;
/// let ctx = game.context();
/// ctx.state.insert_scoped(PostEffects::default().bloom(0.8).vignette(0.5));
/// ctx.state.get_mut::<PostEffects>().blur = 4.0;
/// assert_eq!(ctx.state.get::<PostEffects>().bloom, 0.8);
/// # Ok::<(), njin_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PostEffects {
    /// How strongly bright things glow. 0 is off and 1 is strong.
    pub bloom: f32,
    /// The value of a colour's strongest channel at which glowing starts; 0.7 by default.
    pub bloom_threshold: f32,
    /// How far the glow reaches; 12 by default.
    pub bloom_radius: f32,
    /// How far the blur reaches. 0 is off.
    pub blur: f32,
    /// Multiplies every colour.
    pub brightness: f32,
    /// 0 is flat grey, and 1 changes nothing.
    pub contrast: f32,
    /// 0 is black and white, and 1 changes nothing.
    pub saturation: f32,
    /// Multiplies red, green and blue.
    pub tint: Color,
    /// How far the corners are covered, from 0 to 1.
    pub vignette: f32,
    /// What covers them; black by default.
    pub vignette_color: Color,
    /// The game's own passes, in order.
    pub shaders: Vec<Shader>,
    /// Curved glass, scan lines and colour fringes, from 0 to 1.
    pub crt: f32,
}

impl Default for PostEffects {
    /// Changes nothing.
    fn default() -> Self {
        Self {
            bloom: 0.0,
            bloom_threshold: 0.7,
            bloom_radius: 12.0,
            blur: 0.0,
            brightness: 1.0,
            contrast: 1.0,
            saturation: 1.0,
            tint: Color::WHITE,
            vignette: 0.0,
            vignette_color: Color::BLACK,
            shaders: Vec::new(),
            crt: 0.0,
        }
    }
}

impl PostEffects {
    setters!(bloom: f32, bloom_threshold: f32, bloom_radius: f32, blur: f32);
    setters!(brightness: f32, contrast: f32, saturation: f32, tint: Color);
    setters!(vignette: f32, vignette_color: Color, crt: f32);

    /// Sets the field `shaders`.
    #[must_use]
    pub fn shaders(mut self, shaders: impl Into<Vec<Shader>>) -> Self {
        self.shaders = shaders.into();
        self
    }
}
