//! Copies of a whole game, to return to.

mod checksum;
mod history;
mod systems;

pub use checksum::Checksum;
pub use history::History;
pub use systems::SnapshotSystems;

use crate::{Context, FrameInput, Lifecycle, Scenes, State, game::Game, state::StateRules};
use njin_core::{Error, Result, Rng, Time};
use njin_ecs::RegistrySnapshot;
use njin_input::{Input, InputEvent};
use njin_schedule::{CopyableEvents, Events};
use std::{any::Any, collections::VecDeque, fmt};

/// A game at the end of a frame: its entities, state, scenes, random numbers, time, input and
/// waiting events. It is a copy in memory, and only the game that made it can restore it.
pub struct Snapshot {
    world: RegistrySnapshot,
    state: State,
    scenes: Scenes,
    events: Events,
    rng: Rng,
    time: Time,
    preloads: crate::assets::Progress,
    state_bytes: usize,
    /// A game's own history has none, since the player goes on while the game goes back.
    outside: Option<Box<Outside>>,
}

/// What has come to a game from outside, which a test takes back too.
pub(crate) struct Outside {
    input: Input,
    tick_input: VecDeque<(u64, InputEvent)>,
    history: History,
    /// What the next frame would have been given.
    pub(crate) next_input: FrameInput,
    /// One for each of the session's recordings.
    pub(crate) bookmarks: Vec<Option<Box<dyn Any>>>,
}

impl Snapshot {
    /// The number of ticks that had run.
    pub fn tick(&self) -> u64 {
        self.time.tick()
    }

    pub(crate) fn outside(&self) -> &Outside {
        let outside = self.outside.as_ref();
        outside.expect("the history's snapshots are never handed out")
    }

    fn bytes(&self) -> usize {
        self.world.bytes() + self.state_bytes
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (f.debug_struct("Snapshot").field("tick", &self.tick())).finish_non_exhaustive()
    }
}

/// What the modules have registered, apart from components.
#[derive(Default)]
pub(crate) struct SnapshotRules {
    states: StateRules,
    events: CopyableEvents,
    checksums: Vec<fn(&Context, &mut Checksum)>,
    sizes: Vec<fn(&Context) -> usize>,
}

impl Game {
    pub(crate) fn snapshot(
        &mut self,
        next_input: FrameInput,
        bookmarks: Vec<Option<Box<dyn Any>>>,
    ) -> Result<Snapshot> {
        let mut snapshot = self.copy()?;
        snapshot.outside = Some(Box::new(Outside {
            input: self.ctx.input.clone(),
            tick_input: self.tick_input.clone(),
            history: self.ctx.history.clone(),
            next_input,
            bookmarks,
        }));
        Ok(snapshot)
    }

    fn copy(&mut self) -> Result<Snapshot> {
        self.director().announce(Lifecycle::Snapshotting)?;
        let ctx = &mut self.ctx;
        let rules = &ctx.snapshot_rules;
        let copies = (
            ctx.world.snapshot(),
            ctx.state.try_clone(&rules.states),
            ctx.scenes.try_clone(&rules.states),
            ctx.events.try_clone(&rules.events),
        );
        match copies {
            (Ok(world), Ok(state), Ok(scenes), Ok(events)) => Ok(Snapshot {
                rng: ctx.rng.clone(),
                time: ctx.time.clone(),
                preloads: ctx.assets.preloads.progress,
                state_bytes: rules.sizes.iter().map(|size| size(ctx)).sum(),
                outside: None,
                world,
                state,
                scenes,
                events,
            }),
            (world, state, scenes, events) => {
                let errors = [world.err(), state.err(), scenes.err(), events.err()];
                let causes: Vec<_> = errors.iter().flatten().map(Error::to_string).collect();
                Err(Error::new(causes.join("; ")).context("no snapshot"))
            }
        }
    }

    pub(crate) fn restore(&mut self, snapshot: &Snapshot) -> Result {
        self.restore_with(snapshot, |game| {
            let (ctx, outside) = (&mut game.ctx, snapshot.outside());
            let frozen = ctx.time.is_frozen();
            ctx.time = snapshot.time.clone();
            ctx.time.set_frozen(frozen);
            ctx.input.restore(&outside.input);
            (ctx.history, game.tick_input) = (outside.history.clone(), outside.tick_input.clone());
            // A first frame would add to the picture of the last one that ran.
            if ctx.time.frame() == 0 {
                ctx.draw.begin_frame(0.0);
            }
        })
    }

    fn restore_with(
        &mut self,
        snapshot: &Snapshot,
        restore_clock: impl FnOnce(&mut Self),
    ) -> Result {
        self.schedule.flush(&mut self.ctx)?;
        let ctx = &mut self.ctx;
        // All that can fail comes before the first change.
        let rules = &ctx.snapshot_rules;
        let state = snapshot.state.try_clone(&rules.states)?;
        let scenes = snapshot.scenes.try_clone(&rules.states)?;
        let events = snapshot.events.try_clone(&rules.events)?;
        ctx.world.restore(&snapshot.world)?;

        let has_scene = |id| scenes.ids().any(|other| other == id);
        ctx.state.restore(state, &rules.states, has_scene);
        (ctx.scenes, ctx.events, ctx.rng) = (scenes, events, snapshot.rng.clone());
        ctx.assets.preloads.progress = snapshot.preloads;
        restore_clock(self);
        self.director().tell_schedule();
        self.director().announce(Lifecycle::Restored)
    }
}
