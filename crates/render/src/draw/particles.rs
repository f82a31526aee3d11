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
    sequence: u64,
}

impl Draw {
    /// Reserves a cloud: `count` particles in world space that all show one picture. Add every cloud,
    /// then call [`particles`](Self::particles) once in the same frame to place them. Many small
    /// clouds then cost no more than one large one.
    ///
    /// `key` is any number by which you know the cloud. `sprite` gives the texture, source rectangle,
    /// flash, layer, blend mode and shader; its tint, origin, flips and y offset are not used.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// # let mut renderer = Renderer::offscreen(&graphics, Backend::Auto)?;
    /// let clouds = [vec![vec2(4.0, 4.0), vec2(20.0, 4.0)], vec![vec2(4.0, 20.0)]];
    /// for (key, points) in clouds.iter().enumerate() {
    ///     draw.reserve_particles(key, &Sprite::new(Texture::WHITE), points.len());
    /// }
    /// let red = |&point: &Vec2| (Transform::from(point).scale(vec2(4.0, 4.0)), [255, 0, 0, 255]);
    /// draw.particles(|key, range| clouds[key][range].iter().map(red));
    /// assert_eq!(renderer.capture(&mut draw)?.pixel(4, 20), [255, 0, 0, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn reserve_particles(&mut self, key: usize, sprite: &Sprite, count: usize) {
        let sequence = self.next_sequence();
        let store = self.graphics.lock();
        let Some(region) = store
            .textures
            .region(sprite.texture)
            .filter(|_| sprite.visible)
        else {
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
            sequence,
        });
    }

    /// Draws the clouds that [`reserve_particles`](Self::reserve_particles) has reserved since the last call.
    ///
    /// `quads(key, range)` yields a transform and an RGBA colour for each particle in that range of a
    /// cloud. The position is the particle's centre, and the scale is its size in world units. `quads`
    /// may run on several threads. Particles that no camera sees are culled, so set the cameras first.
    ///
    /// # Panics
    /// It may if `quads` yields more particles than `range` holds.
    ///
    /// ```
    /// # use {njin_core::*, njin_render::*};
    /// # let graphics = Graphics::new();
    /// # let mut draw = Draw::new(&graphics, Screen::new(32, 32));
    /// draw.reserve_particles(0, &Sprite::new(Texture::WHITE), 100);
    /// let star = |index| (Transform::at(index as f32 * 3.0, 8.0), [255; 4]);
    /// draw.particles(|_key, range| range.map(star));
    /// ```
    pub fn particles<Quads: Iterator<Item = (Transform, [u8; 4])>>(
        &mut self,
        quads: impl Fn(usize, Range<usize>) -> Quads + Sync,
    ) {
        let (seen, clouds) = (self.visible(), &self.arenas.clouds);
        let Some(last) = clouds.last() else { return };
        self.frame
            .list(Space::World)
            .fill(last.end, |rows, writer| {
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
                            let order = Order::new(cloud.layer, y, cloud.sequence);
                            writer.push(order, instance, || cloud.material);
                        }
                    }
                }
            });
        self.arenas.clouds.clear();
    }
}
