//! What the manual says that a scene looks like, worked out slowly for each pixel. It shares no code
//! with the kit: it follows rays through whole shapes, where the kit tests merged edges.

use super::scenes::{FLOOR, Scene, window};
use super::*;
use std::f32::consts::PI;

/// Rays to a soft light.
const RAYS: u32 = 96;
/// How far, in pixels, a GPU may put the border of a shadow from its place.
const SHIFT: f32 = 0.15;

/// A polygon, with a circle around it.
struct Part {
    corners: Vec<Vec2>,
    centre: Vec2,
    radius: f32,
}

/// One occluder, or all of a grid.
struct Body {
    parts: Vec<Part>,
    layers: u32,
    is_grid: bool,
}

fn polygon(corners: Vec<Vec2>) -> Part {
    let centre = corners.iter().sum::<Vec2>() / corners.len() as f32;
    let radius = corners
        .iter()
        .map(|it| it.distance(centre))
        .fold(0.0, f32::max);
    Part {
        corners,
        centre,
        radius,
    }
}

fn sides(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    (0..corners.len()).map(|at| (corners[at], corners[(at + 1) % corners.len()]))
}

fn to_segment(point: Vec2, (a, b): (Vec2, Vec2)) -> f32 {
    let share = (point - a).dot(b - a) / (b - a).length_squared();
    point.distance(a.lerp(b, share.clamp(0.0, 1.0)))
}

fn bodies(scene: &Scene) -> Vec<Body> {
    let square = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(Vec2::from);
    let (at, grid) = &scene.grid;
    let cells = grid.cells().filter_map(|(cell, solid)| {
        let points = match solid {
            Solid::Full => &square[..],
            Solid::Polygons(polygons) => &polygons[0].points,
            _ => return None,
        };
        let placed = |point: &Vec2| at.apply((cell.as_vec2() + *point) * grid.cell_size());
        Some(polygon(points.iter().map(placed).collect()))
    });
    let grid = Body {
        parts: cells.collect(),
        layers: 1,
        is_grid: true,
    };
    let occluders = scene.occluders.iter().map(|(at, occluder)| {
        let placed = |point: Vec2| at.apply(point + occluder.offset);
        let part = match &occluder.shape {
            OccluderShape::Rect(size) => {
                polygon(square.map(|it| placed((it - 0.5) * *size)).into())
            }
            OccluderShape::Polygon(points) => polygon(points.iter().copied().map(placed).collect()),
            OccluderShape::Circle(radius) => {
                // As many sides as keep within a tenth of a unit of it.
                let count = (PI * (5.0 * radius * at.scale.y).sqrt()).floor().max(16.0);
                let corner =
                    |index| placed(Vec2::from_angle(2.0 * PI * index as f32 / count) * *radius);
                polygon((0..count as u32).map(corner).collect())
            }
            other => panic!("no scene has {other:?}"),
        };
        Body {
            parts: vec![part],
            layers: occluder.layers,
            is_grid: false,
        }
    });
    occluders.chain([grid]).collect()
}

/// The stretches of the line from `start` along `direction` that lie in some of `parts`, in order.
fn stretches(parts: &[&Part], start: Vec2, direction: Vec2) -> Vec<[f32; 2]> {
    let mut all = Vec::new();
    for part in parts {
        let mut cuts = Vec::new();
        for (a, b) in sides(&part.corners) {
            let [off_a, off_b] = [a, b].map(|it| direction.perp_dot(it - start));
            if (off_a > 0.0) != (off_b > 0.0) {
                cuts.push(direction.dot(a.lerp(b, off_a / (off_a - off_b)) - start));
            }
        }
        cuts.sort_by(f32::total_cmp);
        all.extend_from_slice(cuts.as_chunks::<2>().0);
    }
    all.sort_by(|a, b| a[0].total_cmp(&b[0]));
    all.dedup_by(|next, last| {
        let joins = next[0] <= last[1] + 1e-3;
        last[1] = if joins { last[1].max(next[1]) } else { last[1] };
        joins
    });
    all
}

