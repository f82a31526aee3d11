use crate::label::Label;
use crate::listeners::Listeners;
use crate::order::{Placement, Relation};
use crate::roster::SystemId;
use crate::stage::{Stage, Staging};
use crate::{Phase, Role, SystemLabel};
use njin_core::Result;
use std::any::type_name;

pub(crate) type RunFn<C> = Box<dyn FnMut(&mut C) -> Result>;
pub(crate) type ConditionFn<C> = Box<dyn FnMut(&mut C) -> bool>;

pub(crate) struct SystemDraft<C> {
    pub(crate) phase: Phase,
    pub(crate) placement: Placement,
    pub(crate) staging: Staging,
    pub(crate) scenes: Vec<String>,
    pub(crate) conditions: Vec<(&'static str, ConditionFn<C>)>,
    pub(crate) run: RunFn<C>,
}

pub(crate) struct HookDraft<C> {
    pub(crate) role: Role,
    pub(crate) scene: String,
    pub(crate) name: String,
    pub(crate) run: RunFn<C>,
}

pub(crate) struct ListenerDraft<C> {
    pub(crate) name: String,
    pub(crate) scenes: Vec<String>,
    /// Remembers the event's type until the listener has an id.
    pub(crate) install: Box<dyn FnOnce(&mut Listeners<C>, SystemId)>,
}

/// The options of a system that was just added.
pub struct SystemBuilder<'a, C>(pub(crate) &'a mut SystemDraft<C>);

