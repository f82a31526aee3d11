//! Whole matches, played with no window.

use super::{
    GAME_OVER, PAUSE, PLAY, TITLE,
    autoplay::{ball, play_into_a_rally, play_until, tap},
    ball::{Ball, Countdown, SERVE_SPEED},
    court::{self, Side},
    look,
    paddle::{self, Player},
    pong,
    score::{POINTS_TO_WIN, Score},
};
use njin::input::InputEvent;
use njin::prelude::*;

/// A match whose first ball has just been served.
fn served() -> Result<Headless> {
    let mut game = pong().headless()?;
    tap(&mut game, Key::Space)?;
    step_until(&mut game, |ctx| ctx.world.query::<&Countdown>().is_empty())?;
    Ok(game)
}

fn step_until(game: &mut Headless, done: impl Fn(&mut Context) -> bool) -> Result {
    for _ in 0..20_000 {
        if done(game.context()) {
            return Ok(());
        }
        game.step()?;
    }
    Err("it never happened".into())
}

/// Sends the ball level at the player's paddle, which it reaches within ten ticks.
fn throw_at_player(game: &mut Headless, y: f32, speed: f32) {
    let world = &mut game.context().world;
    for (mut transform, mut ball) in world.query::<(&mut Transform, &mut Ball)>() {
        transform.position = vec2(60.0 - paddle::DISTANCE, y);
        ball.velocity = vec2(-speed, 0.0);
    }
}

fn player_y(game: &mut Headless) -> f32 {
    let world = &mut game.context().world;
    let players = world.query_filtered::<&Transform, With<Player>>();
    players.single().unwrap().position.y
}

fn scene(game: &mut Headless) -> &str {
    game.context().scenes.current().unwrap()
}

fn is_over(ctx: &mut Context) -> bool {
    ctx.scenes.current() == Some(GAME_OVER)
}

#[test]
fn a_match_leads_from_the_title_to_game_over_and_back() -> Result {
    assert!(pong().check().is_empty());
    let mut game = pong().headless()?;
    assert_eq!(scene(&mut game), TITLE);
    tap(&mut game, Key::Space)?;
    assert_eq!(scene(&mut game), PLAY);

    game.press(Key::W);
    step_until(&mut game, is_over)?;
    let score = game.context().state.get::<Score>();
    assert_eq!(score.of(Side::Right), POINTS_TO_WIN);

    tap(&mut game, Key::Escape)?;
    assert_eq!(scene(&mut game), TITLE);
    tap(&mut game, Key::Enter)?;
    assert_eq!(game.context().state.get::<Score>().of(Side::Right), 0);
    assert_eq!(game.context().world.query::<&Ball>().iter().count(), 1);
    Ok(())
}

#[test]
fn the_opponent_returns_balls_but_can_be_beaten() -> Result {
    let mut game = served()?;
    play_until(&mut game, is_over)?;
    let score = game.context().state.get::<Score>();
    assert_eq!(score.winner(), Some(Side::Left));
    assert!(score.longest_rally >= 4);
    Ok(())
}

#[test]
fn a_pause_freezes_the_ball() -> Result {
    let mut game = served()?;
    tap(&mut game, Key::Escape)?;
    assert_eq!(scene(&mut game), PAUSE);
    let frozen = ball(game.context()).unwrap();
    game.steps(30)?;
    assert_eq!(ball(game.context()).unwrap(), frozen);
    tap(&mut game, Key::Escape)?;
    assert_ne!(ball(game.context()).unwrap(), frozen);
    Ok(())
}

#[test]
fn losing_focus_pauses_until_the_player_goes_on() -> Result {
    let mut game = served()?;
    for focused in [false, true] {
        game.set_focused(focused);
        game.steps(2)?;
        assert_eq!(scene(&mut game), PAUSE);
    }
    tap(&mut game, Key::Space)?;
    assert_eq!(scene(&mut game), PLAY);
    Ok(())
}

#[test]
fn a_hit_is_heard() -> Result {
    let mut game = served()?;
    step_until(&mut game, |ctx| ctx.audio.voice_count() == 0)?;
    let peak = |game: &mut Headless| {
        let samples = game.context().audio.take_samples();
        samples.iter().map(|[left, _]| left.abs()).reduce(f32::max)
    };
    game.context().audio.start_capture();
    throw_at_player(&mut game, 0.0, SERVE_SPEED);
    game.steps(3)?;
    assert_eq!(peak(&mut game), Some(0.0));
    game.steps(10)?;
    assert!(peak(&mut game) > Some(0.1));
    Ok(())
}

