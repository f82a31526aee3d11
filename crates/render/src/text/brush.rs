//! The solid colours and gradients of COLRv1 glyphs. tiny-skia's own gradients have neither a
//! sweep nor a starting radius.

use cosmic_text::skrifa::{
    color::{Brush, Color, ColorStop, Extend},
    raw::types::Point,
};
use njin_core::{Vec2, glam::Vec4, vec2};
use tiny_skia::{IntRect, Pixmap, Transform};

pub(super) struct Fill {
    shape: Shape,
    /// Premultiplied colours, by their place from 0 to 1.
    stops: Vec<(f32, Vec4)>,
    extend: Extend,
    from_pixels: Transform,
}

enum Shape {
    Solid,
    Linear([Vec2; 2]),
    /// Two circles.
    Radial([(Vec2, f32); 2]),
    /// A centre and two angles, in degrees clockwise.
    Sweep(Vec2, [f32; 2]),
}

impl Fill {
    /// `None` if the transform flattens it.
    pub(super) fn new(brush: Brush, palette: &[Color], to_pixels: Transform) -> Option<Self> {
        let at = |point: Point<f32>| vec2(point.x, point.y);
        let (shape, stops, extend) = match brush {
            Brush::Solid {
                palette_index,
                alpha,
            } => {
                let stop = ColorStop {
                    offset: 0.0,
                    palette_index,
                    alpha,
                };
                (Shape::Solid, &[stop][..], Extend::Pad)
            }
            Brush::LinearGradient {
                p0,
                p1,
                color_stops,
                extend,
            } => (Shape::Linear([at(p0), at(p1)]), color_stops, extend),
            Brush::RadialGradient {
                c0,
                r0,
                c1,
                r1,
                color_stops,
                extend,
            } => (
                Shape::Radial([(at(c0), r0), (at(c1), r1)]),
                color_stops,
                extend,
            ),
            Brush::SweepGradient {
                c0,
                start_angle,
                end_angle,
                color_stops,
                extend,
            } => (
                Shape::Sweep(at(c0), [start_angle, end_angle]),
                color_stops,
                extend,
            ),
        };
        let stops = stops
            .iter()
            .map(|stop| (stop.offset, color_of(stop, palette)));
        Some(Self {
            shape,
            stops: stops.collect(),
            extend,
            from_pixels: to_pixels.invert()?,
        })
    }

    /// Its pixels over an area.
    pub(super) fn patch(&self, area: IntRect) -> Option<Pixmap> {
        let mut patch = Pixmap::new(area.width(), area.height())?;
        let pixels = patch.data_mut().as_chunks_mut().0;
        if let Shape::Solid = self.shape {
            pixels.fill(self.color_along(0.0)?);
            return Some(patch);
        }
        let rows = area.top()..area.bottom();
        let places = rows.flat_map(|y| (area.left()..area.right()).map(move |x| (x, y)));
        for (pixel, (x, y)) in pixels.iter_mut().zip(places) {
            let mut point = tiny_skia::Point::from_xy(x as f32 + 0.5, y as f32 + 0.5);
            self.from_pixels.map_point(&mut point);
            let along = self.shape.along(vec2(point.x, point.y));
            *pixel = along
                .and_then(|along| self.color_along(along))
                .unwrap_or_default();
        }
        Some(patch)
    }

    fn color_along(&self, along: f32) -> Option<[u8; 4]> {
        let along = match self.extend {
            Extend::Repeat => along.rem_euclid(1.0),
            Extend::Reflect => 1.0 - (along.rem_euclid(2.0) - 1.0).abs(),
            _ => along,
        };
        let (passed, ahead) =
            (self.stops).split_at(self.stops.partition_point(|stop| stop.0 <= along));
        let color = match (passed.last(), ahead.first()) {
            (Some(from), Some(to)) => from.1.lerp(to.1, (along - from.0) / (to.0 - from.0)),
            (from, to) => from.or(to)?.1,
        };
        Some(color.to_array().map(|channel| (channel + 0.5) as u8))
    }
}

impl Shape {
    /// How far along the gradient a point is, unless the gradient does not reach it.
    fn along(&self, point: Vec2) -> Option<f32> {
        match *self {
            Self::Solid => Some(0.0),
            Self::Linear([from, to]) => {
                Some((point - from).dot(to - from) / from.distance_squared(to))
            }
            Self::Radial([(from, radius), (to, end_radius)]) => {
                // The last circle through the point whose radius is not negative.
                let (way, growth, offset) = (to - from, end_radius - radius, point - from);
                let a = way.length_squared() - growth * growth;
                let b = offset.dot(way) + radius * growth;
                let c = offset.length_squared() - radius * radius;
                // This form of the roots stays exact when `a` is zero or nearly so.
                let q = b + (b * b - a * c).sqrt().copysign(b);
                let is_circle = |along: &f32| along.is_finite() && radius + along * growth >= 0.0;
                [q / a, c / q]
                    .into_iter()
                    .filter(is_circle)
                    .reduce(f32::max)
            }
            Self::Sweep(centre, [start, end]) => {
                let angle = (-(point - centre).to_angle().to_degrees()).rem_euclid(360.0);
                Some((angle - start) / (end - start))
            }
        }
    }
}

/// Premultiplied, from 0 to 255. The text's own colour is white, since the glyph is tinted later.
fn color_of(stop: &ColorStop, palette: &[Color]) -> Vec4 {
    let listed = palette.get(usize::from(stop.palette_index));
    let bytes = listed.map_or([255; 4], |own| [own.red, own.green, own.blue, own.alpha]);
    let [red, green, blue, alpha] = bytes.map(f32::from);
    Vec4::new(red, green, blue, 255.0) * (alpha / 255.0 * stop.alpha.clamp(0.0, 1.0))
}
