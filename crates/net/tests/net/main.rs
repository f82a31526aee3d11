//! Whole matches between headless games, over loopback.

mod effects;
mod faults;
mod held;
mod play;

use njin_app::{App, Config, Context, Headless, Module, SnapshotSystems, Systems};
use njin_core::{Result, Transform};
use njin_ecs::{Component, bevy_ecs};
use njin_input::{Key, Stick};
use njin_net::{Ending, Match, Net, NetApp, NetEvent, NetStatus};
use njin_schedule::Phase;
use std::time::{Duration, Instant};

#[derive(Component, Clone)]
struct Runner(usize);

/// How often each player has jumped. `Update` counts them, as a menu would.
#[derive(Clone, Default)]
struct Jumps([u32; 4]);

#[derive(Default)]
struct Heard(Vec<NetEvent>);

fn rules(systems: &mut Systems) {
    systems.snapshot_component::<Runner>();
    systems.snapshot_state::<Jumps>();
    systems.snapshot_keep::<Heard>();
    systems.add(Phase::Startup, |ctx| {
        ctx.input.add_axis2("move").arrows().stick(Stick::Left);
        ctx.input.add_action("jump").bind(Key::Space);
        ctx.state.insert(Heard::default());
        ctx.state.insert(Jumps::default());
    });
    systems.on_enter("race", |ctx| {
        for player in ctx.input.pads().collect::<Vec<_>>() {
            let at = Transform::at(0.0, ctx.rng.range(0.0..100.0));
            ctx.world.spawn((at, Runner(player)));
        }
    });
    systems.add(Phase::FixedUpdate, |ctx| {
        for (mut at, runner) in ctx.world.query::<(&mut Transform, &Runner)>() {
            at.position += ctx.input.player(runner.0).axis2("move");
        }
    });
    systems.add(Phase::Update, |ctx| {
        for (player, jumps) in (1..).zip(&mut ctx.state.get_mut::<Jumps>().0) {
            if ctx.input.player(player).just_pressed("jump") {
                *jumps += 1;
                ctx.rng.u64();
            }
        }
    });
    systems.on_event(|ctx: &mut Context, event: &NetEvent| {
        ctx.state.get_mut::<Heard>().0.push(event.clone());
    });
}

fn race_with(config: Config) -> App {
    App::new(config.start_scene("race"))
        .register_all(njin_builtin::modules())
        .register(Module::new("njin.data", njin_data::setup))
        .register(Module::new("race", rules))
}

fn race() -> App {
    race_with(Config::new("race"))
}

const fn millis(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// Machines in the order of their seats, and then the spectators.
fn machines<const N: usize>(
    players: usize,
    start: impl Fn(usize, Match) -> App,
) -> Result<[Headless; N]> {
    let mut games = Vec::new();
    for (index, settings) in Match::loopback::<N>()?.into_iter().enumerate() {
        let settings = settings.players(players).spectators(N - players);
        let settings = match index < players {
            true => settings.seat(index + 1),
            false => settings.spectate(),
        };
        games.push(start(index, settings.timeout(millis(60_000))).headless()?);
    }
    Ok(games.try_into().ok().expect("there are N"))
}

fn net(game: &mut Headless) -> &Net {
    game.context().state.get()
}

fn heard(game: &mut Headless) -> Vec<NetEvent> {
    game.context().state.get::<Heard>().0.clone()
}

fn step_until(games: &mut [Headless], mut holds: impl FnMut(&mut Headless) -> bool) -> Result {
    let start = Instant::now();
    while !games.iter_mut().all(&mut holds) {
        if start.elapsed() > Duration::from_secs(60) {
            let events: Vec<_> = games.iter_mut().map(heard).collect();
            return Err(format!("it never happened: {events:?}").into());
        }
        games.iter_mut().try_for_each(Headless::step)?;
    }
    Ok(())
}

fn begin(games: &mut [Headless]) -> Result {
    step_until(games, |game| net(game).checked_frame() > 0)
}

/// ggrs levels the machines by the wall clock, which tests outrun. One that is behind never guesses.
fn begin_level(games: &mut [Headless; 2]) -> Result {
    begin(games)?;
    loop {
        let [first, second] = games.each_mut().map(|it| it.context().time.frame());
        if first == second {
            return Ok(());
        }
        games[usize::from(second < first)].step()?;
    }
}

/// Plays until all machines agree on so many more frames.
fn play_on(games: &mut [Headless], frames: u64) -> Result {
    let last = games[0].context().time.frame() + frames;
    step_until(games, |game| net(game).checked_frame() >= last)
}

fn ending(games: &mut [Headless]) -> Result<Vec<Ending>> {
    step_until(games, |game| net(game).ending().is_some())?;
    let endings = games.iter_mut().map(|game| {
        assert_eq!(net(game).status(), NetStatus::Offline);
        let ending = net(game).ending().cloned().expect("it has ended");
        assert_eq!(heard(game).last(), Some(&NetEvent::Ended(ending.clone())));
        ending
    });
    Ok(endings.collect())
}

fn tap(game: &mut Headless, key: Key) {
    game.press(key);
    game.release(key);
}

fn lagging(_: usize, settings: Match) -> App {
    race().online(settings.simulate_lag(millis(150), millis(30), 0.1))
}

fn prompt(_: usize, settings: Match) -> App {
    race().online(settings)
}
