use crate::order::Relation;

/// A named part of a phase, against which the systems of any module can be ordered.
///
/// ```
/// # use njin_schedule::{Events, Host, Module, Phase, Schedule, Stage};
/// # #[derive(Default)] struct Game { log: String, events: Events }
/// # impl Host for Game { fn events(&mut self) -> &mut Events { &mut self.events } }
/// const BAKING: Stage = Stage::new("baking");
///
/// let mut schedule = Schedule::<Game>::new();
/// schedule.register(Module::<Game>::new("oven", |systems| {
///     systems.add(Phase::Update, |game| game.log += "bake").in_stage(BAKING);
/// }));
/// schedule.register(Module::<Game>::new("cook", |systems| {
///     systems.add(Phase::Update, |game| game.log += "knead, ").before_stage(BAKING);
/// }));
/// let mut game = Game::default();
/// schedule.run_phase(Phase::Update, &mut game)?;
/// assert_eq!(game.log, "knead, bake");
/// # Ok::<(), njin_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stage(&'static str);

impl Stage {
    /// The stage of this name.
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }
}

/// A system's place among the stages.
#[derive(Clone, Copy, Default)]
pub(crate) struct Staging {
    /// How many systems the phase had before this one.
    pub(crate) rank: usize,
    pub(crate) stage: Option<Stage>,
    pub(crate) anchor: Option<(Relation, Stage)>,
}

/// A sort key for each system of a phase, by rank. One that is anchored takes the rank of its stage's
/// first or last system, and goes to that side of it.
pub(crate) fn sort_key(system: Staging, all: &[Staging]) -> (usize, i8, usize) {
    let beside = system.anchor.and_then(|(relation, stage)| {
        let members = all.iter().filter(|it| it.stage == Some(stage));
        let ranks = members.map(|it| it.rank);
        match relation {
            Relation::Before => Some((ranks.min()?, -1)),
            Relation::After => Some((ranks.max()?, 1)),
        }
    });
    let (rank, side) = beside.unwrap_or((system.rank, 0));
    (rank, side, system.rank)
}
