//! How files hold the camera's components.

use super::{Follow, Shake};
use njin_app::Systems;
use njin_core::{Color, Rect, Vec2};
use njin_data::DataSystems;
use njin_ecs::Entity;
use njin_render::{Camera, Texture};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// Registers a component by the public fields listed. Those left out keep what `$start` has.
macro_rules! by_fields {
    ($systems:ident, $type:ident, $start:expr, { $($needed:ident: $needed_type:ty,)* }, { $($field:ident: $field_type:ty,)* }) => {{
        #[derive(Serialize, Deserialize)]
        #[serde(expecting = "a table of fields")]
        struct Form {
            $($needed: $needed_type,)*
            $($field: Option<$field_type>,)*
        }
        $systems.register_component_as(
            stringify!($type),
            |own: &$type, _, _| Ok(Form { $($needed: own.$needed,)* $($field: own.$field.clone().into(),)* }),
            |form, _| {
                let mut own = $start($(form.$needed),*);
                $(if let Some(value) = form.$field { own.$field = value.into(); })*
                Ok(own)
            },
        );
    }};
}

pub(super) fn register(systems: &mut Systems) {
    by_fields!(systems, Camera, Camera::default, {}, {
        zoom: f32,
        viewport: Rect,
        order: i32,
        layers: RangeInclusive<i16>,
        target: Texture,
        background: Color,
        active: bool,
        pixel_snap: bool,
        lit: bool,
    });
    by_fields!(systems, Follow, Follow::new, { target: Entity, }, {
        smoothing: f32,
        dead_zone: Vec2,
        look_ahead: f32,
        offset: Vec2,
        bounds: Rect,
    });
    by_fields!(systems, Shake, Shake::new, {}, {
        decay: f32,
        max_offset: f32,
        max_angle: f32,
    });
}
