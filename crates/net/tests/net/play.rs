use crate::*;
use njin_core::{Rng, Vec2, vec2};
use njin_input::Rumble;

fn jumps(game: &mut Headless) -> [u32; 4] {
    game.context().state.get::<Jumps>().0
}

fn runners(game: &mut Headless) -> Vec<Vec2> {
    let query = game.context().world.query::<(&Transform, &Runner)>();
    query.iter().map(|(at, _)| at.position).collect()
}

#[test]
fn four_players_and_two_spectators_see_one_game_over_a_bad_link() -> Result {
    let (mut games, mut rng) = (machines::<6>(4, lagging)?, Rng::new(3));
    begin(&mut games)?;
    let seats = games.each_mut().map(|game| net(game).local_player());
    assert_eq!(seats, [Some(1), Some(2), Some(3), Some(4), None, None]);
    let mut expected = [0; 4];
    for _ in 0..12 {
        for (index, game) in games.iter_mut().enumerate() {
            game.move_stick(1, Stick::Left, rng.direction());
            if rng.chance(0.6) {
                tap(game, Key::Space);
                expected
                    .iter_mut()
                    .skip(index)
                    .take(1)
                    .for_each(|it| *it += 1);
            }
        }
        play_on(&mut games, 1)?;
    }
    (games.iter_mut()).for_each(|game| game.move_stick(1, Stick::Left, Vec2::ZERO));
    play_on(&mut games, 60)?;
    let places = runners(&mut games[0]);
    assert!(places.len() == 4 && places.iter().all(|at| at.x != 0.0));
    for game in &mut games {
        assert_eq!((jumps(game), runners(game)), (expected, places.clone()));
    }
    assert!(games.iter_mut().any(|game| net(game).repeated_frames() > 0));
    Ok(())
}

#[test]
fn each_machine_keeps_its_own_bindings_frame_rate_and_window() -> Result {
    let mut games = machines::<2>(2, lagging)?;
    games[1].context().input.set_bindings(1, "jump", [Key::J]);
    begin(&mut games)?;
    games[1].set_focused(false);
    games[1].resize(300, 900);
    games[1].move_cursor(vec2(5.0, 5.0));
    for frame in 0..480 {
        if frame % 48 == 0 {
            // J means nothing on the first machine, and Space nothing on the second.
            tap(&mut games[0], if frame < 96 { Key::Space } else { Key::J });
            tap(&mut games[1], if frame < 96 { Key::Space } else { Key::J });
        }
        games[0].step_by(Duration::from_secs(1) / 144)?;
        if frame % 6 == 0 {
            games[1].step_by(Duration::from_secs(1) / 24)?;
        }
    }
    play_on(&mut games, 30)?;
    assert_eq!(games.each_mut().map(jumps), [[2, 8, 0, 0]; 2]);
    let [first, second] = games.each_mut().map(|it| it.context().window.size());
    assert_eq!(first, second);
    let ctx = games[1].context();
    assert!(ctx.window.is_focused() && ctx.input.cursor().is_none());
    assert_eq!(ctx.input.local().cursor_in_window(), Some(vec2(5.0, 5.0)));
    Ok(())
}

#[test]
fn a_match_starts_afresh_from_a_running_game_and_can_be_played_again() -> Result {
    let mut games = [race().with_net().headless()?, race().with_net().headless()?];
    let mut starts = Vec::new();
    for _ in 0..2 {
        tap(&mut games[0], Key::Space);
        games[0].steps(40)?;
        assert_eq!(jumps(&mut games[0])[0], 1);
        for (game, settings) in games.iter_mut().zip(Match::loopback::<2>()?) {
            game.context().state.get_mut::<Net>().join(settings);
            game.step()?;
        }
        begin(&mut games)?;
        assert_eq!(jumps(&mut games[0]), [0; 4]);
        starts.push(runners(&mut games[0]));

        let leaver = net(&mut games[0]).local_player().unwrap();
        games[0].context().state.get_mut::<Net>().leave();
        games[0].step()?;
        assert_eq!(ending(&mut games[1..])?, [Ending::Left(leaver)]);
    }
    assert_ne!(starts[0], starts[1], "each match has its own seed");
    Ok(())
}

#[test]
fn only_a_machines_own_player_rumbles_there() -> Result {
    let mut games = machines::<2>(2, prompt)?;
    begin(&mut games)?;
    games.iter_mut().for_each(|game| game.connect_pad(1));
    play_on(&mut games, 1)?;
    let rumble = Rumble::new(0.5, 0.1);
    (games.iter_mut()).for_each(|game| game.context().input.rumble(2, rumble));
    assert_eq!(
        games.each_mut().map(Headless::take_rumbles),
        [vec![], vec![(1, rumble)]]
    );
    Ok(())
}

#[test]
fn the_test_helper_passes_a_sound_game_and_names_a_fault() -> Result {
    let keys = [Key::Space, Key::Left, Key::Up];
    let [mut first, _] = njin_net::play_online(|| Ok(race()), &keys, 200)?;
    assert!(jumps(&mut first)[1] > 0);

    let hidden_state = |systems: &mut Systems| {
        let mut runs = 0.0;
        systems.add(Phase::Update, move |ctx| {
            runs += 1.0;
            for mut at in ctx.world.query::<&mut Transform>() {
                at.rotation = runs;
            }
        });
    };
    let faulty = || Ok(race().register(Module::new("faulty", hidden_state)));
    let error = njin_net::play_online(faulty, &keys, 2000).err().unwrap();
    assert!(error.to_string().contains("Transform of entity"), "{error}");
    Ok(())
}

#[test]
fn a_machine_can_ask_for_a_rematch_while_the_other_still_plays() -> Result {
    let settings = Match::loopback::<2>()?;
    let mut games = settings
        .clone()
        .map(|it| race().online(it).headless().unwrap());
    begin(&mut games)?;
    for (index, settings) in settings.into_iter().enumerate() {
        games[index].context().state.get_mut::<Net>().join(settings);
        for _ in 0..5 {
            games.iter_mut().try_for_each(Headless::step)?;
        }
    }
    play_on(&mut games, 30)?;
    assert!(games.iter_mut().all(|game| net(game).ending().is_none()));
    Ok(())
}

#[test]
fn what_was_held_or_played_while_waiting_does_not_last_into_the_match() -> Result {
    let mut games = machines::<2>(2, prompt)?;
    games[0].press(Key::Space);
    games[0].step()?;
    let ctx = games[0].context();
    ctx.input.claim(Key::Space);
    ctx.input.set_action("move_left", 1.0);
    let hum = ctx
        .assets
        .add_sound(njin_audio::SoundData::mono(8000, [0.1; 80])?);
    ctx.audio.play_with(hum, njin_audio::Play::new().looping());
    begin(&mut games)?;
    play_on(&mut games, 10)?;
    assert_eq!(jumps(&mut games[0]), [0; 4]);
    assert!(runners(&mut games[0]).iter().all(|at| at.x == 0.0));
    assert_eq!(games[0].context().audio.voice_count(), 0);
    Ok(())
}
