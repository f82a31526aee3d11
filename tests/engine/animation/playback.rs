//! Grid sheets, clips made in code, and the animator.

use super::Stage;
use crate::support::{config, logged, ms, start};
use njin::{
    animation::{
        Animator, Clip, ClipDirection, ClipFinished, FrameEntered, SheetAssets, SheetGrid,
        SpriteSheet,
    },
    prelude::*,
};

fn grid(ctx: &mut Context, width: u32, height: u32, grid: SheetGrid) -> Result<SpriteSheet> {
    let texture = ctx
        .assets
        .add_texture(Image::filled(width, height, Color::WHITE))?;
    ctx.assets.grid_sheet(texture, grid)
}

/// Eight frames of 0.1 s.
fn hero(ctx: &mut Context) -> Result<SpriteSheet> {
    grid(ctx, 8, 1, SheetGrid::new(1, 1))?
        .with_clip("walk", Clip::new(0..4))?
        .with_clip(
            "hit",
            Clip::new([6, 4, 5]).durations([0.01, 0.02, 0.1]).repeat(1),
        )?
        .with_clip("sway", Clip::new(5..8).direction(ClipDirection::PingPong))
}

fn playing(clip: &str) -> Result<(Stage, Entity)> {
    let mut stage = Stage::new();
    let sheet = hero(stage.game.context())?;
    let entity = stage.spawn(Animator::playing(&sheet, clip)?);
    Ok((stage, entity))
}

#[test]
fn a_grid_is_cut_row_by_row_after_its_margin_and_spacing() -> Result {
    let mut stage = Stage::new();
    // The second row ends on the edge, and a third column is one pixel short.
    let sheet = grid(
        stage.game.context(),
        16,
        9,
        SheetGrid::new(4, 3).margin(1).spacing(2),
    )?;
    assert_eq!(sheet.frame_count(), 4);
    let entity = stage.spawn(Animator::new(&sheet));
    for (x, y) in [(7.0, 1.0), (1.0, 6.0), (7.0, 6.0), (1.0, 1.0)] {
        stage.run(100);
        assert_eq!(
            stage.with(entity, |_, sprite| sprite.source),
            Some(Rect::new(x, y, 4.0, 3.0))
        );
    }
    Ok(())
}

#[test]
fn impossible_grids_and_clips_are_errors() -> Result {
    let mut stage = Stage::new();
    let ctx = stage.game.context();
    for (cells, cause) in [
        (SheetGrid::new(0, 1), "no frame of 0x1"),
        (SheetGrid::new(1, 1).margin(u32::MAX), "holds no frame"),
        (SheetGrid::new(1, 1), "65536 frames"),
    ] {
        let error = grid(ctx, 256, 256, cells).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    for (clip, cause) in [
        (Clip::new([]), "no frames"),
        (Clip::new(0..9), "frame 8, but the sheet's last is 7"),
        (
            Clip::new(0..4_000_000_000),
            "frames than the limit of 65535",
        ),
        (
            Clip::new(0..1).durations(std::iter::repeat(0.1)),
            "durations than the limit",
        ),
        (Clip::new(0..2).fps(0.0), "fps is 0"),
        (Clip::new(0..2).durations([0.1]), "2 frames but 1 durations"),
        (Clip::new(0..1).durations([f32::NAN]), "at least 0.001"),
    ] {
        let error = hero(ctx)?.with_clip("x", clip).unwrap_err().to_string();
        assert!(
            error.starts_with("clip \"x\"") && error.contains(cause),
            "{error}"
        );
    }
    Ok(())
}

#[test]
fn an_unknown_clip_is_named_with_the_known_ones_and_changes_nothing() -> Result {
    let (mut stage, entity) = playing("walk")?;
    stage.run(150);
    let error = stage
        .with(entity, |animator, _| animator.play("wlak"))
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"the sheet has no clip "wlak"; it has "walk", "hit", "sway""#
    );
    assert_eq!(stage.run(50), "2");
    Ok(())
}

#[test]
fn playing_the_current_clip_does_not_restart_it() -> Result {
    let (mut stage, entity) = playing("walk")?;
    let mut play = |clip, time| {
        stage
            .with(entity, |animator, _| animator.play(clip))
            .map(|()| stage.run(time))
    };
    assert_eq!([play("walk", 150)?, play("walk", 50)?], ["0 1", "2"]);
    assert_eq!(
        [play("hit", 500)?, play("hit", 500)?],
        ["6 4 5 end:hit", ""]
    );
    assert_eq!(
        stage.with(entity, |animator, _| (
            animator.is_finished(),
            animator.frame()
        )),
        (true, 5)
    );
    stage.with(entity, |animator, _| animator.restart());
    assert_eq!([129, 1].map(|time| stage.run(time)), ["6 4 5", "end:hit"]);
    Ok(())
}

