//! The hot path: sprites packed straight into instances, with no command in between.

use super::{Draw, Space};
use crate::{
    Batch, Sprite,
    instance::Instance,
    list::Filler,
    material::Material,
    order::{Order, YSortedLayers},
    textures::Textures,
};
use njin_core::{Transform, Vec2};
use std::borrow::Borrow;

const SPRITES_PER_LOCK: usize = 256;

impl Draw {
    /// Many sprites in one call, such as particles: faster than [`sprite`](Self::sprite) for each.
    /// Each keeps its own layer.
    pub fn sprites(&mut self, sprites: impl IntoIterator<Item = (Transform, Sprite)>) {
        // One more than a frame can hold is enough for the renderer to report the limit.
        let mut sprites = sprites.into_iter().take(Batch::MAX_SPRITES + 1).fuse();
        let age = self.next_age();
        // The iterator may load a texture, so it runs while the graphics are not locked.
        loop {
            self.arenas
                .sprites
                .extend(sprites.by_ref().take(SPRITES_PER_LOCK));
            if self.arenas.sprites.is_empty() {
                return;
            }
            self.pack_gathered(age);
        }
    }

    fn pack_gathered(&mut self, age: u64) {
        let (store, list) = (self.graphics.lock(), self.frame.list(self.space));
        for (at, sprite) in self.arenas.sprites.drain(..) {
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
    #[doc(hidden)]
    pub fn sprite_table<S: Borrow<Sprite>>(
        &mut self,
        rows: usize,
        row: impl Fn(usize) -> (Transform, S, u64) + Copy + Sync,
    ) {
        let seen = self.visible();
        let store = self.graphics.lock();
        let packer = Packer {
            textures: &store.textures,
            y_sorted: &self.y_sorted,
            min: seen.min(),
            max: seen.max(),
        };
        self.frame.list(Space::World).fill(rows, |rows, filler| {
            // Copies can stay in registers.
            let (packer, row) = (packer, row);
            for index in rows {
                let (at, sprite, age) = row(index);
                packer.pack((at, sprite.borrow(), age), filler);
            }
        });
    }
}

#[derive(Clone, Copy)]
struct Packer<'a> {
    textures: &'a Textures,
    y_sorted: &'a YSortedLayers,
    /// The corners of what the cameras see.
    min: Vec2,
    max: Vec2,
}

impl Packer<'_> {
    #[inline(always)]
    fn pack(self, (at, sprite, age): (Transform, &Sprite, u64), filler: &mut Filler) {
        let (true, Some(region)) = (sprite.visible, self.textures.region(sprite.texture)) else {
            return;
        };
        let instance = Instance::sprite(&at, sprite, region);
        if instance.touches(self.min, self.max) {
            let y = at.position.y + sprite.y_offset;
            let order = self
                .y_sorted
                .order(sprite.layer, y, age % Order::FIRST_CALL_AGE);
            filler.push(order, instance, || {
                Material::of_sprite(sprite, region).single_if_reading(&instance)
            });
        } else {
            filler.culled += 1;
        }
    }
}
