//! A slime from an Aseprite file and a coin from a grid. Space hops; Left and Right turn.

use njin::{
    animation::{
        Animator, Clip, ClipDirection, ClipFinished, FrameEntered, SheetAssets, SheetGrid,
    },
    prelude::*,
};

#[derive(Component)]
struct Slime;

struct Coins(u32);

/// The place in the clip "hop" at which the slime touches the coin.
const TOP_OF_HOP: usize = 3;

fn spawn(ctx: &mut Context) -> Result {
    let slime = ctx.assets.sprite_sheet("animation/slime.aseprite")?;
    ctx.world.spawn((
        Transform::at(80.0, 60.0),
        Animator::playing(&slime, "idle")?,
        Slime,
    ));

    let texture = ctx.assets.texture("animation/coin.png")?;
    let grid = SheetGrid::new(10, 10).margin(1).spacing(1);
    let spin = Clip::new(0..4).fps(12.0).direction(ClipDirection::PingPong);
    let coin = ctx
        .assets
        .grid_sheet(texture, grid)?
        .with_clip("spin", spin)?;
    ctx.world
        .spawn((Transform::at(80.0, 44.0), Animator::playing(&coin, "spin")?));

    ctx.state.insert(Coins(0));
    Ok(())
}

fn steer(ctx: &mut Context) -> Result {
    for (mut animator, mut sprite) in ctx
        .world
        .query_filtered::<(&mut Animator, &mut Sprite), With<Slime>>()
    {
        if ctx.input.is_down(Key::Space) {
            // A hop that is under way carries on.
            animator.play("hop")?;
        }
        if ctx.input.is_down(Key::Left) != ctx.input.is_down(Key::Right) {
            sprite.flip_x = ctx.input.is_down(Key::Left);
        }
    }
    Ok(())
}

fn collect(ctx: &mut Context, event: &FrameEntered) {
    if event.clip() == "hop" && event.position == TOP_OF_HOP {
        ctx.state.get_mut::<Coins>().0 += 1;
    }
}

fn land(ctx: &mut Context, event: &ClipFinished) -> Result {
    ctx.world
        .query::<&mut Animator>()
        .get_mut(event.entity)?
        .play("idle")
}

fn scenery(ctx: &mut Context) {
    let coins = ctx.state.get::<Coins>().0;
    ctx.draw
        .rect(Rect::new(0.0, 73.0, 160.0, 17.0), Color::hex(0x6b5a48))
        .layer(-1);
    ctx.draw
        .text(format_args!("Space to hop. Coins: {coins}"), vec2(4.0, 2.0))
        .size(10.0);
}

fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, spawn);
    systems.add(Phase::Update, steer);
    systems.add(Phase::Render, scenery);
    systems.on_event(collect);
    systems.on_event(land);
}

fn main() -> Result {
    let config = Config::new("animation")
        .size(800, 450)
        .virtual_size(160, 90)
        .background(Color::hex(0x34507a));
    njin::create(config)
        .register(Module::new("animation", setup))
        .run()
}
