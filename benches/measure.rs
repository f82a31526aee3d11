//! Times njin's frames on one of the scenes that it shares with the peers.

use crate::scene::{self, HEIGHT, Scene, WIDTH};
use njin::prelude::*;

pub(crate) fn measure(mut game: Headless, scene: Scene) -> Result {
    let frames_behind =
        usize::from(scene::choice("--wait", &["previous", "current"]) == "previous");
    println!("device: {}", game.adapter()?.name);
    game.set_render_every_frame(true);
    let mut timer = scene::Timer::new(scene);
    while timer.running() {
        game.step()?;
        timer.submitted();
        game.wait_for_gpu(frames_behind);
        timer.end_frame();
    }
    println!("draw calls: {}", game.context().draw.stats().batches);
    if let Some(path) = scene::option("--screenshot") {
        let picture = game.screenshot()?;
        let mut file = format!("P6 {WIDTH} {HEIGHT} 255\n").into_bytes();
        file.extend(picture.pixels().iter().flat_map(|pixel| &pixel[..3]));
        njin::files::write_atomic(path, file)?;
    }
    timer.report("njin");
    game.finish()
}
