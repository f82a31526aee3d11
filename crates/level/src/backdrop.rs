//! Pictures that scroll at their own speed, and repeat.

use crate::view::{Place, seen_areas};
use njin_core::{Rect, Transform, Vec2, setters, vec2};
use njin_ecs::{Component, bevy_ecs};
use njin_render::{Draw, Sprite};

/// The most copies of a repeating picture along one axis.
const MAX_COPIES_PER_AXIS: f32 = 4096.0;
const MAX_COPIES: usize = 1 << 17;

/// A picture with parallax that may repeat, at its entity's `Transform`. A level's image layers
/// are backdrops.
#[derive(Component, Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[require(Transform)]
pub struct Backdrop {
    /// The picture, with its layer, tint and visibility.
    pub sprite: Sprite,
    /// 1 moves with the world, and 0 with the camera.
    pub parallax: Vec2,
    /// Whether it repeats to the left and right.
    pub repeat_x: bool,
    /// Whether it repeats up and down.
    pub repeat_y: bool,
    pub(crate) parallax_origin: Vec2,
}

impl Backdrop {
    /// A [`Sprite`] or a texture, with its top left corner at the entity.
    pub fn new(sprite: impl Into<Sprite>) -> Self {
        Self {
            sprite: sprite.into().origin(Vec2::ZERO),
            parallax: Vec2::ONE,
            repeat_x: false,
            repeat_y: false,
            parallax_origin: Vec2::ZERO,
        }
    }

    setters! {
        parallax: Vec2,
        repeat_x: bool,
        repeat_y: bool,
    }

    /// `new`, with the fields that the game has changed since the file gave `old`.
    pub(crate) fn merge(self, old: &Self, new: &Self) -> Self {
        let mut merged = njin_data::merge(new.clone(), old, &self);
        // The file's `source` means nothing in a texture that the game chose.
        if self.sprite.texture != old.sprite.texture {
            merged.sprite.source = self.sprite.source;
        }
        merged
    }

    pub(crate) fn draw(&self, draw: &mut Draw, mut place: Place) {
        let sprite = self.sprite;
        if !self.repeat_x && !self.repeat_y {
            return place.restrict(draw.sprite(sprite, place.at));
        }
        // Rounding to 1/64 keeps the sums exact, so the edges of neighbouring copies meet.
        place.at.position = (place.at.position * 64.0).round() / 64.0;
        let whole = || Some(draw.graphics().texture_size(sprite.texture)?.as_vec2());
        let size = sprite
            .source
            .map(Rect::size)
            .or_else(whole)
            .filter(|size| size.min_element() > 0.0);
        let (Some(size), Some(seen)) = (
            size,
            seen_areas(draw, sprite.layer, place).reduce(Rect::union),
        ) else {
            return;
        };
        let [first, last] =
            [seen.min(), seen.max()].map(|corner| (corner / size + sprite.origin).floor());
        let copies = |repeats: bool, first: f32, last: f32| {
            let (first, count) = if repeats {
                (first, (last - first + 1.0).min(MAX_COPIES_PER_AXIS))
            } else {
                (0.0, 1.0)
            };
            (0..count as u32).map(move |step| first + step as f32)
        };
        let corners = copies(self.repeat_y, first.y, last.y)
            .flat_map(|y| copies(self.repeat_x, first.x, last.x).map(move |x| vec2(x, y) * size));
        let all = corners
            .take(MAX_COPIES)
            .map(|corner| place.at.then(corner.into()));
        match place.view {
            None => draw.sprites(all.map(|at| (at, sprite))),
            Some(_) => all.for_each(|at| place.restrict(draw.sprite(sprite, at))),
        }
    }
}
