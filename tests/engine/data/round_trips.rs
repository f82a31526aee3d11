//! A loaded game goes on as the saved one did.

use super::places::*;
use super::*;
use njin::ecs::Spawned;

const KEYS: [Key; 5] = [Key::Left, Key::Right, Key::Space, Key::X, Key::B];
/// In pixels. Rapier's solver starts afresh after a load, which moves a jointed body by less.
const TOLERANCE: f32 = 0.1;

type Held = [bool; KEYS.len()];

fn hold(game: &mut Headless, held: Held) {
    for (key, is_down) in KEYS.into_iter().zip(held) {
        match (is_down, game.context().input.is_down(key)) {
            (true, false) => game.press(key),
            (false, true) => game.release(key),
            _ => {}
        }
    }
}

fn random_input(rng: &mut Rng, mut held: Held, ticks: u32) -> Vec<Held> {
    let each = (0..ticks).map(|_| {
        for (is_down, [on, off]) in held
            .iter_mut()
            .zip([[3, 12], [9, 5], [8, 8], [3, 50], [2, 50]])
        {
            *is_down ^= rng.range(0..100) < if *is_down { off } else { on };
        }
        held
    });
    each.collect()
}

/// What must be the same, and the positions that must be near.
#[derive(Debug)]
struct View {
    exact: (usize, u32, usize, Vec<Vec<[i32; 2]>>),
    frames: Vec<usize>,
    places: Vec<Vec2>,
}

fn view(game: &mut Headless) -> View {
    let ctx = game.context();
    let objects = ctx.world.query::<&LevelObject>().iter().count();
    let frames = ctx.world.query::<&Animator>();
    let frames = frames.iter().map(Animator::frame).collect();
    let purse = ctx.state.get::<Purse>().0;
    View {
        exact: (ctx.world.len(), purse, objects, solids(ctx)),
        frames,
        places: [
            places_of::<Hero>(ctx),
            places_of::<Camera>(ctx),
            places_of::<Lift>(ctx),
            places_of::<Slide>(ctx),
            places_of::<Coin>(ctx),
            places_of::<Stone>(ctx),
        ]
        .concat(),
    }
}

fn play(game: &mut Headless, input: &[Held]) -> Result<Vec<View>> {
    let each = input.iter().map(|&held| {
        hold(game, held);
        game.step().map(|()| view(game))
    });
    each.collect()
}

#[test]
fn a_game_saved_at_any_tick_goes_on_alike_in_the_same_run_and_in_another() -> Result {
    for (seed, place) in (0..).zip(PLACES) {
        let (folder, rng) = (TempDir::new()?, &mut Rng::new(seed));
        let start = || game(ASSETS.as_ref(), folder.path(), place).headless();
        let (mut game, mut held) = (start()?, Held::default());
        for round in 0..10 {
            let ticks = rng.range(1..40);
            for next in random_input(rng, held, ticks) {
                hold(&mut game, next);
                game.step()?;
                held = next;
            }
            game.context().save("a")?;
            // A scene switch discards presses, so the first tick has none.
            let input = [vec![held], random_input(rng, held, 119)].concat();
            let expected = play(&mut game, &input)?;

            let mut fresh = start()?;
            for (run, game) in [("the same run", &mut game), ("another run", &mut fresh)] {
                hold(game, held);
                game.step()?;
                game.context().load("a")?;
                for (tick, loaded) in play(game, &input)?.iter().enumerate() {
                    // A tick is not a whole number of nanoseconds, so a frame may change a tick apart.
                    let mut around = expected.iter().take(tick + 2).skip(tick.saturating_sub(1));
                    let shows_frame = around.any(|view| view.frames == loaded.frames);
                    let expected = &expected[tick];
                    let at = format!("{place:?}, round {round}, {run}, tick {tick}");
                    assert!(shows_frame || tick % 119 == 0, "{at}");
                    assert_eq!(loaded.exact, expected.exact, "{at}");
                    assert_eq!(loaded.places.len(), expected.places.len(), "{at}");
                    let mut pairs = loaded.places.iter().zip(&expected.places);
                    let (loaded, expected) = (&loaded.places, &expected.places);
                    let agree = pairs.all(|(a, b)| a.distance(*b) <= TOLERANCE);
                    assert!(agree, "{at}: {loaded:?} is not {expected:?}");
                }
            }
            if round % 2 == 1 {
                game = fresh;
            }
            // The next round starts from the save, so that the hero stays among the things.
            hold(&mut game, held);
            game.step()?;
            reload(&mut game, "a")?;
        }
    }
    Ok(())
}