impl<C> SystemBuilder<'_, C> {
    /// Runs after `other`, which must be in the same module and phase.
    ///
    /// ```
    /// # use njin_schedule::{Events, Host, Module, Phase, Schedule, Systems};
    /// # #[derive(Default)] struct Game { log: String, events: Events }
    /// # impl Host for Game { fn events(&mut self) -> &mut Events { &mut self.events } }
    /// # let (mut game, mut schedule) = (Game::default(), Schedule::<Game>::new());
    /// fn aim(game: &mut Game) { game.log += "aim " }
    /// fn fire(game: &mut Game) { game.log += "fire " }
    /// schedule.register(Module::<Game>::new("rules", |systems| {
    ///     systems.add(Phase::Update, fire).after(aim);
    ///     systems.add(Phase::Update, aim);
    /// }));
    /// schedule.run_phase(Phase::Update, &mut game)?;
    /// assert_eq!(game.log, "aim fire ");
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn after<Kind>(self, other: impl SystemLabel<C, Kind>) -> Self {
        self.constrain(Relation::After, other.into_label())
    }

    /// Runs before `other`, which must be in the same module and phase.
    ///
    /// ```
    /// # use njin_schedule::{Events, Host, Module, Phase, Schedule, Systems};
    /// # #[derive(Default)] struct Game { log: String, events: Events }
    /// # impl Host for Game { fn events(&mut self) -> &mut Events { &mut self.events } }
    /// # let (mut game, mut schedule) = (Game::default(), Schedule::<Game>::new());
    /// fn aim(game: &mut Game) { game.log += "aim " }
    /// fn fire(game: &mut Game) { game.log += "fire " }
    /// schedule.register(Module::<Game>::new("rules", |systems| {
    ///     systems.add(Phase::Update, fire);
    ///     systems.add(Phase::Update, aim).before(fire);
    /// }));
    /// schedule.run_phase(Phase::Update, &mut game)?;
    /// assert_eq!(game.log, "aim fire ");
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn before<Kind>(self, other: impl SystemLabel<C, Kind>) -> Self {
        self.constrain(Relation::Before, other.into_label())
    }

    /// Runs just before a stage of this phase, whichever module has it. Systems that ask for the same
    /// place keep their order. If the phase has no such stage, the system runs with its own module.
    pub fn before_stage(self, stage: Stage) -> Self {
        self.stage(None, Some((Relation::Before, stage)))
    }

    /// Like [`before_stage`](Self::before_stage), just after the stage.
    pub fn after_stage(self, stage: Stage) -> Self {
        self.stage(None, Some((Relation::After, stage)))
    }

    /// Makes the system part of a stage. That does not move it, and undoes `before_stage` and `after_stage`.
    pub fn in_stage(self, stage: Stage) -> Self {
        self.stage(Some(stage), None)
    }

    /// Among the module's systems that their constraints allow, the lowest order runs next.
    /// The default is 100.
    ///
    /// ```
    /// # use njin_schedule::{Events, Host, Module, Phase, Schedule, Systems};
    /// # #[derive(Default)] struct Game { log: String, events: Events }
    /// # impl Host for Game { fn events(&mut self) -> &mut Events { &mut self.events } }
    /// # let (mut game, mut schedule) = (Game::default(), Schedule::<Game>::new());
    /// fn aim(game: &mut Game) { game.log += "aim " }
    /// fn fire(game: &mut Game) { game.log += "fire " }
    /// schedule.register(Module::<Game>::new("rules", |systems| {
    ///     systems.add(Phase::Update, fire);
    ///     systems.add(Phase::Update, aim).order(50);
    /// }));
    /// schedule.run_phase(Phase::Update, &mut game)?;
    /// assert_eq!(game.log, "aim fire ");
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn order(self, order: i32) -> Self {
        self.0.placement.order = order;
        self
    }

    /// Runs only while `scene` is current; in the three drawing phases, also while it is covered.
    /// Call it again to allow another scene as well.
    ///
    /// ```
    /// # use njin_schedule::{Events, Host, Module, Phase, Schedule, Systems};
    /// # #[derive(Default)] struct Game { log: String, events: Events }
    /// # impl Host for Game { fn events(&mut self) -> &mut Events { &mut self.events } }
    /// # let (mut game, mut schedule) = (Game::default(), Schedule::<Game>::new());
    /// schedule.register(Module::<Game>::new("rules", |systems| {
    ///     systems.add(Phase::Update, |game| game.log += "play").in_scene("play");
    ///     systems.add(Phase::Update, |game| game.log += "menu").in_scene("menu");
    /// }));
    /// schedule.set_scenes(Some("menu"), &[]);
    /// schedule.run_phase(Phase::Update, &mut game)?;
    /// assert_eq!(game.log, "menu");
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn in_scene(self, scene: impl Into<String>) -> Self {
        self.0.scenes.push(scene.into());
        self
    }

    /// Runs only when `condition` holds. Several are asked in turn, until one says no.
    ///
    /// ```
    /// # use njin_schedule::{Events, Host, Module, Phase, Schedule, Systems};
    /// # #[derive(Default)] struct Game { log: String, events: Events }
    /// # impl Host for Game { fn events(&mut self) -> &mut Events { &mut self.events } }
    /// # let (mut game, mut schedule) = (Game::default(), Schedule::<Game>::new());
    /// schedule.register(Module::<Game>::new("rules", |systems| {
    ///     systems.add(Phase::Update, |game| game.log += "once").run_if(|game| game.log.is_empty());
    /// }));
    /// schedule.run_phase(Phase::Update, &mut game)?;
    /// schedule.run_phase(Phase::Update, &mut game)?;
    /// assert_eq!(game.log, "once");
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn run_if<F: FnMut(&C) -> bool + 'static>(self, mut condition: F) -> Self {
        let ask = Box::new(move |ctx: &mut C| condition(ctx));
        self.0.conditions.push((type_name::<F>(), ask));
        self
    }

    /// Like [`run_if`](Self::run_if), for a condition that needs `&mut`, as an entity query does.
    pub fn run_if_mut<F: FnMut(&mut C) -> bool + 'static>(self, condition: F) -> Self {
        let ask = Box::new(condition);
        self.0.conditions.push((type_name::<F>(), ask));
        self
    }

    /// Gives the system a name for logs, which `after` and `before` accept too.
    /// Systems that share a name are constrained together.
    pub fn named(self, name: impl Into<String>) -> Self {
        self.0.placement.name = Some(Label::Name(name.into()));
        self
    }

    fn stage(self, stage: Option<Stage>, anchor: Option<(Relation, Stage)>) -> Self {
        (self.0.staging.stage, self.0.staging.anchor) = (stage, anchor);
        self
    }

    fn constrain(self, relation: Relation, other: Label) -> Self {
        self.0.placement.constraints.push((relation, other));
        self
    }
}

/// The options of a scene hook that was just added.
pub struct HookBuilder<'a>(pub(crate) &'a mut String);

impl HookBuilder<'_> {
    /// Gives the hook a name for logs.
    pub fn named(self, name: impl Into<String>) -> Self {
        *self.0 = name.into();
        self
    }
}

/// The options of a listener that was just added.
pub struct ListenerBuilder<'a, C>(pub(crate) &'a mut ListenerDraft<C>);

impl<C> ListenerBuilder<'_, C> {
    /// Listens only while `scene` is current. Call it again to allow another scene as well.
    pub fn in_scene(self, scene: impl Into<String>) -> Self {
        self.0.scenes.push(scene.into());
        self
    }

    /// Gives the listener a name for logs.
    pub fn named(self, name: impl Into<String>) -> Self {
        self.0.name = name.into();
        self
    }
}
