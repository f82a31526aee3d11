//! Clouds of one picture each, packed together so that many small ones cost no more than a large one.

use super::{Draw, Space};
use crate::{Sprite, instance::Instance, material::Material, order::Order};
use njin_core::Transform;
use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Cloud {
    key: usize,
    /// Its place among the particles of all the clouds.
    start: usize,
    end: usize,
    model: Instance,
    material: Material,
    layer: i16,
    by_y: bool,
    age: u64,
}

impl Draw {
    /// Sets aside `count` copies of a picture in world space, for `pack_clouds` to place.
    #[doc(hidden)]
    pub fn add_cloud(&mut self, key: usize, sprite: &Sprite, count: usize) {
        let age = self.next_age();
        let store = self.graphics.lock();
        let Some(region) = store.textures.region(sprite.texture) else {
            return;
        };
        let start = self.arenas.clouds.last().map_or(0, |last| last.end);
        self.arenas.clouds.push(Cloud {
            key,
            start,
            end: start + count,
            model: Instance::sprite(&Transform::IDENTITY, sprite, region),
            material: Material::of_sprite(sprite, region),
            layer: sprite.layer,
            by_y: self.y_sorted.contains(sprite.layer),
            age,
        });
    }

    /// Draws the clouds added since the last call. `quads(key, part)` gives the place and colour
    /// of each particle in that part of a cloud; the scale is the size in pixels.
    #[doc(hidden)]
    pub fn pack_clouds<Quads: Iterator<Item = (Transform, [u8; 4])>>(
        &mut self,
        quads: impl Fn(usize, Range<usize>) -> Quads + Sync,
    ) {
        let (seen, clouds) = (self.visible(), &self.arenas.clouds);
        let Some(last) = clouds.last() else { return };
        self.frame
            .list(Space::World)
            .fill(last.end, |rows, filler| {
                let (min, max) = (seen.min(), seen.max());
                let first = clouds.partition_point(|cloud| cloud.end <= rows.start);
                // Copies can stay in registers.
                for &cloud in clouds[first..].iter().take_while(|it| it.start < rows.end) {
                    let [from, to] = [rows.start.max(cloud.start), rows.end.min(cloud.end)];
                    for (at, color) in quads(cloud.key, from - cloud.start..to - cloud.start) {
                        let instance = Instance {
                            position: at.position.into(),
                            size: at.scale.into(),
                            rotation: at.rotation,
                            tint: u32::from_le_bytes(color),
                            ..cloud.model
                        };
                        if instance.touches(min, max) {
                            let y = cloud.by_y.then_some(at.position.y);
                            let order = Order::new(cloud.layer, y, cloud.age);
                            filler.push(order, instance, || cloud.material);
                        }
                    }
                }
            });
        self.arenas.clouds.clear();
    }
}
