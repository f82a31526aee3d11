//! The four panels: what they hold, and when they are refreshed.

mod frame_times;
mod paint;
pub(crate) mod table;

use frame_times::FrameTimes;
use njin_app::Context;
use njin_render::Adapter;
use std::fmt;
use table::Table;

/// The panels over the game, in `ctx.state`.
///
/// It starts shown in a debug build, unless the game is headless, recording or replaying.
/// `Config::overlay` overrides that.
/// Formatting it gives the panels as they were last drawn, in plain text and with every row.
pub struct Overlay {
    shown: bool,
    detailed: bool,
    /// Whether it was the overlay that enabled the profiler.
    profiling: bool,
    frame_times: FrameTimes,
    counts: [(&'static str, usize); 6],
    adapter: Option<Adapter>,
    table: Table,
    /// How many rows of the table are above its panel.
    scroll: f32,
    /// Whether the mouse holds the timeline.
    pub(crate) is_dragging: bool,
}

impl Overlay {
    pub(crate) fn new(ctx: &Context) -> Self {
        let mode = ctx.window.run_mode();
        let watched = !(mode.headless || mode.recording || mode.replaying);
        Self {
            shown: mode.overlay.unwrap_or(cfg!(debug_assertions) && watched),
            detailed: cfg!(debug_assertions),
            profiling: false,
            frame_times: FrameTimes::default(),
            counts: counts(ctx),
            adapter: None,
            table: Table::default(),
            scroll: 0.0,
            is_dragging: false,
        }
    }

    /// Whether it is drawn.
    pub fn is_shown(&self) -> bool {
        self.shown
    }

    /// Shows or hides it, as its key does.
    pub fn set_shown(&mut self, shown: bool) {
        self.shown = shown;
    }

    /// Whether it has all four panels, as in a debug build, or FPS alone, as in a release build.
    pub fn is_detailed(&self) -> bool {
        self.detailed
    }

    /// Asks for all four panels, or for FPS alone.
    pub fn set_detailed(&mut self, detailed: bool) {
        self.detailed = detailed;
    }

    fn driver(&self) -> [(&'static str, &str); 3] {
        let unknown = "nothing drawn yet";
        let adapter = self.adapter.as_ref();
        [
            ("adapter", adapter.map_or(unknown, |it| &it.name)),
            ("backend", adapter.map_or("", |it| &it.backend)),
            ("driver", adapter.map_or("", |it| &it.driver)),
        ]
    }
}

impl fmt::Display for Overlay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{:.0} FPS", self.frame_times.fps())?;
        if !self.detailed {
            return Ok(());
        }
        for (name, count) in self.counts {
            writeln!(f, "{name} {count}")?;
        }
        for (name, value) in self.driver() {
            writeln!(f, "{name} {value}")?;
        }
        self.table.fmt(f)
    }
}

/// Whether the overlay is shown; a condition for systems that make gizmos.
///
/// ```
/// # use {njin_app::{Context, Systems}, njin_debug::overlay_is_shown, njin_schedule::Phase};
/// # fn outline_colliders(_: &mut Context) {}
/// # fn setup(systems: &mut Systems) {
/// systems.add(Phase::PostRender, outline_colliders).run_if(overlay_is_shown);
/// # }
/// ```
pub fn overlay_is_shown(ctx: &Context) -> bool {
    ctx.state.try_get().is_some_and(Overlay::is_shown)
}

pub(crate) fn draw(ctx: &mut Context, on_left: bool) {
    let counts = overlay_is_shown(ctx).then(|| counts(ctx));
    let Some(overlay) = ctx.state.try_get_mut::<Overlay>() else {
        return;
    };
    if !ctx.window.run_mode().online {
        overlay.frame_times.push(ctx.time.frame_duration());
    } else if let length = ctx.profiler.take_online_time()
        && !length.is_zero()
    {
        overlay.frame_times.push(length);
    }

    let wants_profile = overlay.shown && overlay.detailed;
    if wants_profile && !ctx.profiler.is_enabled() {
        overlay.profiling = true;
        ctx.profiler.set_enabled(true);
    } else if !wants_profile && std::mem::take(&mut overlay.profiling) {
        ctx.profiler.set_enabled(false);
    }

    if let Some(counts) = counts {
        overlay.counts = counts;
        if overlay.adapter.as_ref() != ctx.profiler.adapter() {
            overlay.adapter = ctx.profiler.adapter().cloned();
        }
        overlay.table.refresh(&ctx.profiler);
        paint::overlay(overlay, &mut ctx.draw, &ctx.input, on_left);
    }
}

fn counts(ctx: &Context) -> [(&'static str, usize); 6] {
    let stats = ctx.draw.stats();
    [
        ("batches", stats.batches),
        ("instances", stats.instances),
        ("triangles", stats.triangles),
        ("vertices", stats.vertices),
        ("entities", ctx.world.len()),
        ("voices", ctx.audio.voice_count()),
    ]
}
