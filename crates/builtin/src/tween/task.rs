use super::{TweenId, callback::Callback, field::AnyField};
use crate::interpolation::set_between_ticks;
use njin_app::SceneId;
use njin_core::{Color, Ease, Lerp, Result, Transform, Vec2};
use njin_ecs::{Entity, Registry};
use njin_render::Sprite;
use std::rc::Rc;

type Fields = [Rc<dyn AnyField>];

/// `f32` holds neither 1/60 nor 0.1 exactly, yet six frames of the one must complete the other.
const ROUNDING: f64 = 1.0 + 4.0 * f32::EPSILON as f64;
/// Keeps a short timer from hanging the game after a suspend.
const MAX_CALLS_PER_FRAME: u64 = 1000;

/// A property of an entity, with a value for it.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(super) enum Value {
    Position(Vec2),
    Scale(Vec2),
    Rotation(f32),
    Tint(Color),
    /// The field's place among those that `Tweens` knows.
    Field(u32, [f32; 4]),
}

impl Value {
    pub(super) fn property_of(self, entity: Entity) -> (Entity, u32) {
        let property = match self {
            Self::Position(_) => 0,
            Self::Scale(_) => 1,
            Self::Rotation(_) => 2,
            Self::Tint(_) => 3,
            Self::Field(field, _) => 4 + field,
        };
        (entity, property)
    }

    /// What the entity now has for the same property.
    pub(super) fn read(
        self,
        world: &mut Registry,
        fields: &Fields,
        entity: Entity,
    ) -> Option<Self> {
        let transform = world.get::<Transform>(entity);
        Some(match self {
            Self::Position(_) => Self::Position(transform?.position),
            Self::Scale(_) => Self::Scale(transform?.scale),
            Self::Rotation(_) => Self::Rotation(transform?.rotation),
            Self::Tint(_) => Self::Tint(match world.get::<Sprite>(entity) {
                Some(sprite) => sprite.tint,
                None => world.get::<crate::Text>(entity)?.color,
            }),
            Self::Field(field, _) => {
                Self::Field(field, fields[field as usize].swap(world, entity, None)?)
            }
        })
    }

    fn write(
        self,
        world: &mut Registry,
        fields: &Fields,
        entity: Entity,
        in_tick: bool,
    ) -> Option<()> {
        let mut set = |set: &dyn Fn(&mut Transform)| match in_tick {
            true => {
                set(&mut *world.get_mut(entity)?);
                Some(())
            }
            false => set_between_ticks(world, entity, set),
        };
        match self {
            Self::Position(to) => set(&|at| at.position = to),
            Self::Scale(to) => set(&|at| at.scale = to),
            Self::Rotation(to) => set(&|at| at.rotation = to),
            Self::Tint(to) => {
                match world.get_mut::<Sprite>(entity) {
                    Some(mut sprite) => sprite.tint = to,
                    None => world.get_mut::<crate::Text>(entity)?.color = to,
                }
                Some(())
            }
            Self::Field(field, to) => fields[field as usize]
                .swap(world, entity, Some(to))
                .map(drop),
        }
    }

    /// Exact at both ends.
    fn towards(self, to: Self, share: f32) -> Self {
        match (self, to) {
            _ if share == 0.0 => self,
            _ if share == 1.0 => to,
            (Self::Position(a), Self::Position(b)) => Self::Position(Lerp::lerp(a, b, share)),
            (Self::Scale(a), Self::Scale(b)) => Self::Scale(Lerp::lerp(a, b, share)),
            (Self::Rotation(a), Self::Rotation(b)) => Self::Rotation(Lerp::lerp(a, b, share)),
            (Self::Tint(a), Self::Tint(b)) => Self::Tint(Lerp::lerp(a, b, share)),
            (Self::Field(field, a), Self::Field(_, b)) => Self::Field(
                field,
                std::array::from_fn(|at| Lerp::lerp(a[at], b[at], share)),
            ),
            _ => unreachable!("a tween starts from the property that it changes"),
        }
    }
}

