use crate::*;
use njin_core::Rng;
use std::net::UdpSocket;

#[test]
fn a_desync_ends_the_match_and_its_report_names_the_entity() -> Result {
    // Enough parts to take several answers.
    let crowd = |systems: &mut Systems| {
        systems.on_enter("race", |ctx| {
            (ctx.world).spawn_batch((0..5000).map(|x| Transform::at(x as f32, 0.0)));
        });
    };
    let mut games = machines::<2>(2, |_, it| {
        prompt(0, it).register(Module::new("crowd", crowd))
    })?;
    begin(&mut games)?;
    let world = &mut games[1].context().world;
    let cheat = world
        .query::<(njin_ecs::Entity, &Runner)>()
        .iter()
        .next()
        .unwrap()
        .0;
    world.get_mut::<Transform>(cheat).unwrap().rotation = 1.0;
    let endings = ending(&mut games)?;
    for (game, ending) in games.iter_mut().zip(endings) {
        let Ending::Desync { difference, .. } = ending else {
            panic!("{ending}");
        };
        assert_eq!(difference, format!("Transform of entity {cheat}"));
        let report = game
            .context()
            .assets
            .user_files
            .read("desync.txt")?
            .unwrap();
        let report = String::from_utf8(report)?;
        assert!(
            report.ends_with(&format!("Differences: 1\n{difference}\n")),
            "{report}"
        );
    }
    Ok(())
}

#[test]
fn a_spectator_that_differs_or_leaves_does_not_end_the_match() -> Result {
    let mut games = machines::<4>(2, prompt)?;
    begin(&mut games)?;
    games[2].context().rng.u64();
    games[3].context().state.get_mut::<Net>().leave();
    step_until(&mut games, |it| {
        net(it).local_player().is_some() || net(it).status() == NetStatus::Offline
    })?;
    let ending = net(&mut games[2]).ending().unwrap().to_string();
    assert!(ending.ends_with("in ctx.rng"), "{ending}");
    play_on(&mut games[..2], 200)
}

#[test]
fn a_player_that_quits_ends_the_match_for_all() -> Result {
    let [first, second, mut third, spectator] = {
        let mut games = machines::<4>(3, lagging)?;
        begin(&mut games)?;
        games
    };
    third.request_close();
    third.step()?;
    assert!(!third.is_running());
    let mut others = [first, second, spectator];
    assert_eq!(ending(&mut others)?, vec![Ending::Left(3); 3]);
    // Each has its own keyboard back.
    tap(&mut others[1], Key::Space);
    others[1].step()?;
    assert_eq!(others[1].context().state.get::<Jumps>().0, [1, 0, 0, 0]);
    Ok(())
}

#[test]
fn a_silent_player_interrupts_the_match_and_then_ends_it() -> Result {
    let mut games = machines::<2>(2, |_, it| race().online(it.timeout(millis(4000))))?;
    begin(&mut games)?;
    let is_last = |event| move |game: &mut Headless| heard(game).last() == Some(&event);
    step_until(&mut games[..1], is_last(NetEvent::Interrupted))?;
    play_on(&mut games, 20)?;
    assert!(is_last(NetEvent::Resumed)(&mut games[0]));
    assert_eq!(ending(&mut games[..1])?, [Ending::Silent(2)]);
    Ok(())
}

#[test]
fn both_machines_are_told_how_their_builds_differ() -> Result {
    fn with(setup: fn(&mut Context), settings: Match) -> App {
        // The name of a function pointer's type is the same for all.
        let module = Module::new("more", move |systems| {
            _ = systems.add(Phase::Startup, setup)
        });
        race().register(module).online(settings)
    }
    let usual = |settings| with(|_| (), settings);
    let cases: [(&str, fn(Match) -> App); 7] = [
        ("its version", |it| with(|_| (), it.version("2"))),
        ("its id or title", |it| {
            race_with(Config::new("other")).online(it)
        }),
        ("its tick rate", |it| {
            race_with(Config::new("race").tick_rate(30)).online(it)
        }),
        ("its actions", |it| {
            with(|ctx| _ = ctx.input.add_action("duck"), it)
        }),
        ("its systems", |it| race().online(it)),
        ("its state after Startup", |it| {
            with(|ctx| _ = ctx.world.spawn(()), it)
        }),
        ("its state after Startup", |it| {
            with(|ctx| _ = ctx.rng.u64(), it)
        }),
    ];
    for (what, other) in cases {
        let mut games = machines::<2>(
            2,
            |index, it| if index == 0 { usual(it) } else { other(it) },
        )?;
        assert_eq!(ending(&mut games)?, vec![Ending::Mismatch(what.into()); 2]);
    }
    Ok(())
}

