use crate::builder::{ConditionFn, RunFn, SystemDraft};
use crate::listeners::{Delivery, Listeners};
use crate::roster::{Roster, SystemId, announce_caller};
use crate::stage::{self, Staging};
use crate::{Events, Finding, Host, Module, Phase, Role, SystemInfo, order};
use njin_core::Result;
use std::collections::HashSet;
use std::rc::Rc;

struct System<C> {
    id: SystemId,
    staging: Staging,
    conditions: Vec<(SystemId, ConditionFn<C>)>,
    run: RunFn<C>,
}

/// The registered modules, in resolved order, ready to run on a context `C`.
///
/// An error from any method that runs systems starts with the name of the one that failed.
pub struct Schedule<C> {
    phases: [Vec<System<C>>; Phase::ALL.len()],
    hooks: Vec<System<C>>,
    listeners: Listeners<C>,
    roster: Roster,
    modules: HashSet<Rc<str>>,
    findings: Vec<Finding>,
}

impl<C: Host> Default for Schedule<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Host> Schedule<C> {
    /// An empty schedule, with no current scene and timings off.
    pub fn new() -> Self {
        Self {
            phases: Default::default(),
            hooks: Vec::new(),
            listeners: Listeners::new(),
            roster: Roster::default(),
            modules: HashSet::new(),
            findings: Vec::new(),
        }
    }

    /// Calls the module's setup and puts its systems after those of earlier modules.
    /// Mistakes are logged and added to [`findings`](Self::findings).
    pub fn register(&mut self, module: Module<C>) {
        let known = self.findings.len();
        let name = Rc::<str>::from(module.name());
        if self.modules.insert(name.clone()) {
            self.install(&name, module);
        } else {
            let module = name.to_string();
            self.findings.push(Finding::DuplicateModule { module });
        }
        self.findings[known..].iter().for_each(Finding::log);
    }

    /// Runs the systems of `phase` whose scenes and conditions allow it.
    ///
    /// An error skips the rest, except in `Shutdown`: there all run, the first error is returned
    /// and later ones are logged.
    pub fn run_phase(&mut self, phase: Phase, ctx: &mut C) -> Result {
        let _span = phase.span().entered();
        let mut outcome = Ok(());
        for system in &mut self.phases[phase as usize] {
            if phase.draws() {
                ctx.set_covered(!self.roster.is_in_scene(system.id, false));
            }
            if self.roster.is_in_scene(system.id, phase.draws())
                && let Err(error) = system.run(&mut self.roster, &mut self.listeners, ctx)
            {
                keep_first(&mut outcome, error);
                if phase != Phase::Shutdown {
                    break;
                }
            }
        }
        ctx.set_covered(false);
        announce_caller(ctx);
        outcome
    }

    /// Runs the enter hooks of `scene`. An error skips the rest.
    pub fn run_enter(&mut self, scene: &str, ctx: &mut C) -> Result {
        self.run_hooks(Role::EnterHook, scene, ctx)
    }

    /// Runs all the exit hooks of `scene`. The first error is returned and later ones are logged.
    pub fn run_exit(&mut self, scene: &str, ctx: &mut C) -> Result {
        self.run_hooks(Role::ExitHook, scene, ctx)
    }

    /// Delivers the events queued so far. After an error, the later ones stay queued.
    pub fn deliver_events(&mut self, ctx: &mut C) -> Result {
        self.deliver(Delivery::Queued, ctx)
    }

    /// Like [`deliver_events`](Self::deliver_events), for those of `enqueue_on_tick`.
    pub fn deliver_tick_events(&mut self, ctx: &mut C) -> Result {
        self.deliver(Delivery::OnTick, ctx)
    }

    /// Tells `events` which types this schedule listens for, for [`Events::is_heard`].
    pub fn tell_listeners(&self, events: &mut Events) {
        events.heard = Some(self.listeners.types().collect());
    }

    fn deliver(&mut self, queue: Delivery, ctx: &mut C) -> Result {
        let outcome = self.listeners.deliver_queued(queue, &mut self.roster, ctx);
        announce_caller(ctx);
        outcome
    }

    /// Does for code outside any system what is done when a system returns:
    /// calls [`Host::after_system`], then delivers triggered events.
    pub fn flush(&mut self, ctx: &mut C) -> Result {
        let outcome = ctx.after_system();
        let outcome = self.listeners.settle(outcome, &mut self.roster, ctx);
        announce_caller(ctx);
        outcome
    }

    /// Says which scene is current and which lie under it. It runs no hooks.
    ///
    /// A covered scene keeps its systems in the three drawing phases; its other systems and its
    /// listeners stop.
    pub fn set_scenes(&mut self, current: Option<&str>, covered: &[&str]) {
        self.roster.scenes.set(current, covered);
    }

