//! Telling snapshots about a game's types, in a module's setup.

use crate::{Checksum, Context, Systems};
use njin_core::Result;
use njin_ecs::Component;
use njin_schedule::Phase;
use std::any::type_name;

/// What [`Systems`] can tell snapshots. It takes effect at the start of the module's `Startup`. A
/// snapshot of a game that holds a type which none of these has named is an error.
pub trait SnapshotSystems: sealed::Sealed {
    /// Has snapshots copy a component. The engine's own are registered already.
    ///
    /// ```
    /// # use njin_app::{App, Config, Module, SnapshotSystems};
    /// # use njin_ecs::{Component, bevy_ecs};
    /// #[derive(Component, Clone)]
    /// struct Health(u32);
    ///
    /// let rules = Module::new("rules", |systems| systems.snapshot_component::<Health>());
    /// let mut game = App::new(Config::new("doc")).register(rules).headless()?;
    /// let hero = game.context().world.spawn(Health(3));
    /// let before = game.snapshot()?;
    /// game.context().world.despawn(hero);
    /// game.restore(&before)?;
    /// assert!(game.context().world.has::<Health>(hero));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    fn snapshot_component<T: Component + Clone>(&mut self);

    /// Has snapshots copy a value of `ctx.state`, or one that waits for a scene, as with `set_with`.
    fn snapshot_state<T: Clone + 'static>(&mut self);

    /// Like [`snapshot_state`](Self::snapshot_state), for a type that `copy` copies, or refuses to.
    fn snapshot_state_with<T: 'static>(&mut self, copy: fn(&T) -> Result<T>);

    /// Has snapshots leave a value of `ctx.state` out, and a restore leave it as it is. This suits
    /// handles of assets, caches and tools. The game's rules must not change such a value, and no
    /// scene may own it.
    fn snapshot_keep<T: 'static>(&mut self);

    /// Has snapshots copy an event that is still queued when a frame ends.
    fn snapshot_event<E: Clone + 'static>(&mut self);

    /// Adds to [`Context::checksum`], for what is not a registered component or state.
    fn add_checksum(&mut self, hash: fn(&Context, &mut Checksum));

    /// Tells [`History`](crate::History) about how many bytes a copy of some large state takes, so
    /// that it counts towards the budget.
    fn add_snapshot_size(&mut self, bytes: fn(&Context) -> usize);
}

impl SnapshotSystems for Systems {
    fn snapshot_component<T: Component + Clone>(&mut self) {
        let register = |ctx: &mut Context| ctx.world.register_copy::<T>();
        at_startup(self, type_name::<T>(), Box::new(register));
    }

    fn snapshot_state<T: Clone + 'static>(&mut self) {
        self.snapshot_state_with(|value: &T| Ok(value.clone()));
    }

    fn snapshot_state_with<T: 'static>(&mut self, copy: fn(&T) -> Result<T>) {
        let register = move |ctx: &mut Context| ctx.snapshot_rules.states.copy_with(copy);
        at_startup(self, type_name::<T>(), Box::new(register));
    }

    fn snapshot_keep<T: 'static>(&mut self) {
        let register = |ctx: &mut Context| ctx.snapshot_rules.states.keep::<T>();
        at_startup(self, type_name::<T>(), Box::new(register));
    }

    fn snapshot_event<E: Clone + 'static>(&mut self) {
        let register = |ctx: &mut Context| ctx.snapshot_rules.events.add::<E>();
        at_startup(self, type_name::<E>(), Box::new(register));
    }

    fn add_checksum(&mut self, hash: fn(&Context, &mut Checksum)) {
        let register = move |ctx: &mut Context| ctx.snapshot_rules.checksums.push(hash);
        at_startup(self, "checksum", Box::new(register));
    }

    fn add_snapshot_size(&mut self, bytes: fn(&Context) -> usize) {
        let register = move |ctx: &mut Context| ctx.snapshot_rules.sizes.push(bytes);
        at_startup(self, "size", Box::new(register));
    }
}

fn at_startup(systems: &mut Systems, name: &str, register: Box<dyn FnMut(&mut Context)>) {
    let system = systems.add(Phase::Startup, register).order(i32::MIN);
    system.named(format!("snapshot {name}"));
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for crate::Systems {}
}