impl Body {
    fn holds(&self, point: Vec2) -> bool {
        let found = stretches(
            &self.parts.iter().collect::<Vec<_>>(),
            point,
            vec2(0.6, 0.8),
        );
        found.iter().any(|[from, to]| *from < 0.0 && *to > 0.0)
    }
}

fn smoothstep(value: f32) -> f32 {
    let value = value.clamp(0.0, 1.0);
    value * value * (3.0 - 2.0 * value)
}

struct Lamp<'a> {
    light: Light,
    /// With the light's offset applied.
    at: Transform,
    softness: f32,
    blockers: Vec<&'a Body>,
}

impl<'a> Lamp<'a> {
    fn new((at, light): (Transform, Light), bodies: &'a [Body]) -> Self {
        let (position, is_sun) = (at.apply(light.offset), light.kind == LightKind::Directional);
        let blocks = |body: &&Body| {
            body.layers & light.mask != 0 && (is_sun || body.is_grid || !body.holds(position))
        };
        let blockers: Vec<_> = bodies.iter().filter(blocks).collect();
        let parts = blockers
            .iter()
            .flat_map(|body| &body.parts)
            .filter(|_| !is_sun);
        let is_outer = |&(a, b): &(Vec2, Vec2)| {
            let beside =
                [1e-3, -1e-3].map(|step| a.midpoint(b) + (b - a).normalize().perp() * step);
            !blockers
                .iter()
                .any(|body| body.is_grid && beside.iter().all(|it| body.holds(*it)))
        };
        let outer = parts.flat_map(|part| sides(&part.corners)).filter(is_outer);
        let distances = outer.map(|side| to_segment(position, side));
        Self {
            softness: distances.fold(light.softness, f32::min),
            at: Transform { position, ..at },
            light,
            blockers,
        }
    }

    /// Its colour at `point` if nothing were in the way.
    fn color(&self, point: Vec2) -> [f32; 3] {
        let Self { light, at, .. } = self;
        let own =
            Vec2::from_angle(-at.rotation).rotate(point - at.position) / at.scale / light.radius;
        let mut strength = light.intensity;
        let mut tint = [255; 4];
        if light.texture.is_some() {
            let texel = (own * 2.0 + vec2(2.0, 1.0)).floor();
            let found = window().try_pixel(texel.x as i32 as u32, texel.y as i32 as u32);
            tint = found.unwrap_or_default();
        } else if light.kind != LightKind::Directional {
            strength *= math::powf((1.0 - own.length_squared()).max(0.0), light.falloff);
        }
        if light.kind == LightKind::Spot {
            let [off, on] = [1.0, 1.0 - light.feather].map(|it| math::cos(it * light.angle / 2.0));
            strength *= smoothstep((own.normalize().x - off) / (on - off));
        }
        [0, 1, 2].map(|it| light.color.to_array()[it] * f32::from(tint[it]) / 255.0 * strength)
    }

    /// The share of it that reaches `point`, and whether that is in a soft shadow.
    fn reaching(&self, point: Vec2, wall_depth: f32) -> (f32, bool) {
        let is_sun = self.light.kind == LightKind::Directional;
        let ray = self.at.apply(Vec2::X * self.light.radius) - self.at.position;
        let source = if is_sun {
            point - ray
        } else {
            self.at.position
        };
        let is_near =
            |it: &&Part| to_segment(it.centre, (source, point)) < it.radius + self.softness + 0.01;
        let near = self
            .blockers
            .iter()
            .map(|body| body.parts.iter().filter(is_near).collect());
        let near: Vec<Vec<_>> = near.filter(|parts: &Vec<_>| !parts.is_empty()).collect();
        let follow = |start: Vec2| {
            let (direction, length) = (point - start).normalize_and_length();
            let all = near
                .iter()
                .flat_map(move |parts| stretches(parts, start, direction));
            (
                all.filter(move |[from, to]| *to > 0.0 && *from < length),
                length,
            )
        };

        let rays = if self.softness > 0.0 && !near.is_empty() {
            RAYS
        } else {
            1
        };
        let across = (point - source).normalize().perp() * self.softness;
        let (mut open, mut all) = (0.0, 0.0);
        for ray in 0..rays {
            let place = (2 * ray + 1) as f32 / rays as f32 - 1.0;
            let (mut crossed, length) = follow(source + across * place);
            let weight = 1.0 - place * place;
            all += weight;
            open += weight * f32::from(crossed.all(|[_, to]| to >= length));
        }
        let (crossed, length) = follow(source);
        let crossed: Vec<_> = crossed.collect();
        let borders = crossed.as_flattened().iter().filter(|at| **at > 0.0);
        let entry = borders.fold(length, |first, at| first.min(*at));
        // A light that is inside the rock does not fade in it.
        let holding = |at: f32| {
            crossed
                .iter()
                .filter(|[from, to]| (*from..*to).contains(&at))
                .count()
        };
        let is_inside = !is_sun && holding(length) > holding(0.0);
        let fade = 1.0 - f32::from(is_inside) * smoothstep((length - entry) / wall_depth);
        (fade * open / all, open > 0.0 && open < all)
    }
}