#[test]
fn play_once_ends_a_looping_clip_after_one_round() -> Result {
    let (mut stage, entity) = playing("walk")?;
    for (clip, expected) in [("walk", "0 1 2 3 end:walk"), ("sway", "5 6 7 6 5 end:sway")] {
        stage.with(entity, |animator, _| animator.play_once(clip))?;
        assert_eq!(stage.run(1000), expected);
    }
    Ok(())
}

#[test]
fn no_event_is_missed_in_a_long_frame() -> Result {
    let (mut stage, _) = playing("hit")?;
    stage.game.step_by(ms(250))?;
    assert_eq!(stage.log.take(), "6 4 5 end:hit");
    Ok(())
}

#[test]
fn speed_scales_playback_and_pause_holds_it() -> Result {
    let (mut stage, entity) = playing("walk")?;
    let mut run_at = |speed, paused, time| {
        stage.with(entity, |animator, _| {
            animator.set_speed(speed);
            animator.set_paused(paused);
        });
        stage.run(time)
    };
    assert_eq!(run_at(2.0, false, 125), "0 1 2");
    assert_eq!(run_at(2.0, true, 500), "");
    assert_eq!(run_at(f32::NAN, false, 500), "");
    assert_eq!(run_at(-1.0, false, 500), "");
    assert_eq!([run_at(0.5, false, 99), run_at(0.5, false, 1)], ["", "3"]);
    // A minute of the clip is the most that one frame plays.
    assert_eq!(run_at(f32::INFINITY, false, 1).split(' ').count(), 600);
    Ok(())
}

#[test]
fn the_games_pause_stops_all_but_real_time_animators() -> Result {
    let (mut stage, entity) = playing("walk")?;
    assert_eq!(stage.run(10), "0");
    let sheet = stage.with(entity, |animator, _| animator.sheet().clone());
    stage.spawn(Animator::playing(&sheet, "sway")?.real_time());
    stage.game.context().time.set_paused(true);
    assert_eq!(stage.run(250), "5 6 7");
    stage.game.step_by(Duration::from_secs(3600))?;
    assert_eq!(
        stage.log.take(),
        "6 5 6",
        "a suspend counts as a quarter of a second"
    );
    Ok(())
}

#[test]
fn frames_change_on_the_exact_tick_for_minutes() -> Result {
    let mut game = start(config(), |_| ());
    let sheet = hero(game.context())?.with_clip("run", Clip::new(0..7).fps(12.0))?;
    let entity = game
        .context()
        .world
        .spawn(Animator::playing(&sheet, "run")?);
    for tick in 1..=7200 {
        game.step()?;
        let frame = game
            .context()
            .world
            .query::<&Animator>()
            .get(entity)?
            .frame();
        assert_eq!(frame, tick / 5 % 7, "tick {tick}");
    }
    Ok(())
}

#[test]
fn a_clip_started_by_a_listener_is_drawn_in_the_same_frame() -> Result {
    let (mut game, log) = logged(config(), |systems, log| {
        let log = log.clone();
        systems.on_event(move |_: &mut Context, event: &FrameEntered| {
            log.push(format_args!("{}:{}", event.clip(), event.position));
        });
        systems.on_event(|ctx: &mut Context, event: &ClipFinished| -> Result {
            ctx.world
                .query::<&mut Animator>()
                .get_mut(event.entity)?
                .play("sway")
        });
    });
    let sheet = hero(game.context())?.with_clip("sway", Clip::new([7]))?;
    let entity = game
        .context()
        .world
        .spawn(Animator::playing(&sheet, "hit")?);
    game.step_by(ms(130))?;
    let source = game.context().world.query::<&Sprite>().get(entity)?.source;
    assert_eq!(source, Some(Rect::new(7.0, 0.0, 1.0, 1.0)));
    game.step()?;
    assert_eq!(log.take(), "hit:0 hit:1 hit:2 sway:0");
    Ok(())
}

#[test]
fn steady_playback_and_switching_clips_allocate_nothing() -> Result {
    let mut game = start(config(), |systems| {
        systems.add(Phase::Update, |ctx: &mut Context| -> Result {
            for mut animator in ctx.world.query::<&mut Animator>() {
                animator.play(if ctx.time.frame() % 30 < 15 {
                    "walk"
                } else {
                    "hit"
                })?;
            }
            Ok(())
        });
    });
    let sheet = hero(game.context())?;
    for _ in 0..50 {
        game.context().world.spawn(Animator::new(&sheet));
    }
    game.steps(90)?;
    assert_eq!(
        allocation_counter::measure(|| game.steps(90).unwrap()).count_total,
        0
    );
    Ok(())
}