#[test]
fn a_match_that_cannot_be_played_says_why() -> Result {
    let taken = UdpSocket::bind("127.0.0.1:0")?;
    let (own, other) = (taken.local_addr()?, "127.0.0.1:9".parse()?);
    let udp = || Match::udp(own, [other]);
    for (settings, cause) in [
        (udp(), "cannot listen on 127.0.0.1"),
        (udp().players(5), "2 to 4 players"),
        (udp().players(3), "is for 3 machines, but has 2 addresses"),
        (udp().seat(0), "no seat 0"),
        (udp().spectate(), "no room for a spectator"),
        (udp().input_delay(11), "at most 10 ticks"),
        (Match::udp(own, [own]), "given twice"),
        (Match::udp(own, ["[::1]:9".parse()?]), "not both IPv4"),
    ] {
        let ending = ending(&mut [race().online(settings).headless()?])?[0].to_string();
        assert!(ending.contains(cause), "{ending}");
    }
    let mut rivals = machines::<2>(2, |_, it| race().online(it.seat(1)))?;
    for ending in ending(&mut rivals)? {
        assert!(ending.to_string().contains("the same seat"), "{ending}");
    }
    let error = "127.0.0.1:1, localhost".parse::<Match>().unwrap_err();
    assert!(error.to_string().starts_with("\"localhost\" is not an IP"));
    Ok(())
}

#[test]
fn damaged_doubled_and_stray_packets_are_ignored() -> Result {
    let bind = || UdpSocket::bind("127.0.0.1:0");
    // Each game takes one side of this relay for its rival.
    let (relay, stranger) = ([bind()?, bind()?], bind()?);
    let own = [bind()?, bind()?].map(|free| free.local_addr().unwrap());
    let mut games = Vec::new();
    for (own, side) in own.iter().zip(&relay) {
        side.set_nonblocking(true)?;
        let settings = Match::udp(*own, [side.local_addr()?]).timeout(millis(60_000));
        games.push(race().online(settings).headless()?);
    }
    let (mut rng, mut buffer) = (Rng::new(9), [0; 4096]);
    step_until(&mut games, |game| {
        for (from, to) in [(0, 1), (1, 0)] {
            while let Ok(length) = relay[from].recv(&mut buffer) {
                let send = |bytes: &[u8]| _ = relay[to].send_to(bytes, own[to]);
                send(&buffer[..length]);
                send(&buffer[..length]);
                send(&buffer[..rng.range(0..length)]);
                _ = stranger.send_to(&buffer[..length], own[to]);
                buffer[rng.range(0..length)] ^= 1 << rng.range(0..8_u32);
                send(&buffer[..length]);
            }
        }
        net(game).checked_frame() >= 300
    })?;
    let complaint = NetEvent::BadPacket(relay[0].local_addr()?.to_string());
    assert!(heard(&mut games[0]).contains(&complaint));
    stranger.set_nonblocking(true)?;
    assert!(
        stranger.recv(&mut buffer).is_err(),
        "a stranger gets no answer"
    );
    Ok(())
}

#[test]
fn a_type_that_cannot_be_copied_ends_the_match_and_not_the_game() -> Result {
    struct Trophy;
    let mut games = machines::<2>(2, prompt)?;
    begin(&mut games)?;
    games[0].context().state.insert(Trophy);
    let endings = ending(&mut games)?;
    assert!(endings[0].to_string().contains("Trophy` cannot be copied"));
    assert_eq!(endings[1], Ending::Left(1));
    games[0].steps(3)
}
