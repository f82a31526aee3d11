//! The sprite benchmark: entities with a `Sprite`, moved by a system, as in any game.

#[path = "../../benches/measure.rs"]
mod measure;
#[path = "../../benches/peers/scene.rs"]
#[expect(
    unreachable_pub,
    reason = "the file is shared with the other engines' programs"
)]
mod scene;
mod scenes;

use njin::prelude::*;
use scene::{HEIGHT, Scene, WIDTH};

const USAGE: &str = "\
usage: bunnymark [--scene bunnies|mixed|scenery|animated|family|specks] [--sprites N] [--frames N]
                 [--wait previous|current] [--screenshot FILE.ppm] [--window]
It draws off screen and reports, unless it has --window or no arguments.
--atlas and --sort, which the peers take, change nothing: njin packs and sorts by itself.";

fn show_speed(ctx: &mut Context) {
    let (stats, ms) = (ctx.draw.stats(), ctx.time.delta_real() * 1e3);
    let report = format_args!("{} sprites, {ms:.1} ms a frame", ctx.world.len());
    ctx.draw
        .rect(Rect::new(0.0, 0.0, 320.0, 52.0), Color::BLACK.alpha(0.8));
    ctx.draw.text(report, vec2(8.0, 5.0));
    ctx.draw.text(
        format_args!("{} draw calls with this panel", stats.batches),
        vec2(8.0, 27.0),
    );
}

/// The shared parser panics on a mistake, so mistakes are caught here first.
fn check_arguments() -> Result {
    let mut arguments = std::env::args().skip(1);
    while let Some(name) = arguments.next() {
        let mut value_is =
            |valid: fn(&str) -> bool| arguments.next().is_some_and(|value| valid(&value));
        let valid = match name.as_str() {
            "--atlas" | "--window" => true,
            "--scene" => value_is(|scene| scenes::NAMES.contains(&scene)),
            "--wait" => value_is(|wait| matches!(wait, "previous" | "current")),
            "--sprites" | "--frames" => value_is(|count| count.parse::<u32>().is_ok()),
            "--screenshot" | "--sort" => value_is(|_| true),
            _ => false,
        };
        if !valid {
            return Err(format!("{name} is unknown or has a wrong value\n{USAGE}").into());
        }
    }
    Ok(())
}

fn main() -> Result {
    check_arguments()?;
    let mut scene = Scene::among(&scenes::NAMES);
    // A page has no command line.
    if let Some(count) = njin::app::variable("BUNNYMARK_SPRITES") {
        scene.sprites = count.parse()?;
        scene.mixed |= njin::app::variable("BUNNYMARK_MIXED").is_some();
    }
    let windowed = std::env::args().len() <= 1 || scene::flag("--window");
    let module = Module::new("bunnymark", move |systems| {
        scenes::setup(systems, scene);
        if windowed {
            systems.add(Phase::PostRender, show_speed);
        }
    });
    let app = njin::create(Config::new("bunnymark").size(WIDTH, HEIGHT)).register(module);
    if windowed {
        app.run()
    } else {
        measure::measure(app.headless()?, scene)
    }
}
