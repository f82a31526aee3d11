use njin_app::{Context, Module};
use njin_schedule::Phase;

pub(crate) fn module() -> Module {
    Module::new("njin.audio", |systems| {
        // After the queued events, so that what their listeners play is heard in this frame.
        systems.add(Phase::PreRender, update_audio);
    })
}

fn update_audio(ctx: &mut Context) {
    ctx.audio.update(ctx.time.frame_duration());
}
