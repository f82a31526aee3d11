//! Shifts what moves with a snapped camera to whole pixels of its picture: its target and its own
//! children.

use super::Follow;
use crate::drawn::adjust_families;
use njin_app::Context;
use njin_core::{Transform, Vec2};
use njin_ecs::{Entity, Spawned};
use njin_render::Camera;

/// The system that shifts them. Its lists are kept only so that it does not allocate.
pub(super) fn snap_to_pixels() -> impl FnMut(&mut Context) {
    let (mut families, mut scratch) = (Vec::new(), Vec::new());
    move |ctx| {
        find_families(ctx, &mut families);
        let world = &mut ctx.world;
        for (index, &(_, root, shift)) in families.iter().enumerate() {
            // The oldest camera decides, for an entity that several would shift.
            let is_taken = |entity| families[..index].iter().any(|it| it.1 == entity);
            if world.lineage(root).any(is_taken) {
                continue;
            }
            scratch.push(root);
            adjust_families(world, &mut scratch, is_taken, |at| {
                let position = at.position + shift;
                Some(Transform { position, ..at })
            });
        }
        families.clear();
    }
}

/// The root of each family, with its shift, oldest camera first.
fn find_families(ctx: &mut Context, families: &mut Vec<(u64, Entity, Vec2)>) {
    let scales = ctx.draw.views().iter().map(|view| view.scale());
    let finest = scales.fold(0.0, f32::max);
    let cameras = ctx.world.query::<(Entity, &Spawned, &Camera, &Follow)>();
    for (entity, spawned, camera, follow) in cameras {
        let Some(scroll) = follow.scroll().filter(|_| camera.active) else {
            continue;
        };
        let age = spawned.order() * 2;
        families.push((age, entity, scroll.camera_shift()));
        // A minimap's pixels would show as large steps in the main view.
        if scroll.grid.scale > finest * 0.99 {
            families.push((age + 1, follow.target, scroll.target_shift()));
        }
    }
    families.retain(|&(.., shift)| shift != Vec2::ZERO);
    families.sort_unstable_by_key(|&(age, ..)| age);
}
