//! A light in the world, with its numbers checked.

use crate::{Light, LightKind};
use njin_core::glam::{Mat2, Vec3};
use njin_core::{Color, Rect, Transform, Vec2, math};
use njin_render::{Graphics, Texture};
use std::f32::consts::{PI, SQRT_2};

/// Past this an `f32` cannot tell one pixel from the next.
pub(crate) const MAX_DISTANCE: f32 = 16_777_216.0;
/// Enough to turn the darkest grey white.
const MAX_BRIGHTNESS: f32 = 256.0;

/// `None` if a number is not finite.
pub(crate) fn brightness(color: Color, intensity: f32) -> Option<Vec3> {
    let light = Vec3::new(color.r, color.g, color.b) * color.a * intensity;
    let most = Vec3::splat(MAX_BRIGHTNESS);
    light.is_finite().then(|| light.clamp(-most, most))
}

#[derive(Clone, Copy)]
pub(crate) struct Picture {
    pub(crate) texture: Texture,
    size: Vec2,
    /// From an offset in the world to the picture, whose sides are at -0.5 and 0.5.
    pub(crate) to_uv: Mat2,
}

#[derive(Clone, Copy)]
pub(crate) struct Placed {
    pub(crate) position: Vec2,
    /// The direction that it shines in.
    pub(crate) axis: Vec2,
    pub(crate) is_directional: bool,
    pub(crate) color: Vec3,
    pub(crate) radius: f32,
    pub(crate) falloff: f32,
    /// The cosines of the angles from the axis at which it is off, and at full strength.
    pub(crate) cone: [f32; 2],
    pub(crate) picture: Option<Picture>,
    /// 0 if it casts no shadows.
    pub(crate) mask: u32,
    pub(crate) softness: f32,
    pub(crate) height: f32,
    pub(crate) bands: f32,
}

impl Placed {
    /// No light of `light` falls further than this from its entity, before that is scaled.
    pub(crate) fn extent(light: &Light) -> f32 {
        match light.kind {
            LightKind::Directional => f32::INFINITY,
            _ => light.radius * SQRT_2 + light.offset.length(),
        }
    }

    /// `None` if it gives no light.
    pub(crate) fn new(light: &Light, at: Transform, graphics: &Graphics) -> Option<Self> {
        let color = brightness(light.color, light.intensity).filter(|it| *it != Vec3::ZERO)?;
        let turn = Vec2::from_angle(at.rotation);
        let position = at.position + turn.rotate(light.offset * at.scale);
        let is_directional = light.kind == LightKind::Directional;
        let radius = light.radius * at.scale.abs().max_element();
        let numbers = [light.falloff, light.angle, light.feather, light.softness];
        let is_usable = (numbers.iter().chain(&[light.height, radius])).all(|it| it.is_finite())
            && position.abs().cmplt(Vec2::splat(MAX_DISTANCE)).all()
            && (radius > 1e-6 || is_directional)
            && (light.angle > 0.0 || light.kind != LightKind::Spot);
        if !is_usable {
            return None;
        }
        let casts = light.shadows && radius > 1e-6;
        let radius = radius.clamp(1e-6, MAX_DISTANCE);
        let [axis, down] = [Vec2::X, Vec2::Y].map(|unit| turn.rotate(unit * at.scale.signum()));
        let picture = match light.texture.filter(|_| !is_directional) {
            Some(texture) => {
                let size = graphics.texture_size(texture)?.as_vec2();
                let per_unit = size.max_element() / (2.0 * radius * size);
                let to_uv = Mat2::from_cols(axis * per_unit.x, down * per_unit.y).transpose();
                Some(Picture {
                    texture,
                    size,
                    to_uv,
                })
            }
            None => None,
        };
        let cone = match light.kind {
            LightKind::Spot if light.angle < 2.0 * PI => {
                let [outer, inner] = [1.0, 1.0 - light.feather.clamp(0.0, 1.0)]
                    .map(|share| math::cos(share * light.angle / 2.0));
                [outer, inner.max(outer + 1e-6)]
            }
            _ => [-3.0, -2.0],
        };
        Some(Self {
            position,
            axis,
            is_directional,
            color,
            radius,
            falloff: light.falloff.clamp(0.0, 1e4),
            cone,
            picture,
            mask: if casts { light.mask } else { 0 },
            softness: light.softness.clamp(0.0, radius),
            height: light.height.clamp(0.0, MAX_DISTANCE),
            bands: light.bands.into(),
        })
    }

    /// How far a point or spot light shines.
    pub(crate) fn reach(&self) -> f32 {
        let stretch = |it: Picture| (it.size / it.size.max_element()).length();
        self.radius * self.picture.map_or(1.0, stretch)
    }

    pub(crate) fn touches(&self, area: Rect) -> bool {
        let nearest = self.position.max(area.min()).min(area.max());
        self.is_directional || nearest.distance(self.position) < self.reach()
    }

    /// Where an occluder can be that shades some of `area` from this light.
    pub(crate) fn casters_of(&self, area: Rect) -> Rect {
        if self.is_directional {
            let upstream = area.translated(-self.axis * self.radius);
            return area.union(upstream).grown(self.softness);
        }
        let around = |reach: f32| Rect::centered(self.position, Vec2::splat(2.0 * reach));
        let (reached, source) = (around(self.reach()), around(self.softness));
        let [min, max] =
            [area.min(), area.max()].map(|it| it.max(reached.min()).min(reached.max()));
        Rect::from_corners(min, max).union(source)
    }

    /// From `point` to the light. A directional light is one shadow's length away from every point.
    pub(crate) fn seen_from(&self, point: Vec2) -> Vec2 {
        match self.is_directional {
            true => -self.axis * self.radius,
            false => self.position - point,
        }
    }

    /// What it adds to a flat surface at `point`, of which `visible` tells the share that is not in
    /// shadow. `light.wgsl` does the same for pixels.
    pub(crate) fn at(
        &self,
        point: Vec2,
        graphics: &Graphics,
        visible: impl FnOnce() -> f32,
    ) -> Vec3 {
        let (offset, mut color) = (point - self.position, self.color);
        let [outer, inner] = self.cone;
        let aim = offset.try_normalize().map_or(1.0, |it| it.dot(self.axis));
        let mut strength = smoothstep((aim - outer) / (inner - outer));
        if let Some(picture) = self.picture {
            color *= picture.at(offset, graphics);
        } else if !self.is_directional {
            let left = 1.0 - offset.length_squared() / (self.radius * self.radius);
            strength *= f32::from(left > 0.0) * math::powf(left.max(0.0), self.falloff);
        }
        if strength > 0.0 {
            strength *= visible();
        }
        if self.bands > 0.0 {
            strength = (strength * self.bands - 0.001).ceil() / self.bands;
        }
        color * strength
    }
}

impl Picture {
    /// The nearest texel. A render target counts as white, since only the GPU has its pixels.
    fn at(&self, offset: Vec2, graphics: &Graphics) -> Vec3 {
        let uv = self.to_uv * offset;
        if uv.abs().max_element() >= 0.5 {
            return Vec3::ZERO;
        }
        let texel = Rect::at(((uv + 0.5) * self.size).floor(), Vec2::ONE);
        let color = graphics.mean_color(self.texture, texel);
        brightness(color.unwrap_or(Color::WHITE), 1.0).unwrap_or_default()
    }
}

pub(crate) fn smoothstep(value: f32) -> f32 {
    let value = value.clamp(0.0, 1.0);
    value * value * (3.0 - 2.0 * value)
}
