//! The hot path: sprites packed straight into instances, with no command in between.

use super::{Draw, Space};
use crate::{
    Sprite, View,
    instance::Instance,
    list::{Chunk, Material, Order},
    parallel,
};
use njin_core::{Rect, Transform};

impl Draw {
    /// Many sprites in one call, such as particles: faster than [`sprite`](Self::sprite) for each.
    /// Each keeps its own layer. The iterator must not use the [`Graphics`](crate::Graphics),
    /// which is locked meanwhile.
    pub fn sprites(&mut self, sprites: impl IntoIterator<Item = (Transform, Sprite)>) {
        let age = self.next_age();
        let (store, list) = (self.graphics.lock(), self.frame.list(self.space));
        for (at, sprite) in sprites {
            if let Some(region) = store
                .textures
                .region(sprite.texture)
                .filter(|_| sprite.visible)
            {
                let order = self
                    .y_sorted
                    .order(sprite.layer, at.position.y + sprite.y_offset, age);
                let material = Material::of_sprite(&sprite, region);
                list.push(order, Instance::sprite(&at, &sprite, region), &material);
            }
        }
    }

    /// The sprites of a table of entities, in world space: `row(index)` gives the place, sprite and
    /// spawn number (below 2⁴⁷) of each. Within a layer they are drawn by that number, before the
    /// draw calls.
    ///
    /// Large tables are shared among threads. Sprites that no camera sees are culled, so set the
    /// cameras first. `row` must not use the [`Graphics`](crate::Graphics), which is locked meanwhile.
    pub fn sprite_table<'a>(
        &mut self,
        rows: usize,
        row: impl Fn(usize) -> (Transform, &'a Sprite, u64) + Sync,
    ) {
        let seen = visible(&self.views);
        let (min, max) = (seen.min(), seen.max());
        let store = self.graphics.lock();
        let (textures, y_sorted) = (&store.textures, &self.y_sorted);
        let chunks = self
            .frame
            .list(Space::World)
            .add_chunks(rows.div_ceil(Chunk::CAPACITY));
        parallel::for_each(
            chunks.len(),
            chunks.iter_mut().enumerate(),
            |(number, chunk)| {
                let first = number * Chunk::CAPACITY;
                for index in first..rows.min(first + Chunk::CAPACITY) {
                    let (at, sprite, age) = row(index);
                    let Some(region) = textures.region(sprite.texture).filter(|_| sprite.visible)
                    else {
                        continue;
                    };
                    let instance = Instance::sprite(&at, sprite, region);
                    if instance.touches(min, max) {
                        let age = age % Order::FIRST_CALL_AGE;
                        let order =
                            y_sorted.order(sprite.layer, at.position.y + sprite.y_offset, age);
                        chunk.push(order, instance, &Material::of_sprite(sprite, region));
                    } else {
                        chunk.culled += 1;
                    }
                }
            },
        );
    }
}

/// A rectangle around all of the world that any view shows.
pub(super) fn visible(views: &[View]) -> Rect {
    views
        .iter()
        .map(View::visible)
        .reduce(Rect::union)
        .unwrap_or_default()
}
