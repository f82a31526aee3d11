//! What a frame sends to the offline mixer.

use crate::support::{config, ms, start};
use njin::{audio::Audio, prelude::*};

const RATE: u32 = Audio::OFFLINE_SAMPLE_RATE;

/// A game that plays each `Sound` queued as an event.
fn listening() -> Headless {
    let mut game = start(config().start_scene("play"), |systems| {
        systems.on_event(|ctx: &mut Context, &sound: &Sound| _ = ctx.audio.play(sound));
        systems.on_enter("play", |_| ());
        systems.on_enter("pause", |_| ());
    });
    game.context().audio.start_capture();
    game
}

/// A tenth of a second.
fn sound(game: &mut Headless, sample: impl Fn(u32) -> f32) -> Sound {
    let data = SoundData::mono(RATE, (0..RATE / 10).map(sample)).unwrap();
    game.context().assets.add_sound(data)
}

fn ramp(index: u32) -> f32 {
    0.25 + index as f32 / RATE as f32
}

fn record_ramp(prepare: impl FnOnce(&mut Context)) -> Vec<[f32; 2]> {
    let mut game = listening();
    let sound = sound(&mut game, ramp);
    game.context().events.enqueue(sound);
    prepare(game.context());
    game.steps(12).unwrap();
    game.context().audio.take_samples()
}

#[test]
fn a_sound_played_by_a_listener_is_heard_in_that_frame_sample_for_sample() {
    let samples = record_ramp(|_| ());
    assert!(
        samples.len().abs_diff(RATE as usize / 5) <= 1,
        "{}",
        samples.len()
    );
    for (index, [left, right]) in (0..).zip(samples) {
        let expected = if index < RATE / 10 { ramp(index) } else { 0.0 };
        assert!((left - expected).abs() < 1e-4, "{left} at {index}");
        assert_eq!(left, right);
    }
}

#[test]
fn volume_is_sound_times_bus_times_master() -> Result {
    let mut game = listening();
    let sound = sound(&mut game, |_| 0.8);
    let audio = &mut game.context().audio;
    audio.set_master_volume(0.5);
    audio.set_bus_volume(Bus::Ui, 0.25);
    audio.set_bus_volume(Bus::Sfx, 0.0);
    audio.play_with(sound, Play::new().volume(0.6).bus(Bus::Ui));
    game.steps(3)?;
    let [left, _] = *game.context().audio.take_samples().last().unwrap();
    assert!((left - 0.06).abs() < 1e-4, "{left}");
    Ok(())
}

#[test]
fn pause_time_scale_hit_stop_and_a_covering_scene_leave_audio_alone() {
    let plain = record_ramp(|_| ());
    assert!(plain == record_ramp(|ctx| ctx.time.set_paused(true)));
    assert!(plain == record_ramp(|ctx| ctx.time.set_scale(3.0)));
    assert!(plain == record_ramp(|ctx| ctx.time.hit_stop(0.05)));
    assert!(plain == record_ramp(|ctx| ctx.scenes.push("pause")));
}

#[test]
fn without_a_device_sounds_still_finish_on_time() -> Result {
    let mut game = start(config(), |_| ());
    let sound = sound(&mut game, ramp);
    let voice = game.context().audio.play(sound);
    game.step_by(ms(90))?;
    assert!(game.context().audio.is_playing(voice));
    game.step_by(ms(20))?;
    assert!(!game.context().audio.is_playing(voice));
    Ok(())
}
