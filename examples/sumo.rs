//! Sumo for two: push the other wrestler out of the ring. One player has WASD and Space, the other
//! the arrows and Enter.
//!
//! To play online, give each machine its own address and then the other's. See docs/online.md.
//!
//! ```sh
//! MATCH=127.0.0.1:7001,127.0.0.1:7002 cargo run --example sumo
//! MATCH=127.0.0.1:7002,127.0.0.1:7001 cargo run --example sumo
//! ```

use njin::prelude::*;

const BOUT: &str = "bout";
const RING: f32 = 150.0;
const RADIUS: f32 = 20.0;
const COLORS: [Color; 2] = [Color::hex(0xe8553d), Color::hex(0x3d9be8)];

#[derive(Component, Clone)]
struct Wrestler {
    player: usize,
    /// The seconds until the next charge.
    rest: f32,
}

#[derive(Clone, Default)]
struct Wins([u32; 2]);

struct Thud(Sound);

fn setup(systems: &mut Systems) {
    systems.snapshot_component::<Wrestler>();
    systems.snapshot_state::<Wins>();
    systems.snapshot_keep::<Thud>();
    systems.add(Phase::Startup, start);
    systems.on_enter(BOUT, enter_ring);
    systems.before_step(wrestle);
    systems.add(Phase::FixedUpdate, judge);
    systems.on_event(collide);
    systems.on_event(show_interruption);
    systems.add(Phase::Render, draw_ring);
    systems.add(Phase::PostRender, draw_score);
}

fn start(ctx: &mut Context) -> Result {
    let moves = ctx.input.add_axis2("move").stick(Stick::Left);
    moves.wasd().for_player(2).arrows();
    let charge = ctx.input.add_action("charge").bind(PadButton::South);
    charge.bind(Key::Space).for_player(2).bind(Key::Enter);

    let wave = (0..4000).map(|at| math::sin(at as f32 / 70.0) * (0.5 - at as f32 / 8000.0));
    let thud = ctx.assets.add_sound(SoundData::mono(44_100, wave)?);
    ctx.state.insert(Thud(thud));
    ctx.state.insert(Wins::default());
    ctx.state.get_mut::<Physics>().set_gravity(Vec2::ZERO);
    ctx.world.spawn(Shake::new());
    Ok(())
}

fn enter_ring(ctx: &mut Context) {
    for (player, x) in [(1, -90.0), (2, 90.0)] {
        let body = Body::dynamic().mass(4.0).damping(2.0);
        let shape = Collider::circle(RADIUS).bounce(0.9);
        let wrestler = Wrestler { player, rest: 0.0 };
        ctx.world
            .spawn((Transform::at(x, 0.0), body, shape, wrestler));
    }
    for _ in 0..6 {
        let at = Transform::from(ctx.rng.direction() * ctx.rng.range(15.0..55.0));
        let (size, body) = (
            Vec2::splat(16.0),
            Body::dynamic().damping(3.0).angular_damping(3.0),
        );
        let look = Sprite::solid(size, Color::hex(0x8a6238));
        (ctx.world).spawn((at, body, Collider::rect(size), look, Interpolated::new()));
    }
}

fn wrestle(ctx: &mut Context) {
    for (mut wrestler, mut body) in ctx.world.query::<(&mut Wrestler, &mut Body)>() {
        let input = ctx.input.player(wrestler.player);
        body.velocity += input.axis2("move") * 420.0 * ctx.time.delta();
        wrestler.rest -= ctx.time.delta();
        if input.just_pressed("charge") && wrestler.rest <= 0.0 {
            body.velocity += input.axis2("move") * 260.0;
            wrestler.rest = 1.0;
        }
    }
}

fn judge(ctx: &mut Context) {
    for (at, wrestler) in ctx.world.query::<(&Transform, &Wrestler)>() {
        if at.position.length() > RING {
            ctx.state.get_mut::<Wins>().0[2 - wrestler.player] += 1;
            ctx.scenes.restart();
        }
    }
}

fn collide(ctx: &mut Context, hit: &CollisionEntered) {
    let place = |entity| {
        ctx.world.get::<Wrestler>(entity)?;
        Some(ctx.world.get::<Transform>(entity)?.position)
    };
    if let Some((a, b)) = place(hit.a).zip(place(hit.b)) {
        (ctx.state.get_mut::<Particles>()).burst(ParticleEffect::sparks(), a.midpoint(b));
        ctx.audio.play(ctx.state.get::<Thud>().0);
        for mut shake in ctx.world.query::<&mut Shake>() {
            shake.add_trauma(0.5);
        }
    }
}

fn draw_ring(ctx: &mut Context) {
    let (draw, world) = (&mut ctx.draw, &mut ctx.world);
    draw.circle(Vec2::ZERO, RING + 5.0, Color::hex(0xf2ead3))
        .layer(-1);
    draw.circle(Vec2::ZERO, RING, Color::hex(0xcfae73))
        .layer(-1);
    for (at, wrestler) in world.query::<(&Transform, &Wrestler)>() {
        draw.circle(at.position, RADIUS, COLORS[wrestler.player - 1]);
    }
}

fn draw_score(ctx: &mut Context) {
    let net = ctx.state.try_get::<Net>();
    for (index, wins) in ctx.state.get::<Wins>().0.into_iter().enumerate() {
        let x = 70.0 + 500.0 * index as f32;
        let score = ctx.draw.text(wins, vec2(x, 160.0));
        score.size(64.0).centered().color(COLORS[index]);
        if net.and_then(Net::local_player) == Some(index + 1) {
            ctx.draw.text("You", vec2(x, 210.0)).centered();
        }
    }
    if let Some(ending) = net.and_then(Net::ending) {
        ctx.draw.text(ending, vec2(8.0, 4.0));
    } else if net.is_some_and(|net| net.status() == NetStatus::Waiting) {
        ctx.draw
            .text("Waiting for the other player", vec2(8.0, 4.0));
    }
}

fn show_interruption(ctx: &mut Context, event: &NetEvent) {
    if *event == NetEvent::Interrupted {
        ctx.draw.text("The connection is slow", vec2(8.0, 4.0));
    }
}

fn sumo() -> App {
    let config = Config::new("Sumo").design_size(640, 360).overlay(false);
    let config = config.background(Color::hex(0x241d1a)).start_scene(BOUT);
    njin::create(config).register(Module::new("sumo", setup))
}

fn main() -> Result {
    match njin::app::variable("MATCH") {
        Some(text) => sumo().online(text.parse()?).run(),
        None => sumo().run(),
    }
}

#[test]
fn two_machines_agree_on_every_bout() -> Result {
    let keys = [Key::W, Key::S, Key::D, Key::Space];
    let [mut game, _] = njin::testing::play_online(|| Ok(sumo()), &keys, 900)?;
    assert!(game.context().state.get::<Wins>().0 != [0, 0]);
    Ok(())
}

#[test]
fn a_notice_is_drawn_on_the_frozen_picture() -> Result {
    let [mut game, _stopped] = njin::testing::play_online(|| Ok(sumo()), &[], 20)?;
    // The other game is not stepped, so this one soon runs out of guesses.
    game.steps(60)?;
    std::thread::sleep(Duration::from_millis(600));
    game.step()?;
    let picture = game.screenshot()?;
    assert!((0..400).any(|x| picture.pixel(x, 30) == [255; 4]));
    Ok(())
}
