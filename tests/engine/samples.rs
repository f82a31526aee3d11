//! The code samples of the design, which outside programs are written against.

mod first_game {
    use njin::prelude::*;

    #[derive(Component)]
    struct Velocity(Vec2);

    fn spawn(ctx: &mut Context) -> Result {
        let hero = ctx.assets.texture("hero.png")?;
        ctx.world.spawn((
            Transform::at(100.0, 80.0),
            Sprite::new(hero),
            Velocity(vec2(50.0, 0.0)),
        ));
        info!("ready");
        Ok(())
    }

    fn movement(ctx: &mut Context) {
        for (mut transform, velocity) in ctx.world.query::<(&mut Transform, &Velocity)>() {
            transform.position += velocity.0 * ctx.time.delta();
        }
    }

    fn hud(ctx: &mut Context) {
        ctx.draw
            .rect(Rect::new(0.0, 0.0, 200.0, 32.0), Color::rgb8(20, 20, 40));
        ctx.draw
            .text("Xin chào", vec2(8.0, 6.0))
            .size(18.0)
            .color(Color::WHITE);
    }

    fn setup(systems: &mut Systems) {
        systems.add(Phase::Startup, spawn);
        systems.add(Phase::Update, movement);
        systems.add(Phase::PostRender, hud);
    }

    #[test]
    fn the_hero_walks_under_a_line_of_text() -> Result {
        let assets = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/assets");
        let config = Config::new("hello").size(800, 600).target_fps(60.0);
        let mut game = njin::create(config.assets(assets))
            .register(Module::new("hello", setup))
            .headless()?;
        game.steps(120)?;

        let picture = game.screenshot()?;
        assert_eq!(picture.size(), uvec2(800, 600));
        assert_eq!(picture.pixel(199, 31), [20, 20, 40, 255]);
        assert_eq!(picture.pixel(200, 31), [0, 0, 0, 255]);
        let text = (8..90).flat_map(|x| (6..30).map(move |y| (x, y)));
        let lit = text.filter(|&(x, y)| picture.pixel(x, y)[0] > 200).count();
        assert!((50..800).contains(&lit), "{lit} pixels of text");

        // Two seconds at 50 pixels a second.
        let hero = game.context().assets.image("hero.png")?;
        let corner = uvec2(200, 80) - hero.size() / 2;
        let texels = (0..hero.width()).flat_map(|x| (0..hero.height()).map(move |y| (x, y)));
        let opaque: Vec<_> = texels
            .filter(|&(x, y)| hero.pixel(x, y)[3] == 255)
            .collect();
        assert!(!opaque.is_empty());
        for (x, y) in opaque {
            assert_eq!(picture.pixel(corner.x + x, corner.y + y), hero.pixel(x, y));
        }
        game.finish()
    }
}

use crate::support::{config, empty, start};
use njin::prelude::*;

