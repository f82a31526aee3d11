//! Pictures that scroll at their own speed, and repeat.

use crate::{blocks::seen_areas, drawing::Place, tilemap::setters};
use njin_core::{Rect, Transform, Vec2, vec2};
use njin_ecs::{Component, bevy_ecs};
use njin_render::{Draw, Sprite};

/// The most copies of a repeating picture along one axis.
const MOST_COPIES: f32 = 4096.0;
const MOST_IN_ALL: usize = 1 << 17;

/// A picture with parallax that may repeat, at its entity's `Transform`. A level's image layers
/// are backdrops.
#[derive(Component, Clone, Debug, serde::Serialize, serde::Deserialize)]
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
    /// A [`Sprite`] or a texture, hanging from its top left corner.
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

    pub(crate) fn draw(&self, draw: &mut Draw, mut place: Place) {
        let sprite = self.sprite;
        if !self.repeat_x && !self.repeat_y {
            return place.restrict(draw.sprite(sprite, place.at));
        }
        // With few binary places, the edges of neighbouring copies come out exactly the same.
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
                (first, (last - first + 1.0).min(MOST_COPIES))
            } else {
                (0.0, 1.0)
            };
            (0..count as u32).map(move |step| first + step as f32)
        };
        let corners = copies(self.repeat_y, first.y, last.y)
            .flat_map(|y| copies(self.repeat_x, first.x, last.x).map(move |x| vec2(x, y) * size));
        let all = corners
            .take(MOST_IN_ALL)
            .map(|corner| place.at.then(corner.into()));
        match place.view {
            None => draw.sprites(all.map(|at| (at, sprite))),
            Some(_) => all.for_each(|at| place.restrict(draw.sprite(sprite, at))),
        }
    }
}
