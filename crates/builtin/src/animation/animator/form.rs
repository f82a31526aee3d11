//! How files hold an animator, and the sprite that it plays on.

use super::{Animator, Clock};
use crate::animation::{SheetAssets, SpriteSheet};
use njin_app::{Context, SnapshotSystems, Systems};
use njin_core::Result;
use njin_data::DataSystems;
use njin_ecs::Entity;
use njin_render::{Sprite, Texture};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(crate) fn register(systems: &mut Systems) {
    systems.register_component_as("Animator", AnimatorForm::of, AnimatorForm::build);
    systems.register_component_as("Sprite", without_animation, |sprite, _| Ok(sprite));
    systems.snapshot_component::<Animator>();
    systems.snapshot_component::<Sprite>();
    systems.snapshot_keep::<NamedSheets>();
    systems.checksum_ignore::<Animator>();
    systems.checksum_ignore::<Sprite>();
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

/// Names sheets, as a method of [`Context`].
pub trait SheetContext {
    /// Lets files and saves refer to a sheet that was made in code, as if `name` were its path.
    fn name_sheet(&mut self, name: &str, sheet: &SpriteSheet);
}

impl SheetContext for Context {
    fn name_sheet(&mut self, name: &str, sheet: &SpriteSheet) {
        name_sheet(self, name, sheet);
    }
}

/// [`SheetContext::name_sheet`] as a function.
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
    #[serde(default)]
    on_ticks: bool,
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
            ctx.assets
                .path_of(animator.sheet())
                .map(njin_files::path_text)
        };
        Ok(Self {
            sheet: name.or_else(path).ok_or("the sheet was made in code, so it has no path to save; give it one with `name_sheet`")?,
            clip: animator.clip().into(),
            speed: Some(animator.speed()),
            paused: animator.is_paused(),
            once: animator.once,
            finished: animator.is_finished(),
            real_time: animator.clock == Clock::Real,
            on_ticks: animator.clock == Clock::Ticks,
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
        match (self.real_time, self.on_ticks) {
            (true, true) => Err("an animator cannot have both `real_time` and `on_ticks`".into()),
            (true, false) => Ok(animator.real_time()),
            (false, true) => Ok(animator.on_ticks()),
            (false, false) => Ok(animator),
        }
    }
}
