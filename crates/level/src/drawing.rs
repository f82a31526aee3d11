//! The systems that draw tilemaps and backdrops.

use crate::{Backdrop, LevelLayer, Tilemap, blocks::Scratch};
use njin_app::Context;
use njin_builtin::Interpolated;
use njin_core::{Transform, Vec2, glam::BVec2};
use njin_ecs::{DetectChangesMut, Entity, GlobalTransform, Or, Spawned, With};
use std::time::Duration;

/// Tiled draws a picture that is at half a pixel on the next pixel, and the renderer on the one
/// before. Moving it by so many pixels makes them agree.
pub(crate) const NUDGE: f32 = 1.0 / 128.0;

/// The axes on which a place needs the [`NUDGE`].
pub(crate) fn is_half(place: Vec2) -> BVec2 {
    let past = place.fract_gl() - 0.5;
    past.cmpgt(Vec2::splat(-1e-4)) & past.cmplt(Vec2::splat(NUDGE))
}

pub(crate) fn game_time(ctx: &Context) -> Duration {
    Duration::try_from_secs_f64(ctx.time.elapsed_game()).unwrap_or_default()
}

/// Sorts the layers of y-sorted maps, for as long as there are such maps.
pub(crate) fn sort_layers() -> impl FnMut(&mut Context) {
    let mut borrowed = Vec::new();
    move |ctx| {
        borrowed
            .drain(..)
            .for_each(|layer| ctx.draw.set_y_sort(layer, false));
        for map in ctx.world.query::<&Tilemap>() {
            if map.y_sort && !ctx.draw.is_y_sorted(map.layer) {
                ctx.draw.set_y_sort(map.layer, true);
                borrowed.push(map.layer);
            }
        }
    }
}

/// Oldest first, so that the order within a layer is that of spawning.
pub(crate) fn draw_maps() -> impl FnMut(&mut Context) {
    type Place<'a> = (
        &'a Transform,
        Option<&'a GlobalTransform>,
        Option<&'a Interpolated>,
    );
    let (mut found, mut scratch) = (Vec::new(), Scratch::default());
    move |ctx| {
        let drawn = ctx
            .world
            .query_filtered::<(Entity, &Spawned, Place), Or<(With<Tilemap>, With<Backdrop>)>>();
        for (entity, spawned, (local, global, motion)) in drawn {
            let own = motion.map_or(*local, |motion| motion.blend(*local, ctx.time.alpha()));
            found.push((
                spawned.order(),
                entity,
                global.map_or(own, GlobalTransform::get),
            ));
        }
        if found.is_empty() {
            return;
        }
        found.sort_unstable_by_key(|(age, ..)| *age);
        let view = ctx
            .draw
            .views()
            .iter()
            .find(|view| view.camera().target.is_none());
        let eye = view.map_or(Vec2::ZERO, |view| {
            view.screen_to_world(view.viewport().center())
        });
        let now = game_time(ctx);
        for (_, entity, mut at) in found.drain(..) {
            if ctx.world.has::<LevelLayer>(entity) {
                at.position += Vec2::from(is_half(at.position)) * NUDGE;
            }
            let shifted = |parallax: Vec2, origin: Vec2| Transform {
                position: at.position + (eye - origin) * (1.0 - parallax),
                ..at
            };
            if let Some(backdrop) = ctx.world.get::<Backdrop>(entity) {
                backdrop.draw(
                    &mut ctx.draw,
                    shifted(backdrop.parallax, backdrop.parallax_origin),
                );
            }
            if let Some(mut map) = ctx.world.get_mut::<Tilemap>(entity) {
                let at = shifted(map.parallax, map.parallax_origin);
                map.bypass_change_detection()
                    .draw(&mut ctx.draw, at, now, &mut scratch);
            }
        }
    }
}
