use glam::{Vec2, vec2};

/// An upright rectangle that hangs from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The extent to the right.
    pub width: f32,
    /// The extent downwards.
    pub height: f32,
}

impl Rect {
    /// From the top left corner and the size.
    ///
    /// ```
    /// # use njin_core::{Rect, vec2};
    /// assert_eq!(Rect::new(10.0, 0.0, 64.0, 16.0).center(), vec2(42.0, 8.0));
    /// ```
    #[inline]
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// From the top left corner and the size.
    #[inline]
    pub const fn at(top_left: Vec2, size: Vec2) -> Self {
        Self::new(top_left.x, top_left.y, size.x, size.y)
    }

    /// From the centre and the size.
    pub fn centered(center: Vec2, size: Vec2) -> Self {
        Self::at(center - size / 2.0, size)
    }

    /// From two opposite corners, in any order.
    pub fn from_corners(a: Vec2, b: Vec2) -> Self {
        Self::at(a.min(b), (a - b).abs())
    }

    /// The top left corner.
    #[inline]
    pub const fn min(self) -> Vec2 {
        vec2(self.x, self.y)
    }

    /// The bottom right corner.
    #[inline]
    pub const fn max(self) -> Vec2 {
        vec2(self.x + self.width, self.y + self.height)
    }

    /// Width and height.
    #[inline]
    pub const fn size(self) -> Vec2 {
        vec2(self.width, self.height)
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.min() + self.size() / 2.0
    }

    /// Whether `point` is inside. The right and bottom edges are outside, so neighbours never
    /// both hold a point.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min()).all() && point.cmplt(self.max()).all()
    }

    /// Whether the two share any area. Touching is not enough.
    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }

    /// The area that the two share.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min().max(other.min()), self.max().min(other.max()));
        min.cmplt(max).all().then(|| Self::at(min, max - min))
    }

    /// The smallest rectangle around both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self::from_corners(self.min().min(other.min()), self.max().max(other.max()))
    }

    /// Moved by `offset`.
    #[must_use]
    pub fn translated(self, offset: Vec2) -> Self {
        Self::at(self.min() + offset, self.size())
    }

    /// With each side pushed out by `margin`, or in if it is negative, as far as the centre.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self::centered(self.center(), (self.size() + 2.0 * margin).max(Vec2::ZERO))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEFT: Rect = Rect::new(0.0, 0.0, 10.0, 10.0);
    const RIGHT: Rect = Rect::new(10.0, 0.0, 10.0, 10.0);

    #[test]
    fn neighbours_share_no_point_and_no_area() {
        assert!(!LEFT.contains(vec2(10.0, 5.0)) && RIGHT.contains(vec2(10.0, 5.0)));
        assert!(!LEFT.overlaps(RIGHT));
        assert_eq!(LEFT.union(RIGHT), Rect::new(0.0, 0.0, 20.0, 10.0));
    }

    #[test]
    fn growing_keeps_the_centre_and_never_turns_inside_out() {
        let shared = LEFT.grown(2.0).intersection(RIGHT);
        assert_eq!(shared, Some(Rect::new(10.0, 0.0, 2.0, 10.0)));
        assert_eq!(LEFT.grown(-9.0), Rect::new(5.0, 5.0, 0.0, 0.0));
    }
}
