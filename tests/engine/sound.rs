//! Positional sound through cameras, and fades through the frame.

use crate::support::{assert_near, config, empty, ms};
use njin::prelude::*;

/// A game in which a constant 1 plays at `position`.
fn humming(position: Vec2) -> (Headless, Voice) {
    let mut game = empty(config());
    let ctx = game.context();
    let hum = ctx
        .assets
        .add_sound(SoundData::mono(48_000, [1.0; 480]).unwrap());
    ctx.audio.start_capture();
    let voice = ctx.audio.play_with(hum, Play::new().looping().at(position));
    (game, voice)
}

/// The left and right levels at the end of one more frame.
fn ears(game: &mut Headless) -> Vec2 {
    game.step().unwrap();
    Vec2::from(*game.context().audio.take_samples().last().unwrap())
}

fn camera(game: &mut Headless, at: Transform, camera: Camera) -> Entity {
    game.context().world.spawn((at, camera))
}

#[test]
fn without_a_camera_the_middle_of_the_screen_hears() {
    let (mut game, voice) = humming(vec2(32.0, 24.0 + 700.0));
    assert_near(ears(&mut game), vec2(0.5, 0.5));
    game.context()
        .audio
        .set_position(voice, vec2(32.0 - 600.0, 24.0));
    assert_near(ears(&mut game), vec2(0.6, 0.3));
}

#[test]
fn the_camera_hears_from_the_first_frame_in_world_units_whatever_its_zoom() {
    let (mut game, _) = humming(vec2(5600.0, 1000.0));
    camera(
        &mut game,
        Transform::at(5000.0, 1000.0),
        Camera::default().zoom(4.0),
    );
    game.step().unwrap();
    assert_near(
        game.context().audio.take_samples()[0].into(),
        vec2(0.3, 0.6),
    );
}

#[test]
fn the_nearest_active_camera_hears() {
    let (mut game, voice) = humming(vec2(120.0, 0.0));
    let half = |x| Camera::default().viewport(Rect::new(x, 0.0, 0.5, 1.0));
    camera(&mut game, Transform::at(0.0, 0.0), half(0.0));
    camera(&mut game, Transform::at(1000.0, 0.0), half(0.5));
    camera(
        &mut game,
        Transform::at(700.0, 0.0),
        Camera::default().active(false),
    );
    assert_near(ears(&mut game), vec2(0.9, 1.0));
    game.context().audio.set_position(voice, vec2(700.0, 0.0));
    assert_near(ears(&mut game), vec2(0.9, 0.675));
}

#[test]
fn the_sides_are_those_of_the_picture_when_the_camera_turns() {
    let (mut game, _) = humming(vec2(0.0, 600.0));
    let turned = Transform::IDENTITY.rotation(std::f32::consts::FRAC_PI_2);
    camera(&mut game, turned, Camera::default());
    assert_near(ears(&mut game), vec2(0.3, 0.6));
    assert!(game.context().draw.world_to_screen(vec2(0.0, 600.0)).x > 600.0);
}

#[test]
fn a_fade_takes_real_time_while_the_game_is_paused() -> Result {
    let (mut game, voice) = humming(vec2(32.0, 24.0));
    game.context().time.set_paused(true);
    game.step()?;
    game.context().audio.fade_out(voice, 0.5);
    game.step_by(ms(499))?;
    assert!(game.context().audio.is_playing(voice));
    game.step_by(ms(1))?;
    assert!(!game.context().audio.is_playing(voice));
    Ok(())
}