struct Score(u32);
struct Died(Entity);
struct Hit(u32);
struct Board(u32);
#[derive(Component)]
struct Health(i32);
#[derive(Component)]
struct Enemy;
#[derive(Component)]
struct Player;
#[derive(Default)]
struct Calls(Vec<&'static str>);

fn call(ctx: &mut Context, name: &'static str) {
    ctx.state.get_or_default::<Calls>().0.push(name);
}

fn calls(game: &mut Headless) -> String {
    let calls = game.context().state.remove::<Calls>();
    calls.unwrap_or_default().0.join(" ")
}

#[test]
fn systems_hooks_and_listeners_register_as_shown() -> Result {
    fn movement(ctx: &mut Context) {
        call(ctx, "movement");
    }
    fn clamp(ctx: &mut Context) {
        call(ctx, "clamp");
    }
    fn follow(ctx: &mut Context) {
        call(ctx, "follow");
    }
    fn deal(ctx: &mut Context, board: &mut Board) {
        board.0 += 1;
        call(ctx, "deal");
        ctx.events.enqueue(Hit(7));
    }
    fn is_my_turn(ctx: &Context) -> bool {
        ctx.state.get::<Board>().0 == 0
    }
    fn load_level(ctx: &mut Context) {
        ctx.state.insert(Board(0));
        call(ctx, "load");
    }
    fn save_score(ctx: &mut Context) {
        call(ctx, "save");
    }
    fn on_hit(ctx: &mut Context, hit: &Hit) {
        ctx.state.insert(Score(hit.0));
    }
    fn noting(name: &'static str) -> Module {
        Module::new(name, move |systems: &mut Systems| {
            systems.add(Phase::Update, move |ctx: &mut Context| call(ctx, name));
        })
    }
    let (physics_module, ui_module) = (|| noting("physics"), || noting("ui"));
    fn setup(systems: &mut Systems) {
        systems.add(Phase::Update, follow);
        systems
            .add(Phase::Update, clamp)
            .after(movement)
            .before(follow)
            .order(200)
            .in_scene("play");
        systems
            .add(Phase::Update, with_state(deal))
            .run_if(is_my_turn);
        systems.on_enter("play", load_level);
        systems.on_exit("play", save_score);
        systems.on_event(on_hit);
        systems.add(Phase::Update, movement);
        systems.on_enter("menu", |ctx| call(ctx, "menu"));
    }

    let app = njin::create(config().start_scene("play")).register(Module::new("game", setup));
    let app = app.register_all([physics_module(), ui_module()]);
    assert_eq!(app.check(), []);
    let mut game = app.headless()?;
    game.step()?;
    assert_eq!(
        calls(&mut game),
        "load deal movement clamp follow physics ui"
    );
    assert_eq!(game.context().state.get::<Score>().0, 7);

    game.context().scenes.set("menu");
    game.step()?;
    assert_eq!(calls(&mut game), "save menu movement follow physics ui");
    Ok(())
}

#[test]
fn state_events_and_later_work_inside_a_query_loop() -> Result {
    fn bury(ctx: &mut Context) {
        ctx.state.insert(Score(0));
        for (entity, health) in ctx.world.query_filtered::<(Entity, &Health), With<Enemy>>() {
            if health.0 <= 0 {
                ctx.state.get_mut::<Score>().0 += 1;
                ctx.events.enqueue(Died(entity));
                ctx.later.despawn(entity);
            }
        }
    }
    let mut game = start(config(), |systems| {
        systems.add(Phase::Update, bury);
        systems.on_event(|ctx: &mut Context, died: &Died| ctx.state.insert(died.0));
    });
    let world = &mut game.context().world;
    let dead = world.spawn((Health(0), Enemy));
    let others = [world.spawn((Health(3), Enemy)), world.spawn(Health(0))];
    game.step()?;

    let ctx = game.context();
    assert_eq!(ctx.state.get::<Score>().0, 1);
    assert_eq!(*ctx.state.get::<Entity>(), dead);
    assert!(!ctx.world.contains(dead));
    assert!(others.iter().all(|&other| ctx.world.contains(other)));
    Ok(())
}

#[test]
fn two_queries_are_used_at_once() -> Result {
    let mut game = empty(config());
    let ctx = game.context();
    ctx.world.spawn((Transform::at(3.0, 4.0), Player));
    let enemy = ctx.world.spawn((Transform::at(0.0, 0.0), Enemy));
    let (player, mut enemies) = ctx.world.queries::<(
        Query<&Transform, With<Player>>,
        Query<&mut Transform, (With<Enemy>, Without<Player>)>,
    )>();
    enemies.get_mut(enemy)?.position = player.single()?.position;
    assert_eq!(ctx.world.get(enemy), Some(&Transform::at(3.0, 4.0)));
    Ok(())
}

#[test]
fn the_one_line_calls_do_what_they_say() -> Result {
    let mut game = start(config(), |systems| {
        systems.on_enter("menu", |_| ());
    });
    game.press(Key::A);
    let ctx = game.context();
    ctx.scenes.set("menu");
    ctx.time.set_scale(0.5);
    ctx.time.set_paused(true);
    let camera: Entity = ctx
        .world
        .spawn((Transform::at(0.0, 0.0), Camera::default()));
    game.step()?;

    let ctx = game.context();
    assert_eq!(ctx.scenes.current(), Some("menu"));
    assert_eq!((ctx.time.scale(), ctx.time.delta()), (0.5, 0.0));
    assert!(ctx.input.is_down(Key::A));
    assert!(ctx.world.contains(camera));
    assert_eq!(ctx.draw.world_to_screen(Vec2::ZERO), vec2(32.0, 24.0));
    Ok(())
}

#[test]
fn a_game_is_tested_as_shown() -> Result {
    fn my_module() -> Module {
        Module::new("mine", |systems| {
            systems.add(Phase::Startup, |ctx| ctx.state.insert(Score(0)));
            systems.add(Phase::FixedUpdate, |ctx| {
                ctx.state.get_mut::<Score>().0 += u32::from(ctx.input.just_pressed(Key::Space));
            });
            systems.add(Phase::PostRender, |ctx| {
                ctx.draw
                    .rect(Rect::new(0.0, 0.0, 200.0, 32.0), Color::rgb8(20, 20, 40));
            });
        })
    }
    let config = config();
    let mut game = njin::create(config).register(my_module()).headless()?;
    game.press(Key::Space);
    game.step()?;
    game.release(Key::Space);
    game.step_by(Duration::from_millis(50))?;
    assert_eq!(game.context().state.get::<Score>().0, 1);
    assert_eq!(game.screenshot()?.pixel(10, 10), [20, 20, 40, 255]);
    game.finish()?;
    Ok(())
}
