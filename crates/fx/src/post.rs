//! Full-screen effects on the world.

mod chain;

pub(crate) use chain::Chain;
use njin_core::{Color, setters};
use njin_render::Shader;

/// What is done to the picture of the world, in the order of the fields. It is in `ctx.state`, and
/// may change in any frame. Lengths are in screen coordinates, and count up to 64.
///
/// ```
/// # use njin_fx::PostEffects;
/// fn enter_pause(ctx: &mut njin_app::Context) {
///     ctx.state.insert_scoped(PostEffects::default().blur(4.0).saturation(0.5));
/// }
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
