//! Saves the tweens of saved entities. Callbacks are code, so only the scene can give those back.

use super::{Tweens, task::Progress, task::Value};
use njin_app::{Context, SceneId};
use njin_core::{Color, Ease, Result, Vec2};
use njin_data::{SavePart, Saving};
use njin_ecs::Entity;
use serde::{Deserialize, Serialize};

/// One value for each property.
const PROPERTIES: [Value; 4] = [
    Value::Position(Vec2::ZERO),
    Value::Scale(Vec2::ZERO),
    Value::Rotation(0.0),
    Value::Tint(Color::WHITE),
];

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedTweens(Vec<SavedTween>);

#[derive(Serialize, Deserialize)]
struct SavedTween {
    to: Value,
    delay: f32,
    plays: Option<u32>,
    yoyo: bool,
    ease: Ease,
    real_time: bool,
    #[serde(default)]
    on_ticks: bool,
    persistent: bool,
    has_callback: bool,
    progress: Progress,
}

impl Tweens {
    /// The place of the tween that is running on one property of an entity.
    fn running(&self, entity: Entity, property: Value) -> Option<usize> {
        let index = self.index(*self.by_property.get(&property.property_of(entity))?)?;
        (!self.tasks[index].ended).then_some(index)
    }
}

impl SavePart for SavedTweens {
    const NAME: &str = "Tweens";

    fn capture(ctx: &Context, entity: Entity, _: &Saving) -> Option<Self> {
        let tweens = ctx.state.try_get::<Tweens>()?;
        let saved = PROPERTIES.into_iter().filter_map(|property| {
            let task = &tweens.tasks[tweens.running(entity, property)?];
            Some(SavedTween {
                to: task.to?,
                delay: task.delay,
                plays: task.plays,
                yoyo: task.yoyo,
                ease: task.ease,
                real_time: task.real_time,
                on_ticks: task.on_ticks,
                persistent: task.scene == SceneId::NONE,
                has_callback: task.on_done.is_some(),
                progress: task.progress,
            })
        });
        Some(Self(saved.collect())).filter(|saved| !saved.0.is_empty())
    }

    /// A tween that an enter hook has just started begins where the hook put its entity.
    fn before_restore(ctx: &mut Context, entity: Entity) {
        let Some(tweens) = ctx.state.try_get_mut::<Tweens>() else {
            return;
        };
        for property in PROPERTIES {
            if let Some(index) = tweens.running(entity, property) {
                let from = &mut tweens.tasks[index].progress.from;
                *from = from.or_else(|| property.read(&ctx.world, entity));
            }
        }
    }

    fn restore(ctx: &mut Context, entity: Entity, part: Option<Self>) -> Result {
        let Some(tweens) = ctx.state.try_get_mut::<Tweens>() else {
            return Ok(());
        };
        let mut saved = part.map(|part| part.0).unwrap_or_default();
        for property in PROPERTIES {
            let is_it = |it: &SavedTween| it.to.property_of(entity) == property.property_of(entity);
            let saved = (saved.iter().position(is_it)).map(|place| saved.swap_remove(place));
            let task = match (tweens.running(entity, property), &saved) {
                // It takes the saved values and keeps its callback, so that a chain of tweens goes on.
                (Some(index), Some(saved))
                    if saved.has_callback || tweens.tasks[index].on_done.is_none() =>
                {
                    &mut tweens.tasks[index]
                }
                (_, Some(saved)) => tweens.tween(entity, saved.to, 0.0).0,
                (Some(index), None) => {
                    tweens.tasks[index].ended = true;
                    continue;
                }
                (None, None) => continue,
            };
            let Some(saved) = saved else { continue };
            (task.to, task.progress) = (Some(saved.to), saved.progress);
            (task.delay, task.plays, task.yoyo) = (saved.delay, saved.plays, saved.yoyo);
            (task.ease, task.real_time) = (saved.ease, saved.real_time);
            task.on_ticks = saved.on_ticks;
            if saved.persistent {
                task.scene = SceneId::NONE;
            }
        }
        Ok(())
    }
}
