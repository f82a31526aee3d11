use crate::drawn::{Drawn, Hidden};
use crate::{animation::Animator, stages::SPRITES};
use njin_app::{Context, Module};
use njin_core::Transform;
use njin_ecs::{Spawned, Without};
use njin_render::{Sprite, Texture};
use njin_schedule::Phase;

const DENSE: &str = "the components are all stored in tables";
static UNSEEN: Sprite = Sprite::new(Texture::WHITE).visible(false);

pub(crate) fn module() -> Module {
    Module::new("njin.sprite", |systems| {
        systems.add(Phase::Render, draw_sprites).in_stage(SPRITES);
    })
}

/// One query for each kind of sprite, so that the common one is three plain slices.
fn draw_sprites(ctx: &mut Context) {
    let Context { world, draw, .. } = ctx;

    type Plain = (Without<Drawn>, Without<Hidden>);
    let plain = world.query_filtered::<(&Transform, &Sprite, &Spawned), Plain>();
    for (places, sprites, ages) in plain.contiguous_iter().expect(DENSE) {
        draw.sprite_table(sprites.len(), move |row| {
            (places[row], &sprites[row], ages[row].order())
        });
    }

    let placed = world.query_filtered::<(&Drawn, &Sprite, &Spawned), Without<Animator>>();
    for (places, sprites, ages) in placed.contiguous_iter().expect(DENSE) {
        draw.sprite_table(sprites.len(), move |row| match places[row].0 {
            Some(at) => (at, &sprites[row], ages[row].order()),
            None => (Transform::IDENTITY, &UNSEEN, 0),
        });
    }

    let animated = world.query::<(&Drawn, &Animator, &Sprite, &Spawned)>();
    for (places, animators, sprites, ages) in animated.contiguous_iter().expect(DENSE) {
        draw.sprite_table(sprites.len(), move |row| match places[row].0 {
            Some(at) => (at, animators[row].frame_on(sprites[row]), ages[row].order()),
            None => (Transform::IDENTITY, UNSEEN, 0),
        });
    }
}