#[test]
fn a_return_is_faster_and_angled_by_where_it_hits() -> Result {
    let mut game = served()?;
    let [high, middle, low] = [-40.0, 0.0, 40.0].map(|y| {
        throw_at_player(&mut game, y, SERVE_SPEED);
        game.steps(10).unwrap();
        ball(game.context()).unwrap().1
    });
    assert!(middle.x > SERVE_SPEED && middle.y == 0.0);
    assert!(high.y < -200.0 && low.y > 200.0);
    Ok(())
}

#[test]
fn a_fast_ball_cannot_pass_through_a_paddle() -> Result {
    let mut game = served()?;
    throw_at_player(&mut game, 0.0, 6000.0);
    game.step()?;
    assert!(ball(game.context()).unwrap().1.x > 0.0);
    Ok(())
}

#[test]
fn the_keys_and_the_mouse_steer_within_the_court() -> Result {
    let mut game = served()?;
    for (key, end) in [
        (Key::W, -1.0),
        (Key::S, 1.0),
        (Key::Up, -1.0),
        (Key::Down, 1.0),
    ] {
        game.press(key);
        game.steps(50)?;
        game.release(key);
        assert!((player_y(&mut game) - end * paddle::TRAVEL).abs() < 0.01);
    }
    game.move_cursor(vec2(100.0, 210.0));
    game.move_cursor(vec2(100.0, 200.0));
    game.steps(20)?;
    assert!((player_y(&mut game) + 100.0).abs() < 10.0);
    Ok(())
}

#[test]
fn the_court_fits_any_window() -> Result {
    let mut game = served()?;
    for (width, height) in [(320, 900), (2000, 300), (1920, 1200)] {
        game.resize(width, height);
        game.step()?;
        let ctx = game.context();
        let window = uvec2(width, height).as_vec2();
        assert_eq!(ctx.window.screen().picture().size(), window);
        let corner = ctx.draw.world_to_screen(court::HALF);
        let filled = (corner / ctx.window.size()).max_element();
        assert!((0.9..1.0).contains(&filled), "{width}x{height}: {filled}");
    }
    Ok(())
}

#[test]
fn the_screenshot_shows_the_court_and_the_ball() -> Result {
    let mut game = pong().headless()?;
    play_into_a_rally(&mut game)?;
    let picture = game.screenshot()?;
    let ctx = game.context();
    let (position, velocity) = ball(ctx).unwrap();
    let drawn_at = position - velocity * ctx.time.fixed_delta();
    let pixel = ctx.draw.world_to_screen(drawn_at).as_uvec2();
    assert!(picture.pixel(pixel.x, pixel.y).iter().all(|c| *c > 240));
    assert_eq!(picture.pixel(0, 0), look::NIGHT.to_rgba8());
    Ok(())
}

#[test]
fn every_frame_rate_gives_the_same_game() -> Result {
    let play = |fps| {
        let (app, mut rng) = (
            super::pong_with(super::config().start_scene(super::PLAY)),
            Rng::new(5),
        );
        njin::testing::tick_checksums(app, fps, 3000, |game| {
            if game.context().time.frame() == 0 {
                for tick in (1..3000).step_by(7) {
                    let key = *rng.pick(&[Key::Up, Key::Down]).ok_or("no keys")?;
                    game.send_on_tick(tick, InputEvent::down(key));
                    game.send_on_tick(tick + rng.range(1..40_u64), InputEvent::up(key));
                }
            }
            Ok(())
        })
    };
    let usual = play(60)?;
    for fps in [30, 144] {
        let difference = play(fps)?.iter().zip(&usual).position(|(a, b)| a != b);
        assert_eq!(difference, None, "at {fps} fps");
    }
    Ok(())
}

#[test]
fn any_stretch_of_a_match_can_be_undone_and_played_again() -> Result {
    let mut game = super::pong().headless()?;
    game.set_sync_test(7);
    super::autoplay::play_into_a_rally(&mut game)
}

#[test]
fn two_machines_play_the_same_match() -> Result {
    let keys = [Key::Up, Key::Down, Key::Space];
    for mut game in njin::testing::play_online(|| Ok(pong()), &keys, 500)? {
        assert_eq!(game.context().world.query::<&Player>().iter().count(), 2);
    }
    Ok(())
}