    /// Lets a scene under the current one keep all its systems and listeners, until the next
    /// [`set_scenes`](Self::set_scenes).
    pub fn keep_scene_running(&mut self, scene: &str) {
        self.roster.scenes.keep_running(scene);
    }

    /// Each scene that a system, hook or listener names.
    pub fn scene_names(&self) -> impl Iterator<Item = &str> {
        self.roster.scenes.declared()
    }

    /// The mistakes found while registering.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The systems of `phase`, in running order.
    pub fn systems(&self, phase: Phase) -> impl ExactSizeIterator<Item = &SystemInfo> {
        let systems = self.phases[phase as usize].iter();
        systems.map(|system| self.roster.info(system.id))
    }

    /// Starts or stops timing each call. It is off at first, since reading the clock costs more
    /// than the call does.
    pub fn set_timings_enabled(&mut self, enabled: bool) {
        self.roster.timed = enabled;
    }

    /// Whether calls are being timed.
    pub fn timings_enabled(&self) -> bool {
        self.roster.timed
    }

    /// Every system, condition, hook and listener, module by module, with its time and calls.
    pub fn timings(&self) -> impl ExactSizeIterator<Item = &SystemInfo> {
        self.roster.entries().iter()
    }

    /// Sets every time and call count to zero.
    pub fn reset_timings(&mut self) {
        self.roster.reset_timings();
    }

    fn install(&mut self, name: &Rc<str>, module: Module<C>) {
        let mut drafts = module.set_up();
        for phase in Phase::ALL {
            // Systems that go to different places cannot be ordered among each other.
            while let Some(first) = drafts.systems.iter().find(|draft| draft.phase == phase) {
                let place = (phase, first.staging.anchor);
                let together =
                    (drafts.systems).extract_if(.., |it| (it.phase, it.staging.anchor) == place);
                self.install_phase(name, phase, together.collect());
            }
        }
        for hook in drafts.hooks {
            let id = self
                .roster
                .enrol(name, hook.role, &hook.name, &[hook.scene]);
            self.hooks.push(System {
                id,
                staging: Staging::default(),
                conditions: Vec::new(),
                run: hook.run,
            });
        }
        for draft in drafts.listeners {
            let roster = &mut self.roster;
            let id = roster.enrol(name, Role::Listener, &draft.name, &draft.scenes);
            (draft.install)(&mut self.listeners, id);
        }
    }

    fn install_phase(&mut self, module: &Rc<str>, phase: Phase, drafts: Vec<SystemDraft<C>>) {
        let placements: Vec<_> = drafts.iter().map(|draft| &draft.placement).collect();
        let order = order::resolve(module, phase, &placements, &mut self.findings);
        let mut drafts: Vec<_> = drafts.into_iter().map(Some).collect();
        let (roster, systems) = (&mut self.roster, &mut self.phases[phase as usize]);
        for draft in order.into_iter().filter_map(|index| drafts[index].take()) {
            let name = draft.placement.name();
            let id = roster.enrol(module, Role::System(phase), name, &draft.scenes);
            let conditions = draft.conditions.into_iter().map(|(name, condition)| {
                let id = roster.enrol(module, Role::Condition(phase), name, &draft.scenes);
                (id, condition)
            });
            let rank = systems.len();
            systems.push(System {
                id,
                staging: Staging {
                    rank,
                    ..draft.staging
                },
                conditions: conditions.collect(),
                run: draft.run,
            });
        }
        let all: Vec<_> = systems.iter().map(|system| system.staging).collect();
        systems.sort_by_cached_key(|system| stage::sort_key(system.staging, &all));
    }

    fn run_hooks(&mut self, role: Role, scene: &str, ctx: &mut C) -> Result {
        let mut outcome = Ok(());
        for hook in &mut self.hooks {
            if self.roster.is_hook_of(hook.id, role, scene)
                && let Err(error) = hook.run(&mut self.roster, &mut self.listeners, ctx)
            {
                keep_first(&mut outcome, error);
                if role != Role::ExitHook {
                    break;
                }
            }
        }
        announce_caller(ctx);
        outcome
    }
}

impl<C: Host> System<C> {
    #[inline]
    fn run(&mut self, roster: &mut Roster, listeners: &mut Listeners<C>, ctx: &mut C) -> Result {
        for (id, condition) in &mut self.conditions {
            let mut holds = false;
            let outcome = roster.call(*id, ctx, |ctx| {
                holds = condition(ctx);
                Ok(())
            });
            listeners.settle(outcome, roster, ctx)?;
            if !holds {
                return Ok(());
            }
        }
        let outcome = roster.call(self.id, ctx, &mut self.run);
        listeners.settle(outcome, roster, ctx)
    }
}

fn keep_first(outcome: &mut Result, error: njin_core::Error) {
    match outcome {
        Ok(()) => *outcome = Err(error),
        Err(_) => tracing::error!("{error}"),
    }
}
