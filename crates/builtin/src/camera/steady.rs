//! Draws the sprites that ride with a snapped camera at whole pixels of its picture: those of its
//! target, and its own children.

use super::Follow;
use crate::interpolation::drawn_transform;
use njin_app::Context;
use njin_core::{Transform, Vec2};
use njin_ecs::{Children, DetectChangesMut, Entity, Registry, Spawned};
use njin_render::{Camera, Sprite};

/// Its lists are kept only so that it does not allocate.
#[derive(Default)]
pub(crate) struct Steadied {
    families: Vec<(u64, Entity, Vec2)>,
    unvisited: Vec<Entity>,
    lineage: Vec<Transform>,
    entities: Vec<Entity>,
    sprites: Vec<(Transform, Sprite, u64)>,
}

impl Steadied {
    /// Draws them, and hides them from `draw_others`, whose loops then need no test for them.
    pub(crate) fn draw(&mut self, ctx: &mut Context, draw_others: fn(&mut Context)) {
        self.find_families(ctx);
        for index in 0..self.families.len() {
            let (_, root, shift) = self.families[index];
            self.take_family(&mut ctx.world, root, shift, ctx.time.alpha());
        }
        draw_others(ctx);
        let sprites = &self.sprites;
        ctx.draw.sprite_table(sprites.len(), |row| {
            let (at, sprite, age) = &sprites[row];
            (*at, sprite, *age)
        });
        self.sprites.clear();
        for entity in self.entities.drain(..) {
            set_visible(&mut ctx.world, entity, true);
        }
    }

    fn find_families(&mut self, ctx: &mut Context) {
        self.families.clear();
        let scales = ctx.draw.views().iter().map(|view| view.scale());
        let finest = scales.fold(0.0, f32::max);
        let cameras = ctx.world.query::<(Entity, &Spawned, &Camera, &Follow)>();
        for (entity, spawned, camera, follow) in cameras {
            let Some(scroll) = follow.scroll().filter(|_| camera.active) else {
                continue;
            };
            let age = spawned.order() * 2;
            self.families.push((age, entity, scroll.camera_shift()));
            // A minimap's pixels would show as large steps in the main view.
            if scroll.grid.scale > finest * 0.99 {
                self.families
                    .push((age + 1, follow.target, scroll.target_shift()));
            }
        }
        self.families.retain(|&(.., shift)| shift != Vec2::ZERO);
        self.families.sort_unstable_by_key(|&(age, ..)| age);
    }

    fn take_family(&mut self, world: &mut Registry, root: Entity, shift: Vec2, alpha: f32) {
        self.unvisited.push(root);
        while let Some(entity) = self.unvisited.pop() {
            self.unvisited.extend(children(world, entity));
            if let Some(&sprite) = world.get::<Sprite>(entity).filter(|sprite| sprite.visible)
                && let Some(age) = world.get::<Spawned>(entity).map(Spawned::order)
                && let Some(mut at) = drawn_transform(world, entity, alpha, &mut self.lineage)
            {
                at.position += shift;
                self.sprites.push((at, sprite, age));
                self.entities.push(entity);
                set_visible(world, entity, false);
            }
        }
    }
}

/// From a target to the corner of its sprite, or else of its first child's, as if it were upright.
pub(super) fn sprite_corner(ctx: &Context, target: Entity, drawn: Transform) -> Option<Vec2> {
    let world = &ctx.world;
    let own = world.get::<Sprite>(target);
    let (sprite, local) = own.map(|own| (own, &Transform::IDENTITY)).or_else(|| {
        children(world, target).find_map(|child| world.get(child).zip(world.get(child)))
    })?;
    let size = match sprite.source {
        Some(source) => source.size(),
        None => ctx.draw.graphics().texture_size(sprite.texture)?.as_vec2(),
    };
    let corner = (local.position - sprite.origin * size * local.scale) * drawn.scale;
    corner.is_finite().then_some(corner)
}

fn children(world: &Registry, parent: Entity) -> impl Iterator<Item = Entity> {
    world.get::<Children>(parent).into_iter().flatten().copied()
}

fn set_visible(world: &mut Registry, entity: Entity, visible: bool) {
    if let Some(mut sprite) = world.get_mut::<Sprite>(entity) {
        sprite.bypass_change_detection().visible = visible;
    }
}
