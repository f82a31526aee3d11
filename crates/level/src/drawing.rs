//! The systems that draw tilemaps and backdrops.

use crate::blocks::{Scratch, Style};
use crate::{Backdrop, LevelLayer, Tilemap, view::list_places};
use njin_app::Context;
use njin_builtin::drawn_at;
use njin_core::{Vec2, glam::BVec2};
use njin_ecs::{DetectChangesMut, Entity, Or, Spawned, With};
use std::time::Duration;

/// Tiled draws a picture that is at half a pixel on the next pixel, and the renderer on the one
/// before. This offset, in pixels, makes them agree.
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
    let mut sorted = Vec::new();
    move |ctx| {
        sorted
            .drain(..)
            .for_each(|layer| ctx.draw.set_y_sort(layer, false));
        for map in ctx.world.query::<&Tilemap>() {
            if map.y_sort && !ctx.draw.is_y_sorted(map.layer) {
                ctx.draw.set_y_sort(map.layer, true);
                sorted.push(map.layer);
            }
        }
    }
}

/// Oldest first, so that the order within a layer is that of spawning.
pub(crate) fn draw_maps() -> impl FnMut(&mut Context) {
    let (mut found, mut places, mut scratch) = (Vec::new(), Vec::new(), Scratch::default());
    move |ctx| {
        type IsDrawn = Or<(With<Tilemap>, With<Backdrop>)>;
        let drawn = ctx.world.query_filtered::<(Entity, &Spawned), IsDrawn>();
        found.extend(drawn.iter().map(|(entity, age)| (age.order(), entity)));
        if found.is_empty() {
            return;
        }
        found.sort_unstable_by_key(|(age, ..)| *age);
        let now = game_time(ctx);
        for (_, entity) in found.drain(..) {
            let Some(mut at) = drawn_at(&ctx.world, entity) else {
                continue;
            };
            if ctx.world.has::<LevelLayer>(entity) {
                at.position += Vec2::from(is_half(at.position)) * NUDGE;
            }
            if let Some(backdrop) = ctx.world.get::<Backdrop>(entity) {
                let (parallax, origin) = (backdrop.parallax, backdrop.parallax_origin);
                list_places(&ctx.draw, at, parallax, origin, &mut places);
                for &place in &places {
                    backdrop.draw(&mut ctx.draw, place);
                }
            }
            if let Some(mut map) = ctx.world.get_mut::<Tilemap>(entity) {
                let map = map.bypass_change_detection();
                let (parallax, origin) = (map.parallax, map.parallax_origin);
                list_places(&ctx.draw, at, parallax, origin, &mut places);
                let now = if map.picture_only {
                    Duration::ZERO
                } else {
                    now
                };
                for &place in places.iter().filter(|_| map.visible) {
                    let style = Style {
                        place,
                        tint: map.tint,
                        blend: map.blend,
                        layer: map.layer,
                        y_sort: map.y_sort,
                    };
                    (map.blocks).draw(&map.tiles, &mut ctx.draw, &style, now, &mut scratch);
                }
                map.blocks.end_frame();
            }
        }
    }
}
