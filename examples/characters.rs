//! A platformer on the left; on the right, a top-down hero chased along a flow field.

use njin::ecs::{Solid, SolidGrid};
use njin::physics::{Body, Collider, FlowField, Pathfinder, Platformer, TopDown};
use njin::prelude::*;

const CELL: f32 = 16.0;
const MAP: [&str; 15] = [
    r"################################",
    r"#                 #            #",
    r"#                 #            #",
    r"#  #              #  ####  ##  #",
    r"#  #              #     #   #  #",
    r"#  #              #     #   #  #",
    r"#  #              ####  #      #",
    r"#  #              #     ###  ###",
    r"#  #        ----  #            #",
    r"#                 #  #         #",
    r"#           ----  #  #  #####  #",
    r"#                 #  #      #  #",
    r"#     /#\   ----  #  ####   #  #",
    r"#    /###\        #            #",
    r"################################",
];

struct Walls(Entity);

#[derive(Component)]
struct Chaser;

fn build(ctx: &mut Context) {
    let mut grid = SolidGrid::new(Vec2::splat(CELL));
    for (y, row) in (0..).zip(MAP) {
        for (x, letter) in (0..).zip(row.chars()) {
            let solid = match letter {
                '#' => Solid::Full,
                '-' => Solid::OneWay,
                '/' => Solid::slope(0.0, 1.0),
                '\\' => Solid::slope(1.0, 0.0),
                _ => continue,
            };
            grid.set(ivec2(x, y), solid);
        }
    }
    let walls = ctx.world.spawn((grid, Transform::IDENTITY));
    ctx.state.insert(Walls(walls));

    let block = |x, y, size, color| {
        (
            Transform::at(x, y),
            Collider::rect(size),
            Sprite::solid(size, color),
        )
    };
    let jumper = Platformer::new()
        .air_jumps(1)
        .wall_slide_speed(50.0)
        .wall_jump_speed(150.0);
    ctx.world
        .spawn((jumper, block(130.0, 60.0, vec2(10.0, 14.0), Color::CYAN)));
    let lift = Body::kinematic().velocity(vec2(30.0, 0.0));
    ctx.world
        .spawn((lift, block(120.0, 100.0, vec2(40.0, 6.0), Color::WHITE)));
    ctx.world.spawn((
        TopDown::new(),
        block(328.0, 72.0, Vec2::splat(12.0), Color::CYAN),
    ));
    for place in 0..10 {
        let look = block(
            312.0 + place as f32 * 18.0,
            216.0,
            Vec2::splat(8.0),
            Color::ORANGE,
        );
        ctx.world.spawn((TopDown::new().speed(40.0), Chaser, look));
    }
}

fn steer(ctx: &mut Context) {
    let input = &ctx.input;
    let axis = |less, more| f32::from(input.is_down(more)) - f32::from(input.is_down(less));
    for mut hero in ctx.world.query::<&mut Platformer>() {
        hero.steer(axis(Key::A, Key::D));
        hero.hold_jump(input.is_down(Key::W));
        if input.just_pressed(Key::W) {
            hero.jump();
        }
        if input.just_pressed(Key::S) {
            hero.drop_through();
        }
    }
    for mut hero in ctx.world.query_filtered::<&mut TopDown, Without<Chaser>>() {
        hero.steer(vec2(axis(Key::Left, Key::Right), axis(Key::Up, Key::Down)));
        if input.just_pressed(Key::Space) {
            hero.dash();
        }
    }
}

fn chase(ctx: &mut Context) -> Result {
    let heroes = ctx
        .world
        .query_filtered::<&Transform, (With<TopDown>, Without<Chaser>)>();
    let hero = heroes.single()?.position;
    let finder = Pathfinder::of(&ctx.world, ctx.state.get::<Walls>().0).ok_or("no walls")?;
    let field = ctx.state.get_or_default::<FlowField>();
    field.aim(finder, hero);
    for (at, mut chaser) in ctx
        .world
        .query_filtered::<(&Transform, &mut TopDown), With<Chaser>>()
    {
        chaser.steer(field.direction(at.position).unwrap_or_default());
    }
    Ok(())
}

fn shuttle(ctx: &mut Context) {
    for (at, mut lift) in ctx
        .world
        .query_filtered::<(&Transform, &mut Body), (Without<Platformer>, Without<TopDown>)>()
    {
        if !(100.0..180.0).contains(&at.position.x) {
            lift.velocity.x = 30f32.copysign(140.0 - at.position.x);
        }
    }
}

fn draw(ctx: &mut Context) {
    let stone = Color::hex(0x3b4566);
    for (cell, solid) in ctx
        .world
        .query::<&SolidGrid>()
        .iter()
        .flat_map(SolidGrid::cells)
    {
        let corner = cell.as_vec2() * CELL;
        if let Solid::Polygons(slopes) = solid {
            let points = [0, 1, 2].map(|point| corner + slopes[0].points[point] * CELL);
            ctx.draw.polygon(&points, stone);
        } else {
            let height = if *solid == Solid::OneWay { 3.0 } else { CELL };
            ctx.draw.rect(Rect::at(corner, vec2(CELL, height)), stone);
        }
    }
    ctx.draw
        .text("A, D: run   W: jump   S: drop", vec2(16.0, 1.0))
        .size(10.0);
    ctx.draw
        .text("Arrows: walk   Space: dash", vec2(304.0, 1.0))
        .size(10.0);
}

fn setup(systems: &mut Systems) {
    systems.add(Phase::Startup, build);
    systems.add(Phase::FixedUpdate, steer);
    systems.add(Phase::FixedUpdate, chase);
    systems.add(Phase::FixedUpdate, shuttle);
    systems.add(Phase::Render, draw);
}

fn main() -> Result {
    let config = Config::new("characters")
        .size(1024, 480)
        .virtual_size(512, 240);
    njin::create(config)
        .register(Module::new("characters", setup))
        .run()
}
