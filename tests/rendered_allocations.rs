//! A steady frame that is rendered allocates nothing in njin's own crates.
//!
//! wgpu does allocate for each frame, so every allocation, on any thread, is traced to the crate
//! that asked for it. That takes an allocator, and so a binary, of its own.
#![cfg(target_os = "linux")]

use njin::prelude::*;
use std::{
    alloc::{GlobalAlloc, Layout, System},
    backtrace::Backtrace,
    cell::Cell,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
};

const OWN_BACKTRACES: &str = "RUST_LIB_BACKTRACE";

static WATCHING: AtomicBool = AtomicBool::new(false);
static TRACES: Mutex<Vec<Backtrace>> = Mutex::new(Vec::new());

thread_local! {
    static TRACING: Cell<bool> = const { Cell::new(false) };
}

struct Tracer;

// SAFETY: all memory comes from `System` and goes back to it.
#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Tracer {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if WATCHING.load(SeqCst) && !TRACING.replace(true) {
            let trace = Backtrace::force_capture();
            TRACES.lock().unwrap().push(trace);
            TRACING.set(false);
        }
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Tracer = Tracer;

/// The innermost frame outside the allocator, the standard library and its hash table.
fn culprit(trace: &Backtrace) -> String {
    let text = trace.to_string().replace("\n             at ", " at ");
    let plumbing = [
        "/rustc/",
        "/library/",
        "hashbrown",
        "rendered_allocations",
        "__rust",
    ];
    let in_std = |name: &str| {
        ["std::", "core::", "alloc::"].iter().any(|root| {
            name.trim_start_matches("<T as ")
                .trim_start_matches('<')
                .starts_with(root)
        })
    };
    let mut frames = text
        .lines()
        .filter_map(|line| Some(line.split_once(": ")?.1));
    let found =
        frames.find(|frame| !in_std(frame) && !plumbing.iter().any(|word| frame.contains(word)));
    found.unwrap_or_default().into()
}

/// The places in njin that allocate during `work`.
fn njin_allocations(work: impl FnOnce()) -> Vec<String> {
    WATCHING.store(true, SeqCst);
    work();
    WATCHING.store(false, SeqCst);
    let traces = std::mem::take(&mut *TRACES.lock().unwrap());
    // Generic code of other crates can have njin's types in its name, so the place decides.
    let in_njin = |frame: &String| frame.contains("/crates/");
    traces.iter().map(culprit).filter(in_njin).collect()
}

struct Props {
    shader: Shader,
    target: Texture,
    batch: njin::render::Batch,
}

fn spawn(ctx: &mut Context) -> Result {
    let dot = Sprite::solid(Vec2::ONE, Color::RED);
    // Enough for several chunks and threads, and all in need of sorting.
    let places =
        (0..40_000).map(|_| Transform::at(ctx.rng.range(0.0..64.0), ctx.rng.range(0.0..64.0)));
    ctx.world.spawn_batch(places.map(|at| (at, dot)));
    ctx.draw.set_y_sort(0, true);
    ctx.world.spawn(Light::point(40.0));
    ctx.world
        .spawn((Transform::at(9.0, 9.0), Occluder::circle(2.0)));
    let graphics = &ctx.assets.graphics;
    ctx.state.insert(Props {
        shader: graphics.add_shader(
            "same",
            "fn shade(pixel: Pixel) -> vec4f { return pixel.color; }",
        )?,
        target: graphics.add_target(8, 8, TextureOptions::new())?,
        batch: graphics.add_batch([(Transform::at(5.0, 5.0), dot)]),
    });
    Ok(())
}

fn paint(ctx: &mut Context) {
    for mut at in ctx.world.query_filtered::<&mut Transform, With<Sprite>>() {
        at.position.y = (at.position.y + 7.3) % 64.0;
    }
    let Props {
        shader,
        target,
        batch,
    } = *ctx.state.get();
    let corners = [Vec2::ZERO, vec2(9.0, 0.0), vec2(0.0, 9.0)];
    let vertices = corners.map(|position| njin::render::Vertex {
        position,
        uv: Vec2::ZERO,
        color: Color::BLUE,
    });
    ctx.draw.text(ctx.time.frame() % 4, Vec2::ZERO).layer(1);
    ctx.draw
        .circle(Vec2::ONE, 5.0, Color::WHITE)
        .space(Space::Target(target));
    ctx.draw
        .polygon(&corners, Color::WHITE)
        .space(Space::Screen);
    ctx.draw.mesh(target, &vertices, &[0, 1, 2]).layer(1);
    ctx.draw.batch(batch, Vec2::ZERO).layer(1);
    ctx.draw.post(shader);
}

#[test]
fn a_steady_rendered_frame_allocates_nothing_in_njin() -> Result {
    // Where backtraces are on, wgpu takes its own, and tracing their allocations would deadlock.
    if std::env::var_os(OWN_BACKTRACES).is_none_or(|value| value != "0") {
        let mut again = std::process::Command::new(std::env::current_exe()?);
        let output = again.env(OWN_BACKTRACES, "0").output()?;
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success(), "{report}");
        return Ok(());
    }
    let module = Module::new("steady", |systems| {
        systems.add(Phase::Startup, spawn);
        systems.add(Phase::Update, paint);
    });
    let mut game = njin::create(Config::new("steady").size(64, 64))
        .register(module)
        .headless()?;
    game.set_render_every_frame(true);
    game.steps(12)?;

    let control = njin_allocations(|| drop(Image::filled(1, 1, Color::RED)));
    assert_eq!(
        control.len(),
        1,
        "the tracer must see an allocation in njin"
    );
    assert_eq!(njin_allocations(|| game.steps(4).unwrap()), [""; 0]);
    assert!(game.context().draw.stats().instances > 40_000);
    game.finish()
}
