use crate::Context;
use njin_core::Result;
use njin_ecs::{Bundle, Component, Entity, Registry, Reserver};
use njin_schedule::SystemOutput;
use std::collections::VecDeque;

/// How often changes may queue further changes before that counts as endless.
const MAX_ROUNDS: usize = 10_000;
/// And how far they may lengthen the queue, which a chain that branches does first.
const MAX_GROWTH: usize = 2_000_000;

enum Change {
    Entity(Entity, fn(&mut Registry, Entity)),
    Run(Box<dyn FnOnce(&mut Context) -> Result>),
}

/// Changes to make, in order, as soon as the running system returns. It lets a loop over a query
/// spawn and despawn. A change aimed at a dead entity does nothing.
pub struct Later {
    changes: VecDeque<Change>,
    reserver: Reserver,
}

impl Later {
    pub(crate) fn new(reserver: Reserver) -> Self {
        Self {
            changes: VecDeque::new(),
            reserver,
        }
    }

    /// Spawns an entity. Until then the one returned counts as dead, but further changes can aim at it.
    ///
    /// ```
    /// # use njin_core::Transform;
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc")).headless()?;
    /// # let ctx = game.context();
    /// let bullet = ctx.later.spawn(Transform::at(4.0, 0.0));
    /// assert!(!ctx.world.contains(bullet));
    /// game.step()?;
    /// assert!(game.context().world.contains(bullet));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let reserved = self.reserver.reserve();
        let entity = reserved.entity();
        self.run(move |ctx| _ = ctx.world.spawn_reserved(reserved, bundle));
        entity
    }

    /// Despawns an entity and its descendants.
    ///
    /// ```
    /// # use njin_core::Transform;
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc")).headless()?;
    /// # let ctx = game.context();
    /// ctx.world.spawn(Transform::IDENTITY);
    /// for entity in ctx.world.query::<njin_ecs::Entity>() {
    ///     ctx.later.despawn(entity);
    /// }
    /// game.step()?;
    /// assert!(game.context().world.is_empty());
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn despawn(&mut self, entity: Entity) {
        self.changes
            .push_back(Change::Entity(entity, |world, entity| {
                _ = world.despawn(entity)
            }));
    }

    /// Adds or replaces components.
    ///
    /// ```
    /// # use njin_core::Transform;
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc")).headless()?;
    /// # let ctx = game.context();
    /// let hero = ctx.world.spawn(());
    /// ctx.later.insert(hero, Transform::IDENTITY);
    /// game.step()?;
    /// assert!(game.context().world.has::<Transform>(hero));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.run(move |ctx| _ = ctx.world.insert(entity, bundle));
    }

    /// Removes a component.
    ///
    /// ```
    /// # use njin_core::Transform;
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc")).headless()?;
    /// # let ctx = game.context();
    /// let hero = ctx.world.spawn(Transform::IDENTITY);
    /// ctx.later.remove::<Transform>(hero);
    /// game.step()?;
    /// assert!(!game.context().world.has::<Transform>(hero));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn remove<T: Component>(&mut self, entity: Entity) {
        self.changes
            .push_back(Change::Entity(entity, |world, entity| {
                _ = world.remove::<T>(entity)
            }));
    }

    /// Runs a closure on the whole context. Its error counts as the running system's.
    ///
    /// ```
    /// # use njin_core::Transform;
    /// # let mut game = njin_app::App::new(njin_app::Config::new("doc")).headless()?;
    /// # let ctx = game.context();
    /// ctx.later.run(|ctx| _ = ctx.world.spawn(Transform::IDENTITY));
    /// game.step()?;
    /// assert_eq!(game.context().world.len(), 1);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn run<R: SystemOutput>(&mut self, change: impl FnOnce(&mut Context) -> R + 'static) {
        self.changes
            .push_back(Change::Run(Box::new(|ctx| change(ctx).into_result())));
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub(crate) fn apply(ctx: &mut Context) -> Result {
        let outcome = Self::apply_rounds(ctx);
        ctx.later.changes.clear();
        outcome
    }

    fn apply_rounds(ctx: &mut Context) -> Result {
        let longest = ctx.later.changes.len() + MAX_GROWTH;
        for round in 0..MAX_ROUNDS {
            if round > 1 && ctx.later.changes.len() > longest {
                break;
            }
            for _ in 0..ctx.later.changes.len() {
                match ctx.later.changes.pop_front() {
                    Some(Change::Entity(entity, change)) => change(&mut ctx.world, entity),
                    Some(Change::Run(change)) => change(ctx)?,
                    None => break,
                }
            }
            if ctx.later.is_empty() {
                return Ok(());
            }
        }
        Err("`later.run` closures keep queueing each other without end".into())
    }
}
