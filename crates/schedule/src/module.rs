use crate::builder::{HookDraft, ListenerDraft, SystemDraft};
use crate::label::Label;
use crate::order::Placement;
use crate::{HookBuilder, Host, ListenerBuilder, Phase, Role, SystemBuilder, SystemOutput};
use std::fmt;

/// A named group of systems, hooks and listeners on the context `C`.
#[must_use = "a module does nothing until it is registered"]
pub struct Module<C> {
    name: String,
    setup: Box<dyn FnOnce(&mut Systems<C>)>,
}

impl<C> Module<C> {
    /// A module whose `setup` is called once, when it is registered.
    pub fn new(name: impl Into<String>, setup: impl FnOnce(&mut Systems<C>) + 'static) -> Self {
        Self {
            name: name.into(),
            setup: Box::new(setup),
        }
    }

    /// The name, which must be unique in a schedule.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn set_up(self) -> Systems<C> {
        let mut systems = Systems {
            systems: Vec::new(),
            hooks: Vec::new(),
            listeners: Vec::new(),
        };
        (self.setup)(&mut systems);
        systems
    }
}

impl<C> fmt::Debug for Module<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Module").field(&self.name).finish()
    }
}

/// What a module's setup adds its systems to.
pub struct Systems<C> {
    pub(crate) systems: Vec<SystemDraft<C>>,
    pub(crate) hooks: Vec<HookDraft<C>>,
    pub(crate) listeners: Vec<ListenerDraft<C>>,
}

impl<C: Host> Systems<C> {
    /// Runs `system` in `phase`.
    ///
    /// ```
    /// # use njin_schedule::{Events, Host, Module, Phase, Schedule, Systems};
    /// # #[derive(Default)] struct Game { log: String, events: Events }
    /// # impl Host for Game { fn events(&mut self) -> &mut Events { &mut self.events } }
    /// # let (mut game, mut schedule) = (Game::default(), Schedule::<Game>::new());
    /// schedule.register(Module::<Game>::new("rules", |systems| {
    ///     systems.add(Phase::Update, |game| game.log += "think");
    /// }));
    /// schedule.run_phase(Phase::Update, &mut game)?;
    /// assert_eq!(game.log, "think");
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn add<F, R>(&mut self, phase: Phase, mut system: F) -> SystemBuilder<'_, C>
    where
        F: FnMut(&mut C) -> R + 'static,
        R: SystemOutput,
    {
        SystemBuilder(self.systems.push_mut(SystemDraft {
            phase,
            placement: Placement::new(Label::of::<F, R>()),
            staging: Default::default(),
            scenes: Vec::new(),
            conditions: Vec::new(),
            run: Box::new(move |ctx| system(ctx).into_result()),
        }))
    }

    /// Runs `hook` each time `scene` is entered. Hooks run in the order added.
    ///
    /// ```
    /// # use njin_schedule::{Events, Host, Module, Phase, Schedule, Systems};
    /// # #[derive(Default)] struct Game { log: String, events: Events }
    /// # impl Host for Game { fn events(&mut self) -> &mut Events { &mut self.events } }
    /// # let (mut game, mut schedule) = (Game::default(), Schedule::<Game>::new());
    /// schedule.register(Module::<Game>::new("rules", |systems| {
    ///     systems.on_enter("play", |game| game.log += "go");
    /// }));
    /// schedule.run_enter("play", &mut game)?;
    /// assert_eq!(game.log, "go");
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn on_enter<F, R>(&mut self, scene: impl Into<String>, hook: F) -> HookBuilder<'_>
    where
        F: FnMut(&mut C) -> R + 'static,
        R: SystemOutput,
    {
        self.add_hook(Role::EnterHook, scene.into(), hook)
    }

    /// Runs `hook` each time `scene` is left. Hooks run in the order added.
    ///
    /// ```
    /// # use njin_schedule::{Events, Host, Module, Phase, Schedule, Systems};
    /// # #[derive(Default)] struct Game { log: String, events: Events }
    /// # impl Host for Game { fn events(&mut self) -> &mut Events { &mut self.events } }
    /// # let (mut game, mut schedule) = (Game::default(), Schedule::<Game>::new());
    /// schedule.register(Module::<Game>::new("rules", |systems| {
    ///     systems.on_exit("play", |game| game.log += "bye");
    /// }));
    /// schedule.run_exit("play", &mut game)?;
    /// assert_eq!(game.log, "bye");
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn on_exit<F, R>(&mut self, scene: impl Into<String>, hook: F) -> HookBuilder<'_>
    where
        F: FnMut(&mut C) -> R + 'static,
        R: SystemOutput,
    {
        self.add_hook(Role::ExitHook, scene.into(), hook)
    }

    /// Calls `listener` with each event of type `E`, queued or triggered.
    /// The listeners of one type are called in the order added.
    ///
    /// ```
    /// # use njin_schedule::{Events, Host, Module, Phase, Schedule, Systems};
    /// # #[derive(Default)] struct Game { log: String, events: Events }
    /// # impl Host for Game { fn events(&mut self) -> &mut Events { &mut self.events } }
    /// # let (mut game, mut schedule) = (Game::default(), Schedule::<Game>::new());
    /// struct Died(&'static str);
    /// schedule.register(Module::<Game>::new("rules", |systems| {
    ///     systems.on_event(|game, died: &Died| game.log += died.0);
    /// }));
    /// game.events.enqueue(Died("bat"));
    /// schedule.deliver_events(&mut game)?;
    /// assert_eq!(game.log, "bat");
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn on_event<E, F, R>(&mut self, mut listener: F) -> ListenerBuilder<'_, C>
    where
        E: 'static,
        F: FnMut(&mut C, &E) -> R + 'static,
        R: SystemOutput,
    {
        ListenerBuilder(self.listeners.push_mut(ListenerDraft {
            name: Label::of::<F, R>().name().into(),
            scenes: Vec::new(),
            install: Box::new(|listeners, id| {
                listeners.add(id, move |ctx, event| listener(ctx, event).into_result());
            }),
        }))
    }

    fn add_hook<F, R>(&mut self, role: Role, scene: String, mut hook: F) -> HookBuilder<'_>
    where
        F: FnMut(&mut C) -> R + 'static,
        R: SystemOutput,
    {
        let draft = self.hooks.push_mut(HookDraft {
            role,
            scene,
            name: Label::of::<F, R>().name().into(),
            run: Box::new(move |ctx| hook(ctx).into_result()),
        });
        HookBuilder(&mut draft.name)
    }
}
