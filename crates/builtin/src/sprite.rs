use crate::{Interpolated, camera::Steadied, interpolation::resolve_hierarchy};
use njin_app::{Context, Module};
use njin_core::Transform;
use njin_ecs::{ChildOf, GlobalTransform, Spawned, With, Without};
use njin_render::Sprite;
use njin_schedule::Phase;

const DENSE: &str = "the components are all stored in tables";

pub(crate) fn module() -> Module {
    Module::new("njin.sprite", |systems| {
        crate::tween::setup(systems);
        crate::animation::setup(systems);
        systems.add(Phase::Render, place_late_children);
        let mut steadied = Steadied::default();
        let draw = move |ctx: &mut Context| steadied.draw(ctx, draw_sprites);
        systems.add(Phase::Render, draw).named("draw_sprites");
    })
}

/// A child made in `PreRender` would otherwise be drawn as a root for one frame.
fn place_late_children(ctx: &mut Context) {
    type Unplaced = (With<ChildOf>, Without<GlobalTransform>);
    if !ctx.world.query_filtered::<(), Unplaced>().is_empty() {
        resolve_hierarchy(ctx);
    }
}

/// One query for each way of placing a sprite, so that the common one is three plain slices.
fn draw_sprites(ctx: &mut Context) {
    let Context {
        world, draw, time, ..
    } = ctx;

    type Plain = (Without<GlobalTransform>, Without<Interpolated>);
    let plain = world.query_filtered::<(&Transform, &Sprite, &Spawned), Plain>();
    for (places, sprites, ages) in plain.contiguous_iter().expect(DENSE) {
        draw.sprite_table(sprites.len(), move |row| {
            (places[row], &sprites[row], ages[row].order())
        });
    }

    let alpha = time.alpha();
    let moving = world
        .query_filtered::<(&Transform, &Interpolated, &Sprite, &Spawned), Without<GlobalTransform>>(
        );
    for (places, motions, sprites, ages) in moving.contiguous_iter().expect(DENSE) {
        let place = move |row: usize| motions[row].blend(places[row], alpha);
        draw.sprite_table(sprites.len(), move |row| {
            (place(row), &sprites[row], ages[row].order())
        });
    }

    let children = world.query::<(&GlobalTransform, &Sprite, &Spawned)>();
    for (places, sprites, ages) in children.contiguous_iter().expect(DENSE) {
        draw.sprite_table(sprites.len(), move |row| {
            (places[row].get(), &sprites[row], ages[row].order())
        });
    }
}
