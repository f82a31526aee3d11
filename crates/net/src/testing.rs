//! A match in one process, for a game's own tests.

use crate::{Match, Net, NetApp};
use njin_app::{App, Headless};
use njin_core::{Result, Rng};
use njin_input::Key;
use std::time::Duration;

/// Has two headless copies of a game play each other over loopback, at 100 ms of latency, 30 ms of
/// jitter and 10% loss, until they agree on so many frames. Each player taps and holds `keys` at random.
///
/// It fails if the match ends, and so names a desync. It returns player 1's game and player 2's.
pub fn play_online(
    app: impl Fn() -> Result<App>,
    keys: &[Key],
    frames: u64,
) -> Result<[Headless; 2]> {
    let start = |settings: Match, seat| {
        let (latency, jitter) = (Duration::from_millis(100), Duration::from_millis(30));
        // One busy thread runs both games, so a long silence is not a fault.
        let settings = settings.seat(seat).timeout(Duration::from_secs(60));
        app()?
            .online(settings.simulate_lag(latency, jitter, 0.1))
            .headless()
    };
    let [first, second] = Match::loopback()?;
    let (mut games, mut rng) = ([start(first, 1)?, start(second, 2)?], Rng::new(1));
    loop {
        let mut checked = u64::MAX;
        for game in &mut games {
            let net = game.context().state.get::<Net>();
            if let Some(ending) = net.ending() {
                return Err(ending.to_string().into());
            }
            checked = checked.min(net.checked_frame());
            let is_playing = net.local_player().is_some();
            match rng.pick(keys).filter(|_| is_playing && rng.chance(0.2)) {
                Some(&key) if game.context().input.local().is_down(key) => game.release(key),
                Some(&key) => game.press(key),
                None => {}
            }
            game.step()?;
        }
        if checked >= frames {
            return Ok(games);
        }
    }
}
