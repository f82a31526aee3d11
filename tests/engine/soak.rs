//! An hour of random play, through every kit, leaves nothing behind.

use crate::support::{RED, config, square};
use njin::{prelude::*, render::GraphicsUsage};

const ROUNDS: u32 = 250;
const SCENE_CHANGES_A_ROUND: u32 = 4;
/// With frames of 0.1 s, which is six ticks, a round lasts 14.4 s and all of them an hour.
const FRAMES_A_SCENE: u32 = 36;
const FRAME: Duration = Duration::from_millis(100);

struct Blip(Sound);
#[derive(Default)]
struct Entered(u32);

fn setup(systems: &mut Systems) {
    systems.register_unsaved::<LevelObject>();
    systems.add(Phase::Startup, |ctx: &mut Context| -> Result {
        let blip = ctx.assets.add_sound(SoundData::mono(8000, [0.1; 2000])?);
        ctx.state.insert(Blip(blip));
        ctx.input.add_axis2("move").wasd().stick(Stick::Left);
        Ok(())
    });
    for scene in ["title", "yard"] {
        systems.on_enter(scene, |ctx: &mut Context| {
            ctx.state.get_or_default::<Entered>().0 += 1;
        });
    }
    systems.on_enter("yard", enter_yard);
    systems.add(Phase::FixedUpdate, steer).in_scene("yard");
    systems.add(Phase::Update, throw).in_scene("yard");
    systems.add(Phase::Update, save_or_pause).in_scene("yard");
    systems.add(Phase::PostRender, hud).in_scene("yard");
    systems.add(Phase::PostRender, pause_menu).in_scene("pause");
    systems.on_event(|ctx: &mut Context, _: &CollisionEntered| {
        ctx.audio.play(ctx.state.get::<Blip>().0);
    });
}

fn enter_yard(ctx: &mut Context) -> Result {
    ctx.spawn_level("yard.tmx")?;
    let hero = ctx.find_entity("hero").ok_or("no hero")?;
    ctx.world
        .spawn((Camera::default(), Follow::new(hero), Shake::new()));
    ctx.state.insert_scoped(PostEffects::default().bloom(0.5));
    Ok(())
}

fn steer(ctx: &mut Context) {
    for mut hero in ctx.world.query::<&mut Platformer>() {
        hero.steer(ctx.input.axis2("move").x);
        if ctx.input.just_pressed(Key::Space) {
            hero.jump();
        }
    }
}

fn throw(ctx: &mut Context) {
    if !ctx.input.just_pressed(MouseButton::Left) {
        return;
    }
    let at = Transform::at(ctx.rng.range(24.0..100.0), 22.0);
    let ball = (Body::dynamic(), Collider::circle(2.0), square(4.0, RED));
    let ball = ctx.world.spawn((at, ball));
    let (tweens, particles) = ctx.state.get_pair::<Tweens, Particles>();
    tweens
        .tint_to(ball, Color::BLUE, 1.0)
        .on_done(move |ctx| ctx.later.despawn(ball));
    particles.burst(ParticleEffect::sparks(), at.position);
    ctx.audio.play(ctx.state.get::<Blip>().0);
}

fn save_or_pause(ctx: &mut Context) -> Result {
    if ctx.input.just_pressed(Key::P) {
        ctx.scenes.push("pause");
    } else if ctx.input.just_pressed(Key::F5) {
        ctx.save("soak")?;
    }
    Ok(())
}

fn hud(ctx: &mut Context) {
    Panel::hud(Anchor::TopLeft).show(ctx, |ui, ctx| {
        ui.label(ctx.time.frame());
    });
}

fn pause_menu(ctx: &mut Context) {
    Panel::menu().show(ctx, |ui, ctx| {
        if ui.button("Go on") || ctx.input.just_pressed(Key::A) {
            ctx.scenes.pop();
        }
    });
}

fn mash(game: &mut Headless, rng: &mut Rng) {
    let keys = [Key::A, Key::D, Key::Space, Key::Enter, Key::P, Key::F5];
    let key = *rng.pick(&keys).unwrap();
    let point = vec2(rng.f32(), rng.f32());
    match rng.range(0..6) {
        0 => game.press(key),
        1 => game.release(key),
        2 => game.move_cursor(point * 48.0),
        3 => game.move_stick(1, Stick::Left, point * 2.0 - 1.0),
        4 => game.press(MouseButton::Left),
        _ => game.release(MouseButton::Left),
    }
}

/// Ends on the title, by way of a fresh yard, a restarted one and one from a save.
fn round(game: &mut Headless, rng: &mut Rng) -> Result {
    for change in 0..SCENE_CHANGES_A_ROUND {
        let ctx = game.context();
        match change {
            0 => ctx.scenes.set("yard"),
            1 => ctx.scenes.set_with("yard", ()),
            2 => ctx.save("soak").and_then(|()| ctx.load("soak"))?,
            _ => ctx.scenes.set("title"),
        }
        for _ in 0..FRAMES_A_SCENE {
            mash(game, rng);
            mash(game, rng);
            game.step_by(FRAME)?;
        }
        // So that the GPU's side of textures and batches is made and freed too.
        if change == 0 {
            game.screenshot()?;
        }
    }
    Ok(())
}

#[derive(Debug, PartialEq)]
struct Counts {
    entities: usize,
    voices: usize,
    bodies: usize,
    particles: usize,
    graphics: GraphicsUsage,
}

fn counts(ctx: &mut Context) -> Counts {
    Counts {
        entities: ctx.world.len(),
        voices: ctx.audio.voice_count(),
        bodies: ctx.state.get::<Physics>().body_count(),
        particles: ctx.state.get::<Particles>().len(),
        graphics: ctx.assets.graphics.usage(),
    }
}

#[test]
fn an_hour_of_random_play_and_a_thousand_scene_changes_leave_memory_and_counts_flat() -> Result {
    let assets = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/soak");
    let mut game = crate::support::start(config().assets(assets), setup);
    let rng = &mut Rng::new(7);
    let mut fifths = Vec::new();
    for _ in 0..5 {
        let heap = allocation_counter::measure(|| {
            (0..ROUNDS / 5).for_each(|_| round(&mut game, rng).unwrap());
        });
        fifths.push((heap.bytes_current, counts(game.context())));
    }
    println!("heap growth and counts in each fifth of the hour: {fifths:?}");

    let ctx = game.context();
    assert_eq!(ctx.time.elapsed().round(), 3600.0);
    assert_eq!(ctx.state.get::<Entered>().0, 1000);
    // The first fifth fills the caches. A leak of 100 bytes a scene would be over this.
    let growth: i64 = fifths[1..].iter().map(|(bytes, _)| bytes).sum();
    assert!(growth < 64 * 1024, "the heap grew by {growth} bytes");
    for (_, later) in &fifths[1..] {
        assert_eq!(*later, fifths[0].1);
    }
    Ok(())
}
