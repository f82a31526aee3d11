//! What a rollback does to saves and to quitting.

use crate::*;
use njin_data::DataContext;
use njin_files::UserFiles;

/// Player 1's game guesses that player 2 still holds Right at tick 200. Returns it, and its real files.
fn guess_at_tick_200(
    is_right: bool,
    act: fn(&mut Context) -> Result,
) -> Result<([Headless; 2], UserFiles)> {
    let rules = move |systems: &mut Systems| {
        systems.add(Phase::FixedUpdate, move |ctx| -> Result {
            if ctx.time.tick() == 200 && ctx.input.player(2).is_down(Key::Right) {
                ctx.state.get_mut::<Jumps>().0[3] = 1;
                act(ctx)?;
            } else if ctx.state.get::<Jumps>().0[2] == 1 {
                ctx.save("after quitting")?;
            }
            Ok(())
        });
    };
    let mut games = machines(2, |_, settings| {
        let settings = settings.simulate_lag(millis(150), Duration::ZERO, 0.0);
        race().register(Module::new("acts", rules)).online(settings)
    })?;
    let real = games[0].context().assets.user_files.clone();
    begin_level(&mut games)?;
    games[1].press(Key::Right);
    while games[0].context().time.tick() < 202 {
        if !is_right && games[1].context().time.tick() >= 195 {
            games[1].release(Key::Right);
        }
        games.iter_mut().try_for_each(Headless::step)?;
    }
    assert_eq!(games[0].context().state.get::<Jumps>().0[3], 1);
    Ok((games, real))
}

#[test]
fn a_save_is_written_once_its_frame_is_confirmed_and_never_on_a_wrong_guess() -> Result {
    for is_right in [true, false] {
        let (mut games, real) = guess_at_tick_200(is_right, |ctx| ctx.save("won"))?;
        assert!(games[0].context().has_save("won") && real.list("")?.is_empty());
        play_on(&mut games, 20)?;
        assert_eq!(games[0].context().has_save("won"), is_right);
        assert_eq!(real.list("")?.len(), usize::from(is_right));
    }
    Ok(())
}

#[test]
fn a_waiting_save_is_written_when_the_match_ends() -> Result {
    let ends: [fn(&mut Context); 2] = [Context::quit, |ctx| ctx.state.get_mut::<Net>().leave()];
    for end in ends {
        let ([mut game, _other], real) = guess_at_tick_200(true, |ctx| ctx.save("won"))?;
        end(game.context());
        match game.is_running() {
            true => game.step()?,
            false => game.finish()?,
        }
        assert_eq!(real.list("")?, ["saves/won.json"]);
    }
    Ok(())
}

#[test]
fn a_write_that_fails_later_is_an_event() -> Result {
    let (mut games, real) = guess_at_tick_200(true, |ctx| ctx.save("won"))?;
    real.write("Saves/in the way", "")?;
    play_on(&mut games, 20)?;
    let events = heard(&mut games[0]);
    let is_failure =
        |it: &NetEvent| matches!(it, NetEvent::WriteFailed(why) if why.contains("won"));
    assert!(events.iter().any(is_failure), "{events:?}");
    Ok(())
}

#[test]
fn a_game_quits_only_on_a_right_guess() -> Result {
    for is_right in [true, false] {
        let (mut games, real) = guess_at_tick_200(is_right, |ctx| {
            ctx.state.get_mut::<Jumps>().0[2] = 1;
            ctx.quit();
            Ok(())
        })?;
        assert!(games[0].is_running());
        for _ in 0..60 {
            let mut running = games.iter_mut().filter(|it| it.is_running());
            running.try_for_each(Headless::step)?;
        }
        assert_eq!(games.map(|it| it.is_running()), [!is_right; 2]);
        assert!(real.list("")?.is_empty());
    }
    Ok(())
}
