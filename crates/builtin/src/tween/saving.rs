//! Saves the tweens of saved entities. Callbacks are code, so only the scene can give those back.

use super::{Tweens, task::Progress, task::Value};
use njin_app::{Context, SceneId};
use njin_core::{Color, Ease, Result, Vec2};
use njin_data::{SavePart, Saving};
use njin_ecs::Entity;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedTweens(Vec<SavedTween>);

#[derive(Serialize, Deserialize)]
struct SavedTween {
    to: Value,
    /// The name of a `Value::Field`, whose number may differ in the game that loads it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    field: Option<String>,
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

impl SavedTween {
    /// Gives its values this game's number for their field. Returns false if there is none.
    fn renumber(&mut self, tweens: &Tweens) -> bool {
        let known = self.field.as_ref().and_then(|name| tweens.find_field(name));
        for value in std::iter::once(&mut self.to).chain(&mut self.progress.from) {
            match (value, known) {
                (Value::Field(field, _), Some(known)) => *field = known,
                (Value::Field(..), None) => {
                    let name = self.field.as_deref().unwrap_or_default();
                    tracing::warn!(
                        "a saved tween of `{name}` is left out; see `Tweens::register_field`"
                    );
                    return false;
                }
                _ => {}
            }
        }
        true
    }
}

impl Tweens {
    /// One value for each property.
    fn properties(&self) -> impl Iterator<Item = Value> + use<> {
        let fields = (0..self.fields.len() as u32).map(|field| Value::Field(field, [0.0; 4]));
        let built_in = [
            Value::Position(Vec2::ZERO),
            Value::Scale(Vec2::ZERO),
            Value::Rotation(0.0),
            Value::Tint(Color::WHITE),
        ];
        built_in.into_iter().chain(fields)
    }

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
        let saved = tweens.properties().filter_map(|property| {
            let task = &tweens.tasks[tweens.running(entity, property)?];
            Some(SavedTween {
                to: task.to?,
                field: match property {
                    Value::Field(field, _) => Some(tweens.fields[field as usize].name().into()),
                    _ => None,
                },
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
        for property in tweens.properties() {
            if let Some(index) = tweens.running(entity, property) {
                let from = &mut tweens.tasks[index].progress.from;
                *from = from.or_else(|| property.read(&mut ctx.world, &tweens.fields, entity));
            }
        }
    }

    fn restore(ctx: &mut Context, entity: Entity, part: Option<Self>) -> Result {
        let Some(tweens) = ctx.state.try_get_mut::<Tweens>() else {
            return Ok(());
        };
        let mut saved = part.map(|part| part.0).unwrap_or_default();
        saved.retain_mut(|it| it.renumber(tweens));
        for property in tweens.properties() {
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
