//! The hot path: sprites packed straight into instances, with no command in between.

use super::{Draw, Space};
use crate::{
    Batch, Blend, Sprite,
    instance::Instance,
    list::ChunkWriter,
    material::Material,
    order::{Order, YSortedLayers},
    textures::{AtlasRegions, Textures},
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
        if self.scope.is_some() {
            return sprites.for_each(|(at, sprite)| drop(self.sprite(sprite, at)));
        }
        let sequence = self.next_sequence();
        // The iterator may load a texture, so it runs while the graphics are not locked.
        loop {
            self.arenas
                .sprites
                .extend(sprites.by_ref().take(SPRITES_PER_LOCK));
            if self.arenas.sprites.is_empty() {
                return;
            }
            self.pack_gathered(sequence);
        }
    }

    fn pack_gathered(&mut self, sequence: u64) {
        let (store, list) = (self.graphics.lock(), self.frame.list(self.space));
        for (at, sprite) in self.arenas.sprites.drain(..) {
            if let Some(region) = store
                .textures
                .region(sprite.texture)
                .filter(|_| sprite.visible)
            {
                let order =
                    self.y_sorted
                        .order(sprite.layer, at.position.y + sprite.y_offset, sequence);
                let material = Material::of_sprite(&sprite, region);
                list.push(order, Instance::sprite(&at, &sprite, region), &material);
            }
        }
    }

    /// Draws `rows` sprites in world space, straight from your own arrays. It is the fastest way to
    /// draw many sprites that change every frame, and the engine draws entities with it.
    ///
    /// `row(index)` returns a sprite, its transform, and a sequence number below 2⁴⁷. Within a layer,
    /// sprites are drawn in order of that number, and before the frame's other calls.
    ///
    /// Large tables are split among threads. Sprites that no camera sees are culled, so set the cameras
    /// first. `row` must not use the [`Graphics`](crate::Graphics), which is locked during the call.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// let places = [Transform::at(4.0, 4.0), Transform::at(20.0, 4.0)];
    /// let sprites = [Color::RED, Color::WHITE].map(|color| Sprite::solid(vec2(8.0, 8.0), color));
    /// draw.sprite_table(2, |row| (places[row], &sprites[row], row as u64));
    /// assert_eq!(renderer.capture(&mut draw)?.pixel(20, 4), [255; 4]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn sprite_table<S: Borrow<Sprite>>(
        &mut self,
        rows: usize,
        row: impl Fn(usize) -> (Transform, S, u64) + Copy + Sync,
    ) {
        let seen = self.visible();
        let store = self.graphics.lock();
        let packer = Packer {
            textures: &store.textures,
            atlas: store.textures.atlas_regions(),
            y_sorted: &self.y_sorted,
            min: seen.min(),
            max: seen.max(),
        };
        self.frame.list(Space::World).fill(rows, |rows, writer| {
            // Copies can stay in registers.
            let (packer, row) = (packer, row);
            for index in rows {
                let (at, sprite, sequence) = row(index);
                if !packer.pack_common(&at, sprite.borrow(), sequence, writer) {
                    let (at, sprite, sequence) = row(index);
                    writer.through_memory(|writer| {
                        packer.pack(&at, sprite.borrow(), sequence, writer)
                    });
                }
            }
        });
    }
}

#[derive(Clone, Copy)]
struct Packer<'a> {
    textures: &'a Textures,
    atlas: AtlasRegions<'a>,
    y_sorted: &'a YSortedLayers,
    /// The corners of what the cameras see.
    min: Vec2,
    max: Vec2,
}

impl Packer<'_> {
    /// Returns false, and does nothing, unless the sprite has the default material and no flash.
    #[inline(always)]
    fn pack_common(
        self,
        at: &Transform,
        sprite: &Sprite,
        sequence: u64,
        writer: &mut ChunkWriter,
    ) -> bool {
        if !sprite.visible {
            return true;
        }
        if let (Blend::Alpha | Blend::Additive, None, false) =
            (sprite.blend, sprite.shader, sprite.flash > 0.0)
            && let Some(region) = self.atlas.get(sprite.texture)
        {
            let instance = Instance::sprite(at, sprite, region);
            self.push(instance, (at, sprite, sequence), writer, || {
                Material::DEFAULT
            });
            return true;
        }
        false
    }

    #[inline(never)]
    fn pack(self, at: &Transform, sprite: &Sprite, sequence: u64, writer: &mut ChunkWriter) {
        if let Some(region) = self.textures.region(sprite.texture) {
            let instance = Instance::sprite(at, sprite, region);
            self.push(instance, (at, sprite, sequence), writer, || {
                Material::of_sprite(sprite, region).isolate_for_backdrop(&instance)
            });
        }
    }

    #[inline(always)]
    fn push(
        self,
        instance: Instance,
        (at, sprite, sequence): (&Transform, &Sprite, u64),
        writer: &mut ChunkWriter,
        material: impl Fn() -> Material,
    ) {
        if instance.touches(self.min, self.max) {
            let (y, sequence) = (
                at.position.y + sprite.y_offset,
                sequence % Order::FIRST_CALL,
            );
            writer.push(
                self.y_sorted.order(sprite.layer, y, sequence),
                instance,
                material,
            );
        } else {
            writer.culled += 1;
        }
    }
}