#[test]
fn saves_of_the_first_format_are_matched_to_what_their_scenes_spawn() -> Result {
    let fixtures = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/fixtures/released/62c5fd3/saves"
    );
    // The release could not save the vault, whose tileset has a colour key.
    for place in PLACES.into_iter().filter(|&place| place != Some("vault")) {
        let (folder, name) = (TempDir::new()?, place.unwrap_or("field"));
        let start = || game(ASSETS.as_ref(), folder.path(), place).headless();
        let mut played = start()?;
        play_a_little(&mut played)?;
        let expected = view(&mut played);
        let coins = places_of::<Coin>(played.context());

        let mut game = start()?;
        let bytes = std::fs::read(format!("{fixtures}/{name}.json"))?;
        let files = &game.context().assets.user_files;
        files.write("saves/old.json", bytes)?;
        game.context().time.set_paused(true);
        for _ in 0..3 {
            reload(&mut game, "old")?;
            let (count, purse, objects, ..) = view(&mut game).exact;
            let exact = &expected.exact;
            assert_eq!(
                (count, purse, objects),
                (exact.0, exact.1, exact.2),
                "{name}"
            );
            let ctx = game.context();
            assert_eq!(places_of::<Hero>(ctx), [vec2(98.72222, 67.47222)], "{name}");
            assert_eq!(places_of::<Coin>(ctx), coins, "{name}");
            assert_eq!(solids(ctx).len(), exact.3.len(), "{name}");
            ctx.save("old")?;
        }
    }
    Ok(())
}

#[test]
fn a_lift_from_a_save_of_the_first_format_keeps_its_whole_run() -> Result {
    let folder = TempDir::new()?;
    let mut game = game(ASSETS.as_ref(), folder.path(), Some("hall")).headless()?;
    let save = include_bytes!("../../fixtures/released/62c5fd3/saves/hall.json");
    (game.context().assets.user_files).write("saves/a.json", save)?;
    reload(&mut game, "a")?;
    let (mut top, mut bottom) = (f32::MAX, f32::MIN);
    for _ in 0..160 {
        game.step()?;
        let y = places_of::<Lift>(game.context())[0].y;
        (top, bottom) = (top.min(y), bottom.max(y));
    }
    assert_eq!((top.round(), bottom.round()), (50.0, 93.0));
    Ok(())
}

#[test]
fn a_slider_keeps_its_limits_through_loads() -> Result {
    let folder = TempDir::new()?;
    let mut game = game(ASSETS.as_ref(), folder.path(), Some("hall")).headless()?;
    for _ in 0..3 {
        game.steps(120)?;
        assert_eq!(places_of::<Slide>(game.context())[0].x.round(), 50.0);
        game.context().save("a")?;
        reload(&mut game, "a")?;
    }
    Ok(())
}

#[test]
fn a_saved_door_stays_a_solid_level_object_and_goes_with_its_level() -> Result {
    for place in [Some("hall"), Some("vault"), None] {
        let folder = TempDir::new()?;
        let mut game = game(ASSETS.as_ref(), folder.path(), place).headless()?;
        let find = |game: &mut Headless| LevelObject::find(&mut game.context().world, "5");
        let door = find(&mut game).unwrap();
        let sprite = get::<Sprite>(&mut game, door);
        game.context().save("a")?;
        game.context().world.despawn(door);
        reload(&mut game, "a")?;

        let door = find(&mut game).unwrap();
        assert_eq!(get::<Sprite>(&mut game, door), sprite);
        let world = &mut game.context().world;
        assert!(world.has::<Door>(door) && world.has::<njin::ecs::SolidGrid>(door));
        let root = world
            .query_filtered::<Entity, With<SpawnedLevel>>()
            .single()?;
        world.despawn(root);
        assert!(!world.contains(door));
    }
    Ok(())
}

#[test]
fn loading_spawns_in_the_order_of_the_saved_game() -> Result {
    let folder = TempDir::new()?;
    let mut game = game(ASSETS.as_ref(), folder.path(), Some("hall")).headless()?;
    let by_age = |game: &mut Headless| {
        let all = game
            .context()
            .world
            .query::<(&Spawned, Has<Coin>, Has<Hero>, Has<Stone>)>();
        let mut all: Vec<_> = all
            .iter()
            .map(|(age, a, b, c)| (age.order(), [a, b, c]))
            .collect();
        all.sort();
        all.into_iter().map(|(_, kind)| kind).collect::<Vec<_>>()
    };
    play_a_little(&mut game)?;
    let before = by_age(&mut game);
    game.context().save("a")?;
    reload(&mut game, "a")?;
    assert_eq!(by_age(&mut game), before);
    Ok(())
}
