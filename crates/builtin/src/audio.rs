use njin_app::{Context, Module};
use njin_core::{Transform, Vec2};
use njin_render::View;
use njin_schedule::Phase;

pub(crate) fn module() -> Module {
    Module::new("njin.audio", |systems| {
        // After the queued events, so that what their listeners play is heard in this frame.
        systems.add(Phase::PreRender, update_audio);
    })
}

fn update_audio(ctx: &mut Context) {
    ctx.audio
        .set_listeners(ctx.draw.views().iter().map(listener));
    ctx.audio.update(ctx.time.frame_duration());
}

/// The middle of a view, turned so that the right of the picture is the right ear.
fn listener(view: &View) -> Transform {
    /// Long enough not to be lost in rounding, far from the origin and zoomed in.
    const RIGHTWARDS: Vec2 = Vec2::new(10_000.0, 0.0);
    let middle = view.viewport().center();
    let position = view.screen_to_world(middle);
    let mut listener = Transform::from(position);
    listener.rotation = (view.screen_to_world(middle + RIGHTWARDS) - position).to_angle();
    listener
}
