//! The systems that draw tilemaps and backdrops.

use crate::{Backdrop, LevelLayer, Tilemap, blocks::Scratch};
use njin_app::Context;
use njin_builtin::drawn_at;
use njin_core::{Transform, Vec2, glam::BVec2};
use njin_ecs::{DetectChangesMut, Entity, Or, Spawned, With};
use njin_render::{Call, Draw};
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

/// Where a map or a backdrop is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) at: Transform,
    /// The one camera that sees it there, or `None` for all.
    pub(crate) view: Option<usize>,
}

impl Place {
    pub(crate) fn restrict<K>(self, call: Call<K>) {
        if let Some(view) = self.view {
            call.view(view);
        }
    }
}

/// Lists the places of something at `at`. With parallax, each camera sees it at its own.
fn place(draw: &Draw, at: Transform, parallax: Vec2, origin: Vec2, places: &mut Vec<Place>) {
    places.clear();
    if parallax == Vec2::ONE {
        return places.push(Place { at, view: None });
    }
    let views = draw.views();
    places.extend(views.iter().enumerate().map(|(index, view)| {
        let eye = view.screen_to_world(view.viewport().center());
        let position = at.position + (eye - origin) * (1.0 - parallax);
        Place {
            at: Transform { position, ..at },
            view: Some(index).filter(|_| views.len() > 1),
        }
    }));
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
                place(
                    &ctx.draw,
                    at,
                    backdrop.parallax,
                    backdrop.parallax_origin,
                    &mut places,
                );
                for &place in &places {
                    backdrop.draw(&mut ctx.draw, place);
                }
            }
            if let Some(mut map) = ctx.world.get_mut::<Tilemap>(entity) {
                place(
                    &ctx.draw,
                    at,
                    map.parallax,
                    map.parallax_origin,
                    &mut places,
                );
                let map = map.bypass_change_detection();
                for &place in &places {
                    map.draw(&mut ctx.draw, place, now, &mut scratch);
                }
                map.blocks.end_frame();
            }
        }
    }
}
