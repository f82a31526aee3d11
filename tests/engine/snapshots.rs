//! Snapshots, checksums, and ticks that do not depend on frames.

use njin::physics::{Joint, JointKind};
use njin::prelude::*;
use njin::{app::TickEnded, input::InputEvent, testing::tick_checksums};
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Serialize, Deserialize)]
struct Health(u32);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Score(u64);

#[derive(Clone)]
struct Bonus(u64);

#[derive(Component, Clone)]
struct Hero;

fn enter(ctx: &mut Context) {
    ctx.state.insert_scoped(Score::default());
    let tile = Tileset::new(&ctx.assets, Texture::WHITE, uvec2(1, 1));
    let mut map = Tilemap::new(tile, vec2(16.0, 16.0)).solid(true);
    map.fill(ivec2(-20, 8), ivec2(20, 8), Tile::new(0));
    ctx.world.spawn(map);
    let body = Collider::rect(vec2(8.0, 12.0));
    let hero = ctx
        .world
        .spawn((Hero, Platformer::default(), body, Transform::at(0.0, 100.0)));
    ctx.world
        .spawn((Camera::default().pixel_snap(true), Follow::new(hero)));
}

/// Rules in which the order of every query matters, since each entity draws on `rng` in turn.
fn churn(ctx: &mut Context) {
    let all = ctx.world.query_filtered::<Entity, With<Health>>();
    let all: Vec<_> = all.iter().collect();
    let [one, other] = [(); 2].map(|()| ctx.rng.pick(&all).copied().unwrap_or(Entity::PLACEHOLDER));
    let place = vec2(ctx.rng.range(-60.0..60.0), ctx.rng.range(0.0..80.0));
    let tweens = ctx.state.get_mut::<Tweens>().on_ticks();
    match ctx.rng.range(0..12) {
        0..3 => {
            let ball = (Body::dynamic(), Collider::circle(6.0));
            ctx.world.spawn((Health(9), Transform::from(place), ball));
        }
        3 => _ = ctx.world.spawn((Health(5), Transform::from(place))),
        4 => _ = ctx.world.despawn(one),
        5 => _ = ctx.world.remove::<Collider>(one),
        6 if !ctx.world.has::<Body>(one) => _ = ctx.world.set_parent(one, other),
        7 => {
            let done = move |ctx: &mut Context| _ = ctx.world.insert(one, Hidden);
            tweens
                .move_to(one, place, 0.1)
                .ease(Ease::ElasticOut)
                .on_done(done);
        }
        8 => _ = tweens.after(0.05, |ctx| ctx.events.enqueue_on_tick(Bonus(ctx.rng.u64()))),
        9 if one != other => {
            _ = ctx
                .world
                .spawn(Joint::new(JointKind::Rope { length: 30.0 }, one, other))
        }
        10 => {
            for mut map in ctx.world.query::<&mut Tilemap>() {
                map.set((place / 16.0).as_ivec2().with_y(7), Tile::new(0));
            }
        }
        _ => {}
    }
    for mut health in ctx
        .world
        .query_filtered::<&mut Health, Changed<Transform>>()
    {
        health.0 ^= ctx.rng.range(0..4_u32);
    }
    for mut legs in ctx.world.query::<&mut Platformer>() {
        legs.steer(f32::from(ctx.input.is_down(Key::Right)));
        if ctx.input.just_pressed(Key::Space) {
            legs.jump();
        }
    }
    match ctx.time.tick() % 200 {
        120 => ctx.scenes.fade_restart(),
        199 => ctx.scenes.set_with("play", Bonus(3)),
        50 => ctx.time.hit_stop(0.05),
        _ => {}
    }
}

fn churning(seed: u64) -> App {
    let rules = Module::new("rules", |systems| {
        systems.register_component::<Health>("Health");
        systems.register_state::<Score>("Score");
        systems.snapshot_component::<Health>();
        systems.snapshot_component::<Hero>();
        systems.snapshot_state::<Score>();
        systems.snapshot_state::<Bonus>();
        systems.snapshot_event::<Bonus>();
        systems.on_enter("play", enter);
        systems.add(Phase::FixedUpdate, churn);
        systems.on_event(|ctx, bonus: &Bonus| ctx.state.get_mut::<Score>().0 ^= bonus.0);
        systems
            .on_event(|ctx, _: &CollisionEntered| ctx.state.get_mut::<Score>().0 ^= ctx.rng.u64());
    });
    njin::create(Config::new("churn").seed(seed).start_scene("play")).register(rules)
}

fn play(game: &mut Headless, rng: &mut Rng) -> Result<u64> {
    let key = [Key::Right, Key::Space][rng.range(0..2_usize)];
    match rng.range(0..6) {
        0 => game.press(key),
        1 => game.release(key),
        _ => {}
    }
    game.step()?;
    Ok(game.checksum())
}

#[test]
fn a_game_that_keeps_undoing_stretches_stays_equal_to_one_that_never_ran_them() -> Result {
    for seed in 0..3 {
        let (mut plain, mut rewound) = (churning(seed).headless()?, churning(seed).headless()?);
        let (mut script, mut noise) = (Rng::new(seed), Rng::new(!seed));
        for frame in 0..230 {
            let (snapshot, checksum) = (rewound.snapshot()?, rewound.checksum());
            rewound.context().rng = noise.fork();
            for _ in 0..noise.range(0..5) {
                play(&mut rewound, &mut noise)?;
            }
            rewound.restore(&snapshot)?;
            assert_eq!(rewound.checksum(), checksum);
            let got = play(&mut rewound, &mut script.clone())?;
            assert_eq!(got, play(&mut plain, &mut script)?, "{seed}, {frame}");
        }
    }
    Ok(())
}

