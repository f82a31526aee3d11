//! Managed timers and tweens.

mod builder;
mod callback;
mod field;
mod on_ticks;
mod run;
mod saving;
mod task;

pub use builder::{AfterBuilder, EveryBuilder, TweenBuilder};
pub use field::{Field, FieldValue};
pub use on_ticks::TickTweens;

use callback::Callback;
use field::AnyField;
use njin_app::{Context, Module, SceneOwner, SnapshotSystems};
use njin_core::{Color, Result, Vec2};
use njin_ecs::{Component, Entity, bevy_ecs::component::Mutable};
use njin_schedule::{Phase, SystemOutput};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use task::{Task, Value};

pub(crate) fn module() -> Module {
    Module::new("njin.tween", |systems| {
        njin_data::register_part::<saving::SavedTweens>(systems);
        systems.add(Phase::Startup, run::install_tweens);
        systems.snapshot_state_with(Tweens::try_clone);
        systems
            .add(Phase::FixedUpdate, run::run_tweens)
            .in_stage(crate::stages::TWEENS);
        systems
            .add(Phase::Update, run::run_tweens)
            .in_stage(crate::stages::TWEENS);
        systems.on_event(run::exit_scene);
    })
}

/// Names a timer or a tween, to cancel it. No two have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TweenId(u64);

/// The running timers and tweens. It is in `ctx.state` from `Startup` on.
///
/// They advance at the start of `Update`; then their callbacks run, oldest first. Each belongs to
/// the scene in which it was started: it waits while that is covered, and ends when that exits.
///
/// A tween replaces the one on the same entity and property. One that is replaced or cancelled, or
/// whose entity lacks the component or dies, stops where it is and does not report done.
pub struct Tweens {
    /// In order of id. Those that have ended stay until the next sweep.
    tasks: Vec<Task>,
    /// Only ever looked up, so its order cannot show.
    by_property: HashMap<(Entity, u32), TweenId>,
    /// What each `Value::Field` counts in.
    fields: Vec<Rc<dyn AnyField>>,
    /// For `cancel_all`, which adds the tasks after `indexed`. A timer learns its entity once it has started.
    by_entity: BTreeSet<(Entity, TweenId)>,
    indexed: TweenId,
    started: u64,
    /// The scene that new tasks belong to.
    scene: SceneOwner,
}

