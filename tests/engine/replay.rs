//! Recording and playback.

mod divergence;
#[cfg(target_os = "linux")]
mod environment;
mod file;
mod live;
mod mishaps;
mod playback;
mod unchecked_files;
mod user_files;

use crate::support::*;
use njin::input::{InputEvent, PadEvent, TouchPhase};
use njin::prelude::*;
use njin::replay::{Divergence, Replay, ReplayApp};
use serde::{Deserialize, Serialize};
use std::{fs, path::PathBuf};
use tempfile::TempDir;

/// A place for one recording.
struct Recording(TempDir);

impl Recording {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// So many frames in which the player does nothing.
    fn of(app: App, frames: u32) -> Self {
        let recording = Self::new();
        let mut game = recording.record(app);
        game.steps(frames).unwrap();
        game.finish().unwrap();
        recording
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("test.replay")
    }

    fn record(&self, app: App) -> Headless {
        app.record(self.path()).headless().unwrap()
    }

    fn open(&self) -> Replay {
        Replay::open(self.path()).unwrap()
    }

    fn play(&self, app: App) -> Headless {
        self.open().play(app).unwrap()
    }

    /// The frame and what differs.
    fn diverge(&self, app: App) -> (u64, String) {
        let error = self.open().play(app).err().expect("it did not diverge");
        let divergence: &Divergence = error.downcast_ref().unwrap();
        let differences: Vec<_> = divergence.differences().collect();
        (divergence.frame(), differences.join("; "))
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Score(u32);

/// Entities come, move and go as the input says. It has no sprites, so that the fixture outlives a
/// change to `Sprite`.
fn sandbox(config: Config) -> App {
    app(config, |systems| {
        systems.register_state::<Score>("Score");
        systems.add(Phase::FixedUpdate, |ctx: &mut Context| {
            let push = ctx.input.stick(Stick::Left) + ctx.input.wheel();
            for (entity, mut at) in ctx.world.query::<(Entity, &mut Transform)>() {
                at.position += push * ctx.time.delta();
                if ctx.rng.chance(0.02) {
                    ctx.later.despawn(entity);
                }
            }
        });
        systems.add(Phase::Update, |ctx: &mut Context| {
            ctx.input.request_ime(Rect::new(0.0, 0.0, 1.0, 1.0));
            ctx.window.set_intercept_close(true);
            ctx.state.get_or_default::<Score>().0 += ctx.input.text().len() as u32;
            for _ in ctx.input.just_pressed_buttons() {
                let at = ctx.input.cursor().unwrap_or(ctx.window.size());
                ctx.world.spawn(Transform::from(at));
            }
        });
    })
}

/// Plays N frames of input of every kind.
fn mash(game: &mut Headless, frames: u32) {
    let rng = &mut Rng::new(5);
    for _ in 0..frames {
        for _ in 0..rng.range(0..4) {
            let point = vec2(rng.range(-1.0..1.0), rng.range(-1.0..1.0));
            let key = *rng
                .pick(&[Key::A, Key::Space, Key::F24, Key::Lang2])
                .unwrap();
            let mouse = *rng
                .pick(&[
                    MouseButton::Left,
                    MouseButton::Forward,
                    MouseButton::Other(300),
                ])
                .unwrap();
            let pad = *rng
                .pick(&[PadButton::South, PadButton::RightStickDown])
                .unwrap();
            let stick = *rng.pick(&[Stick::Left, Stick::Right]).unwrap();
            let phases = [
                TouchPhase::Started,
                TouchPhase::Moved,
                TouchPhase::Ended,
                TouchPhase::Cancelled,
            ];
            let player = rng.range(1..=2);
            match rng.range(0..24) {
                0 => game.press(key),
                1 => game.release(key),
                2 => game.send(InputEvent::KeyRepeated(key)),
                3 => game.press(mouse),
                4 => game.release(mouse),
                5 => game.press(pad),
                6 => game.release_pad(player, pad),
                7 => game.press_pad(player, pad),
                8 => game.move_cursor(point * 60.0),
                9 => game.send(InputEvent::CursorLeft),
                10 => game.send(InputEvent::Wheel(point)),
                11 => game.type_text("aệ🎮"),
                12 => game.compose_text("việ"),
                13 => game.send(InputEvent::Composing {
                    text: "に".into(),
                    caret: None,
                }),
                14 => game.connect_pad(player),
                15 => game.disconnect_pad(player),
                16 => game.move_stick(player, stick, point),
                17 => game.send(InputEvent::Pad(player, PadEvent::LeftTrigger(point.x))),
                18 => game.send(InputEvent::Pad(player, PadEvent::RightTrigger(f32::NAN))),
                19 => game.touch(u64::MAX - player as u64, *rng.pick(&phases).unwrap(), point),
                20 => game.resize(rng.range(0..200), rng.range(0..200)),
                21 => game.set_scale_factor(rng.range(1.0..3.0)),
                22 => game.set_focused(rng.chance(0.7)),
                _ => game.request_close(),
            }
        }
        if rng.chance(0.5) {
            game.step().unwrap();
        } else {
            let length = Duration::from_nanos(rng.range(0..40_000_000));
            game.step_by(length).unwrap();
        }
    }
}

/// Logs each frame's input, and the state that the frame before left.
fn watched(app: App, log: &Log) -> App {
    let log = log.clone();
    app.on_frame_input(move |ctx, input| {
        let places: Vec<_> = ctx
            .world
            .query::<&Transform>()
            .into_iter()
            .copied()
            .collect();
        log.push(format!("{input:?} {places:?} {:?}\n", ctx.rng));
    })
}
