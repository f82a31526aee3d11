//! What to spawn from a level file, and how.

use crate::document::LevelData;
use njin_core::{Result, Vec2};

/// For [`spawn_level_with`](crate::LevelContext::spawn_level_with). By default, the file's first
/// level is spawned whole, with its origin at (0, 0).
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct LevelOptions {
    choice: Choice,
    pub(crate) at: Vec2,
    pub(crate) solid: Vec<String>,
    pub(crate) y_sort: Vec<String>,
    pub(crate) first_layer: Option<i16>,
    pub(crate) paint_background: bool,
    pub(crate) picture_only: bool,
    pub(crate) tiles_only: bool,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
enum Choice {
    #[default]
    First,
    Index(usize),
    Name(String),
    Depth(i32),
    All,
}

impl LevelOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Spawns the level of this name.
    #[must_use]
    pub fn level(mut self, name: impl Into<String>) -> Self {
        self.choice = Choice::Name(name.into());
        self
    }

    /// Spawns the level at this place in [`Level::levels`](crate::Level::levels).
    #[must_use]
    pub fn level_index(mut self, index: usize) -> Self {
        self.choice = Choice::Index(index);
        self
    }

    /// Spawns every level, each at its place in the world.
    #[must_use]
    pub fn all_levels(mut self) -> Self {
        self.choice = Choice::All;
        self
    }

    /// Like [`all_levels`](Self::all_levels), for one floor of the world.
    #[must_use]
    pub fn depth(mut self, depth: i32) -> Self {
        self.choice = Choice::Depth(depth);
        self
    }

    /// Puts the origin of the level, or of the world, here.
    #[must_use]
    pub fn at(self, at: Vec2) -> Self {
        Self { at, ..self }
    }

    /// Makes every tile of the layers of this name solid. It may be called for several.
    #[must_use]
    pub fn solid(mut self, layer: impl Into<String>) -> Self {
        self.solid.push(layer.into());
        self
    }

    /// Sorts the tiles of the layers of this name by y, among the objects' sprites.
    #[must_use]
    pub fn y_sort(mut self, layer: impl Into<String>) -> Self {
        self.y_sort.push(layer.into());
        self
    }

    /// Draws the bottom layer on this draw layer, and the others 10 apart above it. By default the
    /// topmost object layer is on 0.
    #[must_use]
    pub fn first_layer(mut self, layer: i16) -> Self {
        self.first_layer = Some(layer);
        self
    }

    /// Fills each level's rectangle with its background colour.
    #[must_use]
    pub fn paint_background(mut self, paint_background: bool) -> Self {
        self.paint_background = paint_background;
        self
    }

    /// Spawns only what the editor's image export shows: no prefabs, colliders, parallax or
    /// animation, and properties have no effect. Tile objects become plain sprites.
    #[must_use]
    pub fn picture_only(mut self, picture_only: bool) -> Self {
        self.picture_only = picture_only;
        self
    }

    /// Leaves out objects and image layers.
    #[must_use]
    pub fn tiles_only(self, tiles_only: bool) -> Self {
        Self { tiles_only, ..self }
    }

    /// The levels to spawn, each with its place relative to the root.
    pub(crate) fn choose<'a>(&self, levels: &'a [LevelData]) -> Result<Vec<(&'a LevelData, Vec2)>> {
        let alone = |level: Option<&'a LevelData>| {
            level.map(|level| (level, Vec2::ZERO)).into_iter().collect()
        };
        let placed = levels.iter().map(|level| (level, level.position));
        let (chosen, wanted): (Vec<_>, _) = match &self.choice {
            Choice::First => (alone(levels.first()), String::new()),
            Choice::Index(index) => (alone(levels.get(*index)), format!(" at index {index}")),
            Choice::Name(name) => (
                alone(levels.iter().find(|level| level.info.name == *name)),
                format!(" `{name}`"),
            ),
            Choice::Depth(depth) => (
                placed
                    .filter(|(level, _)| level.info.depth == *depth)
                    .collect(),
                format!(" at depth {depth}"),
            ),
            Choice::All => (placed.collect(), String::new()),
        };
        if chosen.is_empty() {
            let names = listed(levels.iter().map(|level| &level.info.name));
            return Err(format!("there is no level{wanted}; the file has {names}").into());
        }
        let layers = || {
            chosen
                .iter()
                .flat_map(|(level, _)| &level.layers)
                .map(|layer| &layer.name)
        };
        if let Some(name) = self
            .solid
            .iter()
            .chain(&self.y_sort)
            .find(|name| layers().all(|other| other != *name))
        {
            return Err(format!(
                "there is no layer `{name}`; the level has {}",
                listed(layers())
            )
            .into());
        }
        Ok(chosen)
    }
}

fn listed<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let names: std::collections::BTreeSet<_> = names.map(|name| format!("`{name}`")).collect();
    if names.is_empty() {
        "none".into()
    } else {
        Vec::from_iter(names).join(", ")
    }
}
