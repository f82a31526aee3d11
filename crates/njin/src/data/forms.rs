//! How files hold the built-in components that keep more than their settings.

use crate::animation::{Animator, SheetAssets, SpriteSheet};
use crate::builtin::{Follow, Interpolated, Shake};
use crate::core::{Color, Rect, Vec2};
use crate::ecs::Entity;
use crate::render::{Camera, Sprite, Texture};
use crate::{Context, Result, Systems};
use njin_data::DataSystems;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, ops::RangeInclusive};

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
    systems.register_component_as(
        "Interpolated",
        |_, _, _| Ok(()),
        |(), _| Ok(Interpolated::new()),
    );
    systems.register_component_as("Animator", AnimatorForm::of, AnimatorForm::build);
    systems.register_component_as("Sprite", without_animation, |sprite, _| Ok(sprite));
}

/// An animator's frames have no paths of their own, and it puts them back before they are drawn.
fn without_animation(sprite: &Sprite, ctx: &Context, entity: Entity) -> Result<Sprite> {
    let mut sprite = *sprite;
    if ctx.world.has::<Animator>(entity) {
        (sprite.texture, sprite.source) = (Texture::WHITE, None);
    }
    Ok(sprite)
}

#[derive(Default)]
struct NamedSheets(BTreeMap<String, SpriteSheet>);

/// Lets files and saves refer to a sheet that was made in code, as if `name` were its path.
pub fn name_sheet(ctx: &mut Context, name: &str, sheet: &SpriteSheet) {
    ctx.state
        .get_or_default::<NamedSheets>()
        .0
        .insert(name.into(), sheet.clone());
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a table of fields")]
struct AnimatorForm {
    sheet: String,
    #[serde(default)]
    clip: String,
    speed: Option<f32>,
    #[serde(default)]
    paused: bool,
    #[serde(default)]
    once: bool,
    #[serde(default)]
    finished: bool,
    #[serde(default)]
    real_time: bool,
}

impl AnimatorForm {
    fn of(animator: &Animator, ctx: &Context, _: Entity) -> Result<Self> {
        let mut named = ctx
            .state
            .try_get::<NamedSheets>()
            .into_iter()
            .flat_map(|named| &named.0);
        let name = named
            .find(|(_, sheet)| *sheet == animator.sheet())
            .map(|(name, _)| name.clone());
        let path = || {
            let path = ctx.assets.path_of(animator.sheet())?.to_string_lossy();
            Some(path.replace(std::path::MAIN_SEPARATOR, "/"))
        };
        Ok(Self {
            sheet: name.or_else(path).ok_or("the sheet was made in code, so it has no path to save; give it one with `name_sheet`")?,
            clip: animator.clip().into(),
            speed: Some(animator.speed()),
            paused: animator.is_paused(),
            once: animator.plays_once(),
            finished: animator.is_finished(),
            real_time: animator.is_real_time(),
        })
    }

    fn build(self, ctx: &mut Context) -> Result<Animator> {
        let named = ctx
            .state
            .try_get::<NamedSheets>()
            .and_then(|named| named.0.get(&self.sheet))
            .cloned();
        let sheet = named.map_or_else(|| ctx.assets.sprite_sheet(&self.sheet), Ok)?;
        let mut animator = Animator::playing(&sheet, &self.clip)?;
        animator.set_speed(self.speed.unwrap_or(1.0));
        animator.set_paused(self.paused);
        if self.once {
            animator.play_once(&self.clip)?;
        }
        if self.finished {
            animator.finish();
        }
        Ok(if self.real_time {
            animator.real_time()
        } else {
            animator
        })
    }
}
