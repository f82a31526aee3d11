//! A tilemap made from text, with animated water and trees that the walker passes behind.
//! Arrows walk; the left button plants a tree and the right one fells it.

use njin::{level::*, prelude::*};

const GRASS: u32 = 0;
const SAND: u32 = 1;
const WATER: u32 = 2;
const ISLAND: &str = "
    ~~~~~~~~~~~~~~~~~~~~
    ~~~~sssssss~~~~~~~~~
    ~~sss,,,,,sssss~~~~~
    ~ss,,,,,,,,,,,sss~~~
    ~s,,,,,,,,,,,,,,ss~~
    ~s,,,,,,,,,,,,,,,s~~
    ~ss,,,,,,,,,,,,,,s~~
    ~~s,,,,,,,,,,,,,ss~~
    ~~ss,,,,sssss,,ss~~~
    ~~~ssssss~~~ssss~~~~
    ~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~~~~~~~~
";

#[derive(Component)]
struct Forest;

#[derive(Component)]
struct Walker;

/// Grass, sand, and two frames of water.
fn ground_art(x: u32, y: u32) -> Color {
    let speck = (x * 7 + y * 11).is_multiple_of(23);
    Color::hex(match x / 16 {
        GRASS if speck => 0x4a9a48,
        GRASS => 0x5fb356,
        SAND => 0xe6d294,
        frame if y % 8 == 3 && (x + y + 3 * frame) % 16 < 5 => 0x9fd4f5,
        _ => 0x3b82d0,
    })
}

fn tree_art(x: u32, y: u32) -> Color {
    match (x.abs_diff(8), y) {
        (side, ..26) if side <= y / 3 => Color::hex(0x1f6038),
        (..2, 26..) => Color::hex(0x6b4526),
        _ => Color::TRANSPARENT,
    }
}

fn build(ctx: &mut Context) -> Result {
    let (graphics, cell) = (&ctx.assets.graphics, vec2(16.0, 16.0));
    let sheet = graphics.add_texture(Image::from_fn(64, 16, ground_art), TextureOptions::new())?;
    let tileset = Tileset::new(&ctx.assets, sheet, uvec2(16, 16))
        .animation(WATER, [WATER, WATER + 1], 0.5)
        .property(WATER, "deep", true);
    let legend = [(',', GRASS), ('s', SAND), ('~', WATER)];
    ctx.world
        .spawn(Tilemap::new(tileset, cell).text(ISLAND, &legend)?);

    let tree = graphics.add_texture(Image::from_fn(16, 32, tree_art), TextureOptions::new())?;
    let mut forest = Tilemap::new(Tileset::new(&ctx.assets, tree, uvec2(16, 32)), cell);
    for (x, y) in [(4, 4), (5, 3), (5, 6), (8, 5), (12, 4), (13, 6), (14, 5)] {
        forest.set(ivec2(x, y), 0);
    }
    ctx.world.spawn((forest.layer(0).y_sort(true), Forest));

    let body = Sprite::solid(vec2(8.0, 14.0), Color::ORANGE).origin(vec2(0.5, 1.0));
    ctx.world.spawn((Transform::at(142.0, 88.0), body, Walker));
    ctx.world
        .spawn((Transform::at(160.0, 96.0), Camera::default().zoom(3.0)));
    Ok(())
}

fn walk(ctx: &mut Context) {
    let held = |key| f32::from(ctx.input.is_down(key));
    let way = vec2(
        held(Key::Right) - held(Key::Left),
        held(Key::Down) - held(Key::Up),
    );
    let (mut walkers, maps) = ctx.world.queries::<(
        Query<&mut Transform, With<Walker>>,
        Query<(&Transform, &Tilemap), Without<Walker>>,
    )>();
    for mut walker in &mut walkers {
        let next = walker.position + way * 60.0 * ctx.time.delta();
        if !maps
            .iter()
            .any(|(at, map)| map.properties(map.world_to_cell(*at, next)).is("deep"))
        {
            walker.position = next;
        }
    }
}

fn plant(ctx: &mut Context) {
    let Some(cursor) = ctx.input.cursor() else {
        return;
    };
    let point = ctx.draw.screen_to_world(cursor);
    for (at, mut forest) in ctx
        .world
        .query_filtered::<(&Transform, &mut Tilemap), With<Forest>>()
    {
        let cell = forest.world_to_cell(*at, point);
        if ctx.input.is_down(MouseButton::Left) {
            forest.set(cell, 0);
        } else if ctx.input.is_down(MouseButton::Right) {
            forest.remove(cell);
        }
    }
}

fn main() -> Result {
    let module = Module::new("island", |systems| {
        systems.add(Phase::Startup, build);
        systems.add(Phase::Update, walk);
        systems.add(Phase::Update, plant);
    });
    njin::create(Config::new("tilemap").size(960, 576))
        .register(module)
        .run()
}
