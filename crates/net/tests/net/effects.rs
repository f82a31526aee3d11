//! What a rollback does to sounds, particles and shakes.

use crate::*;
use njin_audio::{Play, Sound, SoundData};
use njin_builtin::camera::Shake;
use njin_core::Vec2;
use njin_fx::{ParticleEffect, Particles};

/// In samples of the offline mix.
const BEEP: usize = 2400;

struct Beep(Sound);

/// A jump makes an effect. So does frame 200, unless player 2 has let go of Right by then.
fn effects(systems: &mut Systems) {
    systems.snapshot_keep::<Beep>();
    systems.add(Phase::Startup, |ctx| -> Result {
        let beep = ctx
            .assets
            .add_sound(SoundData::mono(48_000, vec![0.25; BEEP])?);
        ctx.state.insert(Beep(beep));
        ctx.world.spawn(Shake::new().decay(1.0));
        ctx.audio.start_capture();
        Ok(())
    });
    systems.add(Phase::FixedUpdate, |ctx| {
        let rings = ctx.time.tick() == 200 && ctx.input.player(2).is_down(Key::Right);
        if rings || ctx.input.just_pressed("jump") {
            let play = if rings {
                Play::new().looping()
            } else {
                Play::new()
            };
            ctx.audio.play_with(ctx.state.get::<Beep>().0, play);
            let sparks = ParticleEffect::sparks().count(10).lifetime(1.0);
            ctx.state.get_mut::<Particles>().burst(sparks, Vec2::ZERO);
            for mut shake in ctx.world.query::<&mut Shake>() {
                shake.add_trauma(1.0);
            }
        }
    });
}

fn pair() -> Result<[Headless; 2]> {
    let mut games = machines(2, |_, settings| {
        let app = race().register(njin_fx::module());
        let settings = settings.simulate_lag(millis(150), Duration::ZERO, 0.0);
        app.register(Module::new("effects", effects))
            .online(settings)
    })?;
    begin_level(&mut games)?;
    Ok(games)
}

fn shown(game: &mut Headless) -> (usize, f32) {
    let ctx = game.context();
    let trauma = ctx.world.query::<&Shake>().single().unwrap().trauma();
    (ctx.state.get::<Particles>().len(), trauma)
}

#[test]
fn an_effect_happens_once_on_each_machine_however_often_its_frame_runs() -> Result {
    let mut games = pair()?;
    tap(&mut games[0], Key::Space);
    let mut seen = [Vec::new(), Vec::new()];
    for step in 0..120 {
        for (game, seen) in games.iter_mut().zip(&mut seen) {
            // Each change of a stick makes the other machine roll back.
            game.move_stick(1, Stick::Left, Vec2::from_angle(step as f32));
            game.step()?;
            seen.push((game.context().time.tick(), shown(game)));
        }
    }
    let mut ends = Vec::new();
    for (game, seen) in games.iter_mut().zip(seen) {
        assert!(net(game).repeated_frames() > 300);
        let samples = game.context().audio.take_samples();
        let heard: f32 = samples.iter().map(|[left, _]| left / 0.25).sum();
        assert!((heard - BEEP as f32).abs() < 10.0, "{heard}");

        let during: Vec<_> = seen.iter().filter(|(_, it)| *it != (0, 0.0)).collect();
        assert!(during.iter().all(|(_, (particles, _))| *particles <= 10));
        assert!(during.is_sorted_by(|(_, a), (_, b)| a.1 >= b.1));
        ends.push(during.last().unwrap().0);
    }
    assert!(ends[0].abs_diff(ends[1]) <= 1, "{ends:?}");
    Ok(())
}

#[test]
fn an_effect_of_a_wrong_guess_is_taken_back() -> Result {
    let mut games = pair()?;
    games[1].press(Key::Right);
    let mut was_shown = false;
    while games[0].context().time.tick() < 230 {
        if games[1].context().time.tick() >= 195 {
            games[1].release(Key::Right);
        }
        games.iter_mut().try_for_each(Headless::step)?;
        was_shown |= shown(&mut games[0]).0 > 0;
    }
    assert!(was_shown && shown(&mut games[0]) == (0, 0.0));
    let samples = games[0].context().audio.take_samples();
    assert!(samples.iter().any(|[left, _]| *left > 0.2));
    assert!(samples.iter().rev().take(4800).all(|it| *it == [0.0; 2]));
    Ok(())
}
