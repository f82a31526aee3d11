//! Plays a game at a frame rate of the test's choice.

use njin_app::{App, Context, Headless, Module, TickEnded};
use njin_core::Result;
use std::{cell::RefCell, rc::Rc, time::Duration};

/// In seconds of the game's real time.
const PATIENCE: u32 = 60;

/// Plays so many ticks at `fps`, and returns the checksum after each. Compare those of several frame
/// rates. `before_frame` may answer menus; it sends the game's own input with `send_on_tick`.
pub fn tick_checksums(
    app: App,
    fps: u32,
    ticks: usize,
    mut before_frame: impl FnMut(&mut Headless) -> Result,
) -> Result<Vec<u64>> {
    let checksums = Rc::new(RefCell::new(Vec::new()));
    let list = checksums.clone();
    let note = move |ctx: &mut Context, _: &TickEnded| list.borrow_mut().push(ctx.checksum());
    let module = Module::new("njin.tick_checksums", |systems| _ = systems.on_event(note));
    let (mut game, mut idle) = (app.register(module).headless()?, 0);
    let length = Duration::from_secs(1).checked_div(fps);
    let length = length.ok_or("the frame rate must be at least 1")?;
    while checksums.borrow().len() < ticks {
        let before = game.context().time.tick();
        before_frame(&mut game)?;
        game.step_by(length)?;
        idle = if game.context().time.tick() == before {
            idle + 1
        } else {
            0
        };
        if idle / fps >= PATIENCE {
            return Err(format!("the game stands still after tick {before}").into());
        }
    }
    checksums.borrow_mut().truncate(ticks);
    Ok(checksums.take())
}
