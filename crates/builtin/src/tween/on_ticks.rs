use super::{AfterBuilder, EveryBuilder, Field, FieldValue, TweenBuilder, Tweens};
use super::{callback::Callback, task::Value};
use njin_app::Context;
use njin_core::{Color, Vec2};
use njin_ecs::{Component, Entity, bevy_ecs::component::Mutable};
use njin_schedule::SystemOutput;

/// Starts a timer or a tween that advances at the start of each tick, and so ends on the same tick at
/// any frame rate. Its callbacks must be `Clone`, so that snapshots can copy it.
#[must_use]
pub struct TickTweens<'a>(pub(super) &'a mut Tweens);

impl<'a> TickTweens<'a> {
    /// Like [`Tweens::after`].
    pub fn after<R: SystemOutput>(
        self,
        seconds: f32,
        callback: impl FnOnce(&mut Context) -> R + Clone + 'static,
    ) -> AfterBuilder<'a, true> {
        let task = self.0.start(seconds);
        (task.on_ticks, task.on_done) = (true, Some(Callback::copyable_once(callback)));
        AfterBuilder(task)
    }

    /// Like [`Tweens::every`]. With 0, it calls once a tick.
    pub fn every<R: SystemOutput>(
        self,
        seconds: f32,
        callback: impl FnMut(&mut Context) -> R + Clone + 'static,
    ) -> EveryBuilder<'a, true> {
        let task = self.0.start(seconds);
        (task.on_ticks, task.plays) = (true, None);
        task.on_period = Some(Callback::copyable_repeated(callback));
        EveryBuilder(task)
    }

    /// Like [`Tweens::move_to`].
    pub fn move_to(self, entity: Entity, position: Vec2, seconds: f32) -> TweenBuilder<'a, true> {
        self.tween(entity, Value::Position(position), seconds)
    }

    /// Like [`Tweens::scale_to`].
    pub fn scale_to(self, entity: Entity, scale: Vec2, seconds: f32) -> TweenBuilder<'a, true> {
        self.tween(entity, Value::Scale(scale), seconds)
    }

    /// Like [`Tweens::rotate_to`].
    pub fn rotate_to(self, entity: Entity, radians: f32, seconds: f32) -> TweenBuilder<'a, true> {
        self.tween(entity, Value::Rotation(radians), seconds)
    }

    /// Like [`Tweens::tint_to`].
    pub fn tint_to(self, entity: Entity, tint: Color, seconds: f32) -> TweenBuilder<'a, true> {
        self.tween(entity, Value::Tint(tint), seconds)
    }

    /// Like [`Tweens::field_to`].
    pub fn field_to<C: Component<Mutability = Mutable>, T: FieldValue>(
        self,
        entity: Entity,
        field: Field<C, T>,
        value: T,
        seconds: f32,
    ) -> TweenBuilder<'a, true> {
        let to = Value::Field(self.0.number_of(field), value.to_numbers());
        self.tween(entity, to, seconds)
    }

    fn tween(self, entity: Entity, to: Value, seconds: f32) -> TweenBuilder<'a, true> {
        let TweenBuilder(task) = self.0.tween(entity, to, seconds);
        task.on_ticks = true;
        TweenBuilder(task)
    }
}
