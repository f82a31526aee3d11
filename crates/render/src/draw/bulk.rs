//! The hot path: sprites packed straight into instances, with no command in between.

use super::{Draw, Space};
use crate::{
    Sprite,
    instance::Instance,
    list::{Filler, Material, Order, YSortedLayers},
    store::textures::Textures,
};
use njin_core::{Transform, Vec2};

const SPRITES_PER_LOCK: usize = 256;
/// Fewer particles than this are not worth a chunk of their own.
const MANY_PARTICLES: usize = 1024;

impl Draw {
    /// Many sprites in one call, such as particles: faster than [`sprite`](Self::sprite) for each.
    /// Each keeps its own layer.
    pub fn sprites(&mut self, sprites: impl IntoIterator<Item = (Transform, Sprite)>) {
        let (age, mut sprites) = (self.next_age(), sprites.into_iter().fuse());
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
    pub fn sprite_table<'a>(
        &mut self,
        rows: usize,
        row: impl Fn(usize) -> (Transform, &'a Sprite, u64) + Copy + Sync,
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
                packer.pack(row(index), filler);
            }
        });
    }

    /// One picture many times over, in world space and in the order of `rows`. `quad` gives each
    /// one's place and colour; its scale is the size in pixels.
    #[doc(hidden)]
    pub fn particles<Row: Sync>(
        &mut self,
        sprite: &Sprite,
        rows: &[Row],
        quad: impl Fn(&Row) -> (Transform, [u8; 4]) + Copy + Sync,
    ) {
        let Some(region) = self
            .graphics
            .lock()
            .textures
            .region(sprite.texture)
            .copied()
        else {
            return;
        };
        let model = Instance::sprite(&Transform::IDENTITY, sprite, &region);
        let material = Material::of_sprite(sprite, &region);
        let (age, seen, layer) = (self.next_age(), self.visible(), sprite.layer);
        let (min, max, by_y) = (seen.min(), seen.max(), self.y_sorted.contains(layer));
        let pack = move |row: &Row| {
            let (at, color) = quad(row);
            let instance = Instance {
                position: at.position.into(),
                size: at.scale.into(),
                rotation: at.rotation,
                tint: u32::from_le_bytes(color),
                ..model
            };
            let order = Order::new(layer, by_y.then_some(at.position.y), age);
            instance.touches(min, max).then_some((order, instance))
        };
        let list = self.frame.list(Space::World);
        if rows.len() < MANY_PARTICLES {
            for (order, instance) in rows.iter().filter_map(pack) {
                list.push(order, instance, &material);
            }
            return;
        }
        list.fill(rows.len(), |range, filler| {
            // Copies can stay in registers.
            let (pack, material) = (pack, material);
            for row in &rows[range] {
                if let Some((order, instance)) = pack(row) {
                    filler.push(order, instance, || material);
                }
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
            filler.push(order, instance, || Material::of_sprite(sprite, region));
        } else {
            filler.culled += 1;
        }
    }
}
