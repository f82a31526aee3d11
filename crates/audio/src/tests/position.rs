use super::*;
use njin_core::{Transform, Vec2, vec2};

fn hum(audio: &mut Audio, play: Play) -> Voice {
    audio.play_with(flat_sound(audio, 1.0, 50), play.looping())
}

#[test]
fn a_voice_is_full_within_200_silent_at_1200_and_panned_by_side() {
    let mut audio = capturing();
    let voice = hum(&mut audio, Play::new().at(vec2(0.0, 5000.0)));
    assert_eq!(run(&mut audio, 1), [[0.0; 2]; 800], "from its first sample");
    for (position, ears) in [
        (Vec2::ZERO, [1.0, 1.0]),
        (vec2(0.0, -200.0), [1.0, 1.0]),
        (vec2(0.0, 700.0), [0.5, 0.5]),
        (vec2(0.0, 1200.0), [0.0, 0.0]),
        (vec2(120.0, 0.0), [0.9, 1.0]),
        (vec2(-600.0, 800.0), [0.2, 0.1]),
        (Vec2::NAN, [0.0, 0.0]),
        (Vec2::MAX, [0.0, 0.0]),
    ] {
        audio.set_position(voice, position);
        assert_ears(&mut audio, ears);
    }
    assert!(audio.is_playing(voice));
}

#[test]
fn the_nearest_listener_hears_it_and_others_are_left_alone() {
    let mut audio = capturing();
    let voice = hum(&mut audio, Play::new().at(vec2(5000.0, 0.0)));
    let listeners = [f32::NAN, 4400.0, 5300.0].map(|x| Transform::at(x, 0.0));
    audio.set_listeners(listeners);
    assert_ears(&mut audio, [0.9, 0.675]);
    audio.set_listeners(listeners.into_iter().take(2));
    assert_ears(&mut audio, [0.3, 0.6]);
    audio.stop(voice);
    hum(&mut audio, Play::new());
    assert_settles_at(&mut audio, 1.0);
}

#[test]
fn the_range_can_be_set_for_all_voices_or_for_one() {
    let mut audio = capturing();
    let below = Play::new().at(vec2(0.0, 30.0));
    let voice = hum(&mut audio, below);
    for (near, far, level) in [
        (10.0, 50.0, 0.5),
        (30.0, 30.0, 1.0),
        (29.0, 5.0, 0.0),
        (0.0, f32::INFINITY, 1.0),
        (f32::INFINITY, f32::INFINITY, 1.0),
        (f32::NAN, f32::NAN, 0.0),
    ] {
        audio.set_range(near, far);
        assert_settles_at(&mut audio, level);
    }
    audio.stop(voice);
    hum(&mut audio, below.range(0.0, 40.0));
    assert_settles_at(&mut audio, 0.25);
}
