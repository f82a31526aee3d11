use glam::Vec2;

/// Where something is. On a child entity it is relative to the parent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "bevy_ecs", derive(bevy_ecs::component::Component))]
#[cfg_attr(feature = "bevy_ecs", component(summary_tick))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
pub struct Transform {
    /// In pixels; +y is down.
    pub position: Vec2,
    /// In radians, clockwise.
    pub rotation: f32,
    /// A negative factor mirrors.
    pub scale: Vec2,
}

impl Transform {
    /// At the origin, unturned and unscaled.
    pub const IDENTITY: Self = Self::at(0.0, 0.0);

    /// At a position, unturned and unscaled.
    ///
    /// ```
    /// # use njin_core::{Transform, vec2};
    /// assert_eq!(Transform::at(8.0, 4.0).position, vec2(8.0, 4.0));
    /// ```
    #[inline]
    pub const fn at(x: f32, y: f32) -> Self {
        Self {
            position: Vec2::new(x, y),
            rotation: 0.0,
            scale: Vec2::ONE,
        }
    }

    /// The same with another rotation.
    #[must_use]
    pub const fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// The same with another scale.
    #[must_use]
    pub const fn scale(self, scale: Vec2) -> Self {
        Self { scale, ..self }
    }

    /// Takes a point from this transform's own space to its parent's.
    pub fn apply(self, point: Vec2) -> Vec2 {
        self.position + Vec2::from_angle(self.rotation).rotate(point * self.scale)
    }

    /// Where `child`, given relative to this transform, ends up.
    ///
    /// A mirrored parent turns its children the other way. A turned child of an unevenly scaled
    /// parent is scaled along its own axes, since a `Transform` cannot shear.
    #[must_use]
    pub fn then(self, child: Self) -> Self {
        self.then_along(Vec2::from_angle(self.rotation), child)
    }

    /// [`then`](Self::then), given `Vec2::from_angle` of the rotation, for a parent of many.
    #[doc(hidden)]
    #[inline]
    pub fn then_along(self, x_axis: Vec2, child: Self) -> Self {
        let handedness = (self.scale.x * self.scale.y).signum();
        Self {
            position: self.position + x_axis.rotate(child.position * self.scale),
            rotation: self.rotation + child.rotation * handedness,
            scale: self.scale * child.scale,
        }
    }

    /// The transform that undoes this one, so that `inverse().apply(point)` is a world point in local terms.
    ///
    /// A transform that is both turned and stretched unevenly has no exact inverse of this form:
    /// use [`apply_inverse`](Self::apply_inverse) for its points.
    ///
    /// ```
    /// # use njin_core::{Transform, vec2};
    /// let card = Transform::at(100.0, 50.0).scale(vec2(2.0, 2.0));
    /// assert_eq!(card.inverse().apply(vec2(110.0, 50.0)), vec2(5.0, 0.0));
    /// ```
    #[must_use]
    pub fn inverse(self) -> Self {
        let handedness = (self.scale.x * self.scale.y).signum();
        Self {
            position: self.apply_inverse(Vec2::ZERO),
            rotation: -self.rotation * handedness,
            scale: self.scale.recip(),
        }
    }

    /// The local point that [`apply`](Self::apply) takes to `point`. It is exact for any scale but zero.
    pub fn apply_inverse(self, point: Vec2) -> Vec2 {
        Vec2::from_angle(-self.rotation).rotate(point - self.position) / self.scale
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Vec2> for Transform {
    #[inline]
    fn from(position: Vec2) -> Self {
        Self::at(position.x, position.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec2;

    #[test]
    fn a_positive_angle_turns_clockwise() {
        let turned = Transform::IDENTITY.rotation(std::f32::consts::FRAC_PI_2);
        assert!(turned.apply(Vec2::X).abs_diff_eq(Vec2::Y, 1e-6));
    }

    #[test]
    fn composing_equals_applying_in_turn_even_under_a_mirror() {
        let child = Transform::at(3.0, 1.0).rotation(0.4).scale(vec2(2.0, 5.0));
        for scale in [vec2(2.0, 2.0), vec2(-2.0, 2.0), vec2(-2.0, -2.0)] {
            let parent = Transform::at(10.0, 20.0).rotation(1.1).scale(scale);
            let point = vec2(7.0, -4.0);
            let in_turn = parent.apply(child.apply(point));
            assert!(parent.then(child).apply(point).abs_diff_eq(in_turn, 1e-3));
        }
    }

    #[test]
    fn the_inverse_takes_a_point_back() {
        let point = vec2(7.0, -4.0);
        for (scale, rotation, exact) in [
            (vec2(2.0, 2.0), 1.1, true),
            (vec2(-2.0, 2.0), 1.1, true),
            (vec2(3.0, -0.5), 0.0, true),
            (vec2(3.0, 0.5), 1.1, false),
        ] {
            let at = Transform::at(10.0, 20.0).rotation(rotation).scale(scale);
            let there = at.apply(point);
            assert!(at.apply_inverse(there).abs_diff_eq(point, 1e-3));
            assert_eq!(at.inverse().apply(there).abs_diff_eq(point, 1e-3), exact);
        }
    }
}