impl Tweens {
    /// Calls `callback` once, after `seconds`.
    ///
    /// ```
    /// # use njin_builtin::{animation::*, camera::*, tween::*};
    /// # use njin_core::{Color, Ease, Transform, Vec2, vec2};
    /// # use njin_render::{Image, Sprite};
    /// # let app = njin_app::App::new(njin_app::Config::new("doc"));
    /// # let mut game = app.register_all(njin_builtin::modules()).headless()?;
    /// # let ctx = game.context();
    /// # let hero = ctx.world.spawn((Transform::IDENTITY, Sprite::solid(Vec2::ONE, Color::WHITE)));
    /// ctx.state.get_mut::<Tweens>().after(0.5, move |ctx| ctx.later.despawn(hero));
    /// game.steps(40)?;
    /// assert!(!game.context().world.contains(hero));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn after<R: SystemOutput>(
        &mut self,
        seconds: f32,
        callback: impl FnOnce(&mut Context) -> R + 'static,
    ) -> AfterBuilder<'_> {
        let task = self.start(seconds);
        task.on_done = Some(Callback::once(callback));
        AfterBuilder(task)
    }

    /// Calls `callback` every `seconds`: as often in a frame as periods have passed, up to 1,000
    /// times. With 0, once a frame.
    ///
    /// ```
    /// # use njin_builtin::{animation::*, camera::*, tween::*};
    /// # use njin_core::{Color, Ease, Transform, Vec2, vec2};
    /// # use njin_render::{Image, Sprite};
    /// # let app = njin_app::App::new(njin_app::Config::new("doc"));
    /// # let mut game = app.register_all(njin_builtin::modules()).headless()?;
    /// # let ctx = game.context();
    /// # let hero = ctx.world.spawn((Transform::IDENTITY, Sprite::solid(Vec2::ONE, Color::WHITE)));
    /// struct Wave(u32);
    /// ctx.state.insert(Wave(0));
    /// ctx.state.get_mut::<Tweens>().every(0.5, |ctx| ctx.state.get_mut::<Wave>().0 += 1);
    /// game.steps(70)?;
    /// assert_eq!(game.context().state.get::<Wave>().0, 2);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn every<R: SystemOutput>(
        &mut self,
        seconds: f32,
        callback: impl FnMut(&mut Context) -> R + 'static,
    ) -> EveryBuilder<'_> {
        let task = self.start(seconds);
        (task.plays, task.on_period) = (None, Some(Callback::repeated(callback)));
        EveryBuilder(task)
    }

    /// Takes the position of an entity's `Transform` to `position`.
    ///
    /// ```
    /// # use njin_builtin::{animation::*, camera::*, tween::*};
    /// # use njin_core::{Color, Ease, Transform, Vec2, vec2};
    /// # use njin_render::{Image, Sprite};
    /// # let app = njin_app::App::new(njin_app::Config::new("doc"));
    /// # let mut game = app.register_all(njin_builtin::modules()).headless()?;
    /// # let ctx = game.context();
    /// # let hero = ctx.world.spawn((Transform::IDENTITY, Sprite::solid(Vec2::ONE, Color::WHITE)));
    /// ctx.state.get_mut::<Tweens>().move_to(hero, vec2(40.0, 0.0), 0.5);
    /// game.steps(40)?;
    /// assert_eq!(game.context().world.get::<Transform>(hero).unwrap().position, vec2(40.0, 0.0));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn move_to(&mut self, entity: Entity, position: Vec2, seconds: f32) -> TweenBuilder<'_> {
        self.tween(entity, Value::Position(position), seconds)
    }

    /// Takes the scale of an entity's `Transform` to `scale`.
    ///
    /// ```
    /// # use njin_builtin::{animation::*, camera::*, tween::*};
    /// # use njin_core::{Color, Ease, Transform, Vec2, vec2};
    /// # use njin_render::{Image, Sprite};
    /// # let app = njin_app::App::new(njin_app::Config::new("doc"));
    /// # let mut game = app.register_all(njin_builtin::modules()).headless()?;
    /// # let ctx = game.context();
    /// # let hero = ctx.world.spawn((Transform::IDENTITY, Sprite::solid(Vec2::ONE, Color::WHITE)));
    /// ctx.state.get_mut::<Tweens>().scale_to(hero, vec2(2.0, 2.0), 0.5);
    /// game.steps(40)?;
    /// assert_eq!(game.context().world.get::<Transform>(hero).unwrap().scale, vec2(2.0, 2.0));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn scale_to(&mut self, entity: Entity, scale: Vec2, seconds: f32) -> TweenBuilder<'_> {
        self.tween(entity, Value::Scale(scale), seconds)
    }

    /// Takes the rotation of an entity's `Transform` to `radians`, through however many turns.
    ///
    /// ```
    /// # use njin_builtin::{animation::*, camera::*, tween::*};
    /// # use njin_core::{Color, Ease, Transform, Vec2, vec2};
    /// # use njin_render::{Image, Sprite};
    /// # let app = njin_app::App::new(njin_app::Config::new("doc"));
    /// # let mut game = app.register_all(njin_builtin::modules()).headless()?;
    /// # let ctx = game.context();
    /// # let hero = ctx.world.spawn((Transform::IDENTITY, Sprite::solid(Vec2::ONE, Color::WHITE)));
    /// ctx.state.get_mut::<Tweens>().rotate_to(hero, 1.5, 0.5);
    /// game.steps(40)?;
    /// assert_eq!(game.context().world.get::<Transform>(hero).unwrap().rotation, 1.5);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn rotate_to(&mut self, entity: Entity, radians: f32, seconds: f32) -> TweenBuilder<'_> {
        self.tween(entity, Value::Rotation(radians), seconds)
    }

    /// Takes the tint of an entity's `Sprite` to `tint`.
    ///
    /// ```
    /// # use njin_builtin::{animation::*, camera::*, tween::*};
    /// # use njin_core::{Color, Ease, Transform, Vec2, vec2};
    /// # use njin_render::{Image, Sprite};
    /// # let app = njin_app::App::new(njin_app::Config::new("doc"));
    /// # let mut game = app.register_all(njin_builtin::modules()).headless()?;
    /// # let ctx = game.context();
    /// # let hero = ctx.world.spawn((Transform::IDENTITY, Sprite::solid(Vec2::ONE, Color::WHITE)));
    /// ctx.state.get_mut::<Tweens>().tint_to(hero, Color::RED, 0.5);
    /// game.steps(40)?;
    /// assert_eq!(game.context().world.get::<Sprite>(hero).unwrap().tint, Color::RED);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn tint_to(&mut self, entity: Entity, tint: Color, seconds: f32) -> TweenBuilder<'_> {
        self.tween(entity, Value::Tint(tint), seconds)
    }

    /// Takes a field of any component to `value`.
    ///
    /// ```
    /// # use njin_builtin::tween::*;
    /// # use njin_render::Camera;
    /// # let app = njin_app::App::new(njin_app::Config::new("doc"));
    /// # let mut game = app.register_all(njin_builtin::modules()).headless()?;
    /// # let ctx = game.context();
    /// # let camera = ctx.world.spawn(Camera::default());
    /// const ZOOM: Field<Camera, f32> = Field::new("Camera.zoom", |camera| &mut camera.zoom);
    /// ctx.state.get_mut::<Tweens>().field_to(camera, ZOOM, 2.0, 0.5);
    /// game.steps(40)?;
    /// assert_eq!(game.context().world.get::<Camera>(camera).unwrap().zoom, 2.0);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn field_to<C: Component<Mutability = Mutable>, T: FieldValue>(
        &mut self,
        entity: Entity,
        field: Field<C, T>,
        value: T,
        seconds: f32,
    ) -> TweenBuilder<'_> {
        let to = Value::Field(self.number_of(field), value.to_numbers());
        self.tween(entity, to, seconds)
    }

    /// Lets a load go on with saved tweens of a field. Call it in `Startup`.
    pub fn register_field<C: Component<Mutability = Mutable>, T: FieldValue>(
        &mut self,
        field: Field<C, T>,
    ) {
        self.number_of(field);
    }

    /// Starts a timer or a tween that counts ticks, for one that the game's rules depend on.
    ///
    /// ```
    /// # use njin_builtin::tween::Tweens;
    /// # let app = njin_app::App::new(njin_app::Config::new("doc"));
    /// # let mut game = app.register_all(njin_builtin::modules()).headless()?;
    /// # let ctx = game.context();
    /// # let bomb = ctx.world.spawn(());
    /// ctx.state.get_mut::<Tweens>().on_ticks().after(0.5, move |ctx| ctx.later.despawn(bomb));
    /// game.steps(29)?;
    /// assert!(game.context().world.contains(bomb));
    /// game.step()?;
    /// assert!(!game.context().world.contains(bomb));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn on_ticks(&mut self) -> TickTweens<'_> {
        TickTweens(self)
    }

    /// Stops a timer or a tween, unless it has ended.
    pub fn cancel(&mut self, id: TweenId) {
        if let Some(index) = self.index(id) {
            self.tasks[index].ended = true;
        }
    }

    /// Stops an entity's tweens, and the timers that it owns.
    pub fn cancel_all(&mut self, entity: Entity) {
        let indexed = std::mem::replace(&mut self.indexed, TweenId(self.started));
        let newer = self.tasks.iter().rev().take_while(|it| it.id > indexed);
        (self.by_entity).extend(newer.filter_map(|task| Some((task.entity?, task.id))));
        let own = (entity, TweenId(0))..=(entity, self.indexed);
        while let Some(&(_, id)) = self.by_entity.range(own.clone()).next() {
            self.by_entity.remove(&(entity, id));
            self.cancel(id);
        }
    }

    /// Whether a timer or a tween has yet to end. The death of its entity shows from the next `Update`.
    pub fn is_active(&self, id: TweenId) -> bool {
        self.index(id).is_some_and(|index| !self.tasks[index].ended)
    }

    fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            tasks: self
                .tasks
                .iter()
                .map(Task::try_clone)
                .collect::<Result<_>>()?,
            by_property: self.by_property.clone(),
            fields: self.fields.clone(),
            by_entity: BTreeSet::new(),
            indexed: TweenId(0),
            scene: self.scene.clone(),
            ..*self
        })
    }

    fn number_of(&mut self, field: impl AnyField + 'static) -> u32 {
        self.find_field(field.name()).unwrap_or_else(|| {
            self.fields.push(Rc::new(field));
            self.fields.len() as u32 - 1
        })
    }

    fn find_field(&self, name: &str) -> Option<u32> {
        Some(self.fields.iter().position(|it| it.name() == name)? as u32)
    }

    fn index(&self, id: TweenId) -> Option<usize> {
        self.tasks.binary_search_by_key(&id, |task| task.id).ok()
    }

    fn start(&mut self, seconds: f32) -> &mut Task {
        self.started += 1;
        let task = Task::new(TweenId(self.started), self.scene.get(), seconds);
        self.tasks.push_mut(task)
    }

    fn tween(&mut self, entity: Entity, to: Value, seconds: f32) -> TweenBuilder<'_> {
        let id = TweenId(self.started + 1);
        let earlier = self.by_property.insert(to.property_of(entity), id);
        if let Some(index) = earlier.and_then(|earlier| self.index(earlier)) {
            // One that has just arrived still reports done.
            let earlier = &mut self.tasks[index];
            earlier.ended |= !earlier.is_complete();
        }
        let task = self.start(seconds);
        (task.entity, task.to) = (Some(entity), Some(to));
        TweenBuilder(task)
    }

    fn sweep(&mut self) {
        for task in self.tasks.extract_if(.., |task| task.ended) {
            if let Some(entity) = task.entity {
                self.by_entity.remove(&(entity, task.id));
            }
            if let Some((to, entity)) = task.to.zip(task.entity)
                && self.by_property.get(&to.property_of(entity)) == Some(&task.id)
            {
                self.by_property.remove(&to.property_of(entity));
            }
        }
    }
}