#[test]
fn rules_in_fixed_update_give_the_same_game_at_every_frame_rate() -> Result {
    for seed in 0..3 {
        let run = |fps| {
            tick_checksums(churning(seed), fps, 420, |game| {
                if game.context().time.frame() == 0 {
                    game.send_on_tick(31, InputEvent::down(Key::Right));
                    game.send_on_tick(63, InputEvent::down(Key::Space));
                }
                Ok(())
            })
        };
        let usual = run(60)?;
        for fps in [7, 30, 144] {
            let difference = run(fps)?.iter().zip(&usual).position(|(a, b)| a != b);
            assert_eq!(difference, None, "seed {seed} at {fps} fps");
        }
    }
    Ok(())
}

#[test]
fn the_checksum_follows_components_state_and_rng_but_not_looks() -> Result {
    let mut game = churning(0).headless()?;
    let ball = game
        .context()
        .world
        .spawn((Health(1), Sprite::new(Texture::WHITE)));
    let (start, checksum) = (game.snapshot()?, game.checksum());
    let edits: [(fn(&mut Context, Entity), bool); 5] = [
        (|ctx, ball| _ = ctx.world.insert(ball, Health(2)), true),
        (|ctx, _| _ = ctx.world.spawn(()), true),
        (|ctx, _| ctx.state.insert(Score(1)), true),
        (|ctx, _| _ = ctx.rng.u64(), true),
        (|ctx, ball| _ = ctx.world.remove::<Sprite>(ball), false),
    ];
    for (index, (edit, counts)) in edits.into_iter().enumerate() {
        edit(game.context(), ball);
        assert_eq!(game.checksum() != checksum, counts, "edit {index}");
        game.restore(&start)?;
    }
    Ok(())
}

#[test]
fn everything_that_cannot_be_copied_is_named_in_one_error() -> Result {
    #[derive(Component)]
    struct Armour;
    struct Inventory;
    struct Shout;
    struct Passenger;
    fn explode(_: &mut Context) {}

    let mut game = churning(0).headless()?;
    let ctx = game.context();
    ctx.world.spawn(Armour);
    ctx.state.insert(Inventory);
    ctx.events.enqueue(Shout);
    ctx.scenes.set_with("play", Passenger);
    ctx.state.get_mut::<Tweens>().after(1.0, explode);
    let error = game.snapshot().unwrap_err().to_string();
    for name in ["Armour", "Inventory", "Shout", "Passenger", "explode"] {
        assert!(error.contains(name), "{error}");
    }
    Ok(())
}

#[test]
fn a_restore_leaves_kept_state_and_a_cancelled_load_alone() -> Result {
    struct Volume(u32);
    let keep = Module::new("keep", |systems| systems.snapshot_keep::<Volume>());
    let mut game = churning(0).register(keep).headless()?;
    game.context().state.insert(Score(1));
    game.context().save("one")?;
    game.context().load("one")?;
    let loading = game.snapshot()?;

    let ctx = game.context();
    ctx.scenes.restart();
    ctx.state.insert(Volume(7));
    ctx.state.insert(Score(2));
    ctx.save("two")?;
    for (slot, score) in [(Some("two"), 2), (None, 1)] {
        match slot {
            Some(slot) => game.context().load(slot)?,
            None => game.restore(&loading)?,
        }
        game.context().time.set_paused(true);
        game.step()?;
        assert_eq!(game.context().state.get::<Score>().0, score);
    }
    assert_eq!(game.context().state.get::<Volume>().0, 7);
    Ok(())
}

#[test]
fn the_sync_test_names_what_a_hidden_counter_changes() -> Result {
    let mut count = 0;
    let cheat = move |ctx: &mut Context, _: &TickEnded| {
        count += 1;
        for mut health in ctx.world.query::<&mut Health>() {
            health.0 = count;
        }
    };
    let cheat = Module::new("cheat", move |systems| _ = systems.on_event(cheat));
    let mut game = churning(0).register(cheat).headless()?;
    let ball = game.context().world.spawn(Health(0));
    game.set_sync_test(4);
    let error = game.steps(4).unwrap_err().to_string();
    assert!(
        error.contains("Health of entity") && error.contains("tick 1"),
        "{error} for {ball}"
    );

    let mut game = churning(0).headless()?;
    game.set_sync_test(4);
    game.steps(210)
}

#[test]
fn an_animator_on_ticks_finishes_on_the_same_tick_at_every_frame_rate() -> Result {
    let rules = || {
        Module::new("rules", |systems| {
            systems.add(Phase::Startup, |ctx| -> Result {
                let sheet = ctx.assets.sprite_sheet("art/slash.json")?;
                let mut animator = Animator::new(&sheet).on_ticks();
                animator.play_once("slash")?;
                ctx.world.spawn(animator);
                Ok(())
            });
            systems.on_event(|ctx, end: &ClipFinished| _ = ctx.world.despawn(end.entity));
            systems.on_event(|ctx, _: &FrameEntered| _ = ctx.rng.u64());
        })
    };
    let assets = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/topdown/assets");
    let app = || njin::create(Config::new("slash").assets(assets));
    let run = |fps| tick_checksums(app().register(rules()), fps, 40, |_| Ok(()));
    assert_eq!(run(20)?, run(144)?);
    let idle = tick_checksums(app(), 60, 40, |_| Ok(()))?;
    assert_ne!(run(20)?[39], idle[39]);
    Ok(())
}
