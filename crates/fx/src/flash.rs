use njin_app::Context;
use njin_core::Color;

/// A colour over the world that fades out. It is in `ctx.state`.
#[derive(Clone, Debug, Default)]
pub struct ScreenFlash {
    color: Color,
    seconds: f32,
    left: f32,
}

impl ScreenFlash {
    /// Covers the world with `color`, which fades out over `seconds` of real time. It replaces any
    /// flash under way.
    ///
    /// ```
    /// # use {njin_app::{App, Config}, njin_core::{Color, Transform, vec2}, njin_fx::*};
    /// # let app = App::new(Config::new("doc")).register_all(njin_builtin::modules());
    /// # let mut game = app.register(module()).headless()?;
    /// game.context().state.get_mut::<ScreenFlash>().start(Color::WHITE, 0.2);
    /// game.step()?;
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn start(&mut self, color: Color, seconds: f32) {
        *self = Self {
            color,
            seconds,
            left: if seconds.is_finite() { seconds } else { 0.0 },
        };
    }
}

pub(crate) fn draw_flash(ctx: &mut Context) {
    if let Some(flash) = ctx.state.try_get_mut::<ScreenFlash>()
        && flash.left > 0.0
    {
        let color = flash
            .color
            .alpha(flash.color.a * flash.left / flash.seconds);
        let screen = ctx.draw.screen().rect();
        ctx.draw.rect(screen, color).layer(i16::MIN);
        flash.left -= ctx.time.delta_real();
    }
}
