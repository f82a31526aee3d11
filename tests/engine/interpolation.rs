//! Smooth drawing of what moves in fixed ticks.

use crate::support::{GREEN, RED, bounds, config, ms, square, start};
use njin::prelude::*;

/// Moves 12 pixels a tick, which is 5 a frame at 144 Hz.
#[derive(Component)]
struct Runner;

fn running() -> Headless {
    start(config().size(128, 48), |systems| {
        systems.add(Phase::FixedUpdate, |ctx| {
            for mut at in ctx.world.query_filtered::<&mut Transform, With<Runner>>() {
                at.position.x += 12.0;
            }
        });
        systems.add(Phase::Update, |ctx| ctx.state.insert(centre(ctx)));
    })
}

fn runner(game: &mut Headless, extra: impl Bundle) -> Entity {
    let bundle = (
        Transform::at(10.0, 10.0),
        Runner,
        Interpolated::new(),
        extra,
    );
    game.context().world.spawn(bundle)
}

fn step_at_144_hz(game: &mut Headless) {
    game.step_by(Duration::from_secs(1) / 144).unwrap();
}

fn centre(ctx: &Context) -> f32 {
    ctx.draw.screen_to_world(vec2(64.0, 24.0)).x
}

#[test]
fn a_sprite_and_its_child_move_equally_each_frame_at_144_hz() -> Result {
    let mut game = running();
    let parent = runner(&mut game, square(2.0, RED));
    let child = (Transform::at(3.0, 8.0), square(2.0, GREEN), ChildOf(parent));
    game.context().world.spawn(child);
    game.step()?;
    for frame in 1..=13 {
        step_at_144_hz(&mut game);
        assert_eq!(bounds(&mut game, RED), Some([9 + 5 * frame, 9, 2, 2]));
        assert_eq!(bounds(&mut game, GREEN), Some([12 + 5 * frame, 17, 2, 2]));
    }
    // Six ticks have run, and the game still sees the true place.
    assert_eq!(
        game.context().world.get(parent),
        Some(&Transform::at(82.0, 10.0))
    );
    Ok(())
}

#[test]
fn a_camera_moves_equally_each_frame_by_itself_and_as_a_child() -> Result {
    for is_child in [false, true] {
        let mut game = running();
        let hero = runner(&mut game, square(2.0, RED));
        match is_child {
            true => game
                .context()
                .world
                .spawn((Camera::default(), ChildOf(hero))),
            false => runner(&mut game, Camera::default()),
        };
        game.step()?;
        for frame in 1..=13_u8 {
            step_at_144_hz(&mut game);
            let expected = 10.0 + 5.0 * f32::from(frame);
            assert!((centre(game.context()) - expected).abs() < 0.01);
            assert_eq!(bounds(&mut game, RED), Some([63, 23, 2, 2]));
        }
    }
    Ok(())
}

#[test]
fn the_update_converts_the_cursor_through_the_view_that_the_player_last_saw() -> Result {
    let mut game = running();
    runner(&mut game, Camera::default());
    game.step()?;
    for _ in 0..13 {
        let shown = centre(game.context());
        step_at_144_hz(&mut game);
        assert_eq!(*game.context().state.get::<f32>(), shown);
    }
    Ok(())
}

#[test]
fn a_new_entity_does_not_streak_in() -> Result {
    let mut game = running();
    game.step_by(ms(25))?;
    runner(&mut game, square(2.0, RED));
    game.step_by(ms(1))?;
    assert_eq!(bounds(&mut game, RED), Some([9, 9, 2, 2]));
    Ok(())
}

#[test]
fn a_teleport_leaves_no_smear_and_smooth_motion_resumes() -> Result {
    let mut game = running();
    let hero = runner(&mut game, square(2.0, RED));
    game.step_by(ms(25))?;
    assert_eq!(bounds(&mut game, RED), Some([15, 9, 2, 2]));
    let world = &mut game.context().world;
    world.insert(hero, Transform::at(100.0, 30.0));
    world.get_mut::<Interpolated>(hero).unwrap().teleport();
    game.step_by(Duration::ZERO)?;
    assert_eq!(bounds(&mut game, RED), Some([99, 29, 2, 2]));
    game.step()?;
    assert_eq!(bounds(&mut game, RED), Some([105, 29, 2, 2]));
    Ok(())
}

#[test]
fn a_pause_holds_the_picture_still() -> Result {
    let mut game = running();
    runner(&mut game, square(2.0, RED));
    game.step_by(ms(25))?;
    game.context().time.set_paused(true);
    for _ in 0..3 {
        step_at_144_hz(&mut game);
        assert_eq!(bounds(&mut game, RED), Some([15, 9, 2, 2]));
    }
    Ok(())
}