/// The least and the most light that a point may have, in red, green and blue.
fn light_at(scene: &Scene, lamps: &[Lamp], point: Vec2) -> [[f32; 3]; 2] {
    let [r, g, b, _] = scene.ambient.color.to_array();
    let mut range = [[r, g, b]; 2];
    for lamp in lamps {
        let color = lamp.color(point);
        if color != [0.0; 3] {
            let (share, is_soft) = lamp.reaching(point, scene.ambient.wall_depth);
            // The kit's source has 32 parts, and a shadow may cut two of them.
            let slack = f32::from(is_soft) * 2.0 / 32.0;
            for (sum, share) in range.iter_mut().zip([share - slack, share + slack]) {
                (0..3).for_each(|it| sum[it] += color[it] * share);
            }
        }
    }
    range
}

/// Compares each pixel with the reference, and says which are wrong. `found` gives its colour, from
/// its place in the picture and in the world.
pub(crate) fn check(
    scene: &Scene,
    (width, height): (u32, u32),
    mut found: impl FnMut((u32, u32), Vec2) -> Option<[u8; 4]>,
) -> Result {
    let bodies = bodies(scene);
    let lamps: Vec<_> = scene
        .lights
        .iter()
        .map(|it| Lamp::new(*it, &bodies))
        .collect();
    let (at, camera) = &scene.camera;
    let middle = vec2(width as f32, height as f32) / 2.0;
    let world =
        |pixel| at.position + Vec2::from_angle(at.rotation).rotate((pixel - middle) / camera.zoom);
    let shifts = [
        (0, 0),
        (-1, -1),
        (1, -1),
        (1, 1),
        (-1, 1),
        (1, 0),
        (0, 1),
        (-1, 0),
        (0, -1),
    ];
    let mut wrong = Vec::new();
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let centre = vec2(x as f32, y as f32) + 0.5;
        let Some(pixel) = found((x, y), world(centre)) else {
            continue;
        };
        let (mut least, mut most) = ([f32::MAX; 3], [f32::MIN; 3]);
        let fits = shifts.iter().any(|&(dx, dy)| {
            let [low, high] = light_at(
                scene,
                &lamps,
                world(centre + ivec2(dx, dy).as_vec2() * SHIFT),
            );
            for it in 0..3 {
                least[it] = least[it].min((low[it] * f32::from(FLOOR)).min(255.0));
                most[it] = most[it].max(high[it] * f32::from(FLOOR));
            }
            (0..3).all(|it| (least[it] - 2.0..=most[it] + 2.0).contains(&pixel[it].into()))
        });
        if !fits {
            wrong.push(format!(
                "({x}, {y}) is {pixel:?}, not {least:.0?} to {most:.0?}"
            ));
        }
    }
    match wrong.len() {
        0 => Ok(()),
        count => Err(format!("{count} wrong pixels: {:#?}", &wrong[..count.min(5)]).into()),
    }
}
