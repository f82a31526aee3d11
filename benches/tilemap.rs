//! What a 4096x4096 tilemap costs to draw, against a 64x64 one in the same view.
//!
//! Prints one line of JSON.

use njin::{level::*, prelude::*};
use std::time::Instant;

const ROUNDS: usize = 301;

/// A full map of `side` cells around the origin. The view holds 60 by 34 of them.
fn game(side: i32) -> Result<Headless> {
    let mut game = njin::create(Config::new("tilemap").size(960, 540)).headless()?;
    game.set_render_every_frame(true);
    let ctx = game.context();
    let sheet = Image::from_fn(128, 128, |x, y| {
        Color::hsv((x ^ y) as f32 / 128.0, 0.6, 0.8)
    });
    let sheet = ctx
        .assets
        .graphics
        .add_texture(sheet, TextureOptions::new())?;
    let mut map = Tilemap::new(
        Tileset::new(&ctx.assets, sheet, uvec2(16, 16)),
        vec2(16.0, 16.0),
    );
    for y in -side / 2..side / 2 {
        for x in -side / 2..side / 2 {
            map.set(ivec2(x, y), (7 * x + 13 * y).rem_euclid(64) as u32);
        }
    }
    ctx.world.spawn(map);
    ctx.world.spawn(Camera::default());
    game.steps(10)?;
    Ok(game)
}

/// The medians of the milliseconds of a frame. The games take turns, so that noise falls on both.
fn frame_times(games: &mut [Headless; 2], render: bool) -> Result<[f64; 2]> {
    let mut times = [Vec::new(), Vec::new()];
    for turn in 0..2 * ROUNDS {
        let game = &mut games[turn % 2];
        game.set_render_every_frame(render);
        let start = Instant::now();
        game.step()?;
        game.wait_for_gpu(0);
        times[turn % 2].push(start.elapsed().as_secs_f64() * 1e3);
    }
    Ok(times.map(|mut times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1))
}

fn main() -> Result {
    let mut games = [game(64)?, game(4096)?];
    let [small, large] = frame_times(&mut games, true)?;
    let [small_cpu, large_cpu] = frame_times(&mut games, false)?;
    let (ratio, cpu_ratio) = (large / small, large_cpu / small_cpu);
    let [few, many] = games.map(|mut game| game.context().assets.graphics.usage().batches);
    println!(
        r#"{{"small_ms":{small:.3},"large_ms":{large:.3},"ratio":{ratio:.3},"unrendered_small_ms":{small_cpu:.4},"unrendered_large_ms":{large_cpu:.4},"unrendered_ratio":{cpu_ratio:.3},"small_batches":{few},"large_batches":{many}}}"#
    );
    Ok(())
}
