use crate::{DebugKeys, Gizmos, Overlay, gizmos, keys, notices, overlay, timeline};
use njin_app::{Context, FrameEnded, Module, SnapshotSystems};
use njin_schedule::Phase;

/// The module `njin.debug`, which puts [`Overlay`], [`Gizmos`] and [`DebugKeys`] in `ctx.state`.
/// `njin::create` registers it; otherwise register it before the modules that use them.
pub fn module() -> Module {
    Module::new("njin.debug", |systems| {
        systems.snapshot_keep::<Overlay>();
        systems.snapshot_keep::<Gizmos>();
        systems.snapshot_keep::<DebugKeys>();
        systems.add(Phase::Startup, insert_tools);
        systems.add(Phase::PreUpdate, timeline::drag);
        systems.add(Phase::FixedUpdate, gizmos::begin_tick_gizmos);
        systems.add(Phase::Update, gizmos::end_tick_gizmos);
        // After `PreUpdate`, where a text field claims the keys that are typed into it.
        systems.add(Phase::Update, keys::obey_keys);
        let mut scratch = String::new();
        let draw = move |ctx: &mut Context, _: &FrameEnded| {
            gizmos::draw(ctx);
            overlay::draw(ctx, right_is_taken(ctx));
            timeline::draw(ctx);
            notices::draw(ctx, &mut scratch);
        };
        systems.on_event(draw).named("draw_overlay");
    })
}

fn insert_tools(ctx: &mut Context) {
    ctx.state.insert(Overlay::new(ctx));
    ctx.state.insert(Gizmos::default());
    let has_all_keys = ctx.window.request_debug_keys(cfg!(debug_assertions));
    ctx.state.insert(DebugKeys::usual(has_all_keys));
    timeline::start(ctx, has_all_keys);
}

/// The overlay keeps to the right, away from the origin and most HUDs, unless the inspector is there.
#[cfg(feature = "egui")]
fn right_is_taken(ctx: &Context) -> bool {
    let inspector = ctx.state.try_get();
    inspector.is_some_and(crate::inspector::Inspector::is_open)
}

#[cfg(not(feature = "egui"))]
fn right_is_taken(_: &Context) -> bool {
    false
}