/// A timer or a tween: a delay, then N legs of equal length. A yoyo has two legs to a play.
pub(super) struct Task {
    pub(super) id: TweenId,
    pub(super) scene: SceneId,
    pub(super) entity: Option<Entity>,
    pub(super) real_time: bool,
    pub(super) on_ticks: bool,
    pub(super) delay: f32,
    /// `None` is without end.
    pub(super) plays: Option<u32>,
    pub(super) yoyo: bool,
    pub(super) ease: Ease,
    pub(super) to: Option<Value>,
    pub(super) on_period: Option<Callback>,
    pub(super) on_done: Option<Callback>,
    /// How often `on_period` has yet to be called in this frame.
    pub(super) calls_due: u64,
    pub(super) ended: bool,
    pub(super) progress: Progress,
}

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(super) struct Progress {
    pub(super) from: Option<Value>,
    leg_seconds: f64,
    elapsed: f64,
    legs_done: u64,
}

impl Task {
    pub(super) fn new(id: TweenId, scene: SceneId, seconds: f32) -> Self {
        Self {
            id,
            scene,
            entity: None,
            real_time: false,
            on_ticks: false,
            delay: 0.0,
            plays: Some(1),
            yoyo: false,
            ease: Ease::Linear,
            to: None,
            on_period: None,
            on_done: None,
            calls_due: 0,
            ended: false,
            progress: Progress {
                from: None,
                leg_seconds: seconds.max(0.0).into(),
                elapsed: 0.0,
                legs_done: 0,
            },
        }
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        let copy = |callback: &Option<Callback>| {
            let live = callback.as_ref().filter(|_| !self.ended);
            live.map(Callback::try_clone).transpose()
        };
        Ok(Self {
            on_period: copy(&self.on_period)?,
            on_done: copy(&self.on_done)?,
            ..*self
        })
    }

    pub(super) fn is_complete(&self) -> bool {
        Some(self.progress.legs_done) == self.legs()
    }

    pub(super) fn is_orphan(&self, world: &Registry) -> bool {
        self.entity.is_some_and(|entity| !world.contains(entity))
    }

    /// Lets time pass and moves the entity. It calls no callback.
    pub(super) fn advance(&mut self, seconds: f32, world: &mut Registry, fields: &Fields) {
        self.progress.elapsed += f64::from(seconds);
        let delay = f64::from(self.delay);
        let generous = self.progress.elapsed * ROUNDING - delay;
        if generous < 0.0 {
            return;
        }
        let (legs, fraction) = if self.progress.leg_seconds == 0.0 {
            (self.progress.legs_done + 1, 1.0)
        } else {
            let legs = (generous / self.progress.leg_seconds).floor();
            (
                legs as u64,
                (self.progress.elapsed - delay) / self.progress.leg_seconds - legs,
            )
        };
        let legs = legs.min(self.legs().unwrap_or(u64::MAX));
        if self.on_period.is_some() {
            self.calls_due = (legs - self.progress.legs_done).min(MAX_CALLS_PER_FRAME);
        }
        self.progress.legs_done = legs;
        if let Some((to, entity)) = self.to.zip(self.entity) {
            self.progress.from = self
                .progress
                .from
                .or_else(|| to.read(world, fields, entity));
            let share = self.share(fraction as f32);
            let value = self.progress.from.map(|from| from.towards(to, share));
            self.ended = value
                .and_then(|value| value.write(world, fields, entity, self.on_ticks))
                .is_none();
        }
    }

    fn legs(&self) -> Option<u64> {
        Some(u64::from(self.plays?) * if self.yoyo { 2 } else { 1 })
    }

    /// How far the value is from its start to its target, at `fraction` of the current leg.
    fn share(&self, fraction: f32) -> f32 {
        if self.is_complete() {
            if self.yoyo { 0.0 } else { 1.0 }
        } else if self.yoyo && self.progress.legs_done % 2 == 1 {
            self.ease.apply(1.0 - fraction)
        } else {
            self.ease.apply(fraction)
        }
    }
}
