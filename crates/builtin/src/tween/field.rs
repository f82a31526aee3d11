//! Fields of any component that a tween can change.

use njin_core::{Color, Vec2};
use njin_ecs::{Component, Entity, Registry, bevy_ecs::component::Mutable};

/// A field of the component `C`, for [`Tweens::field_to`](super::Tweens::field_to).
pub struct Field<C, T> {
    name: &'static str,
    access: fn(&mut C) -> &mut T,
}

impl<C, T> Field<C, T> {
    /// Saves know the field by `name`, so no other field may have it.
    pub const fn new(name: &'static str, access: fn(&mut C) -> &mut T) -> Self {
        Self { name, access }
    }
}

/// What a [`Field`] can hold: `f32`, `Vec2` or `Color`.
pub trait FieldValue: sealed::Numbers {}

impl<T: sealed::Numbers> FieldValue for T {}

pub(super) mod sealed {
    pub trait Numbers: Copy + 'static {
        fn to_numbers(self) -> [f32; 4];
        fn from_numbers(numbers: [f32; 4]) -> Self;
    }
}

macro_rules! numbers {
    ($($type:ty: $to:expr, $from:expr;)*) => {$(
        impl sealed::Numbers for $type {
            fn to_numbers(self) -> [f32; 4] {
                $to(self)
            }

            fn from_numbers(numbers: [f32; 4]) -> Self {
                $from(numbers)
            }
        }
    )*};
}

numbers! {
    f32: |value| [value, 0.0, 0.0, 0.0], |[value, ..]: [f32; 4]| value;
    Vec2: |Vec2 { x, y }| [x, y, 0.0, 0.0], |[x, y, ..]: [f32; 4]| Vec2::new(x, y);
    Color: Color::to_array, |[r, g, b, a]: [f32; 4]| Color::rgba(r, g, b, a);
}

/// A [`Field`] of any types.
pub(super) trait AnyField {
    fn name(&self) -> &'static str;
    /// Returns what the entity had, and gives it `new` if there is one.
    fn swap(&self, world: &mut Registry, entity: Entity, new: Option<[f32; 4]>)
    -> Option<[f32; 4]>;
}

impl<C: Component<Mutability = Mutable>, T: FieldValue> AnyField for Field<C, T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn swap(
        &self,
        world: &mut Registry,
        entity: Entity,
        new: Option<[f32; 4]>,
    ) -> Option<[f32; 4]> {
        let mut component = world.get_mut::<C>(entity)?;
        let field = (self.access)(&mut component);
        Some(std::mem::replace(field, new.map_or(*field, T::from_numbers)).to_numbers())
    }
}
