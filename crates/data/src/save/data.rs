//! What a save holds.

use crate::value::{Table, Value};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// What a save holds, for a migration to change. Values are as the file has them: a texture is
/// still `{"$texture": path}`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SaveData {
    /// The scene to enter.
    pub scene: Option<String>,
    /// Each piece of state, by its registered name.
    pub state: BTreeMap<String, Value>,
    /// Registered state that the game did not have at the time.
    pub(super) absent: Vec<String>,
    /// The state that goes when the scene exits.
    pub(super) scoped: Vec<String>,
    /// The values that scoped state was hiding.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) hidden: Table,
    pub(super) rng: u64,
    /// `ctx.rng` as the scene entered, so that hooks which build at random build the same again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) scene_rng: Option<u64>,
    pub(super) entities: Vec<SavedEntity>,
    /// The parts of entities that are not saved themselves, such as a level's edited layers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) unmarked: Vec<Unmarked>,
    /// Format 1 has none, and neither does it have parts.
    #[serde(default)]
    pub(super) origins: Option<Vec<Origin>>,
    /// The sets of components that the origins were spawned with.
    #[serde(default)]
    pub(super) kinds: Vec<Kind>,
    /// See [`keep_unlisted_entities`](Self::keep_unlisted_entities).
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) keeps_unlisted: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedEntity {
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) origin: Option<usize>,
    pub(super) components: Table,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) parts: Table,
    /// Places in the list of entities.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) children: Vec<usize>,
    /// The origin of a parent that is not saved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) parent: Option<usize>,
    /// Whether it belongs to no scene.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) global: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Unmarked {
    pub(super) origin: usize,
    pub(super) parts: Table,
}

/// The names of an entity's registered components.
pub(super) type Kind = BTreeSet<String>;

/// How an entity was spawned, in terms that hold in another run and after an edit of the level.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Origin {
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) scope: Scope,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) id: Id,
    /// A place in the list of kinds.
    pub(super) kind: usize,
    /// Its position when it was spawned.
    pub(super) at: [f32; 2],
    /// How many siblings with the same id, or else the same kind, were spawned before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) nth: usize,
    /// A place in the list of origins.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) parent: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) fate: Fate,
    /// Whether it was spawned after the scene had entered.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) late: bool,
}

/// What spawned an entity.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Scope {
    /// The scene at the bottom of the stack.
    #[default]
    Scene,
    Startup,
    /// This scene, which the entity has outlived.
    Earlier(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Id {
    #[default]
    None,
    Name(String),
    /// A file, and the id in it, from [`identify`](super::identify).
    Given(String, String),
}

impl Id {
    pub(super) fn file(&self) -> Option<&str> {
        match self {
            Self::Given(file, _) => Some(file),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Fate {
    #[default]
    Alive,
    /// It was `Saved`, and the game despawned it.
    Gone,
    /// A level that was not `Saved`, and that the game despawned. A load despawns it only if it has to
    /// spawn another, since the scene evidently does not follow the saved state.
    Replaced,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl SaveData {
    /// The components of each entity, by their registered names.
    pub fn entities(&mut self) -> impl Iterator<Item = &mut BTreeMap<String, Value>> {
        self.entities
            .iter_mut()
            .map(|entity| &mut entity.components)
    }

    /// Gives a component, or a piece of state, another name.
    pub fn rename(&mut self, old: &str, new: &str) {
        for table in self.tables() {
            if let Some(value) = table.remove(old) {
                table.insert(new.into(), value);
            }
        }
        let names = self.absent.iter_mut().chain(&mut self.scoped);
        for name in names.filter(|name| *name == old) {
            *name = new.into();
        }
        for kind in &mut self.kinds {
            if kind.remove(old) {
                kind.insert(new.into());
            }
        }
    }

    /// For a release that marks more of its prefabs `Saved`. A save of format 1 does not list what the
    /// game had despawned, so each `Saved` entity that it lacks is taken for gone. After this call
    /// they all stay. Later formats need no help.
    pub fn keep_unlisted_entities(&mut self) {
        self.keeps_unlisted = true;
    }

    /// Turns packed numbers into the lists that a migration expects.
    pub(super) fn unpack(&mut self) {
        for value in self.tables().flat_map(Table::values_mut) {
            value.for_each_leaf(&mut |leaf| {
                if let Value::Packed(packed) = leaf {
                    *leaf = Value::List(packed.unpack());
                }
            });
        }
    }

    pub(super) fn origins(&self) -> &[Origin] {
        self.origins.as_deref().unwrap_or_default()
    }

    /// Whether every place that it gives is in its list, and the entities make a forest.
    pub(super) fn check_links(&self) -> Result<(), &'static str> {
        let origins = self.origins();
        let of_entities = self.entities.iter().flat_map(|it| [it.origin, it.parent]);
        let mut links = (of_entities.flatten())
            .chain(origins.iter().filter_map(|origin| origin.parent))
            .chain(self.unmarked.iter().map(|entity| entity.origin));
        if links.any(|link| link >= origins.len())
            || origins.iter().any(|it| it.kind >= self.kinds.len())
        {
            return Err("an origin or a kind is not in its list");
        }
        let mut is_root = vec![true; self.entities.len()];
        for &child in self.entities.iter().flat_map(|entity| &entity.children) {
            let is_root = is_root
                .get_mut(child)
                .ok_or("a child is not among its entities")?;
            if !std::mem::take(is_root) {
                return Err("an entity has two parents");
            }
        }
        let mut pending: Vec<_> = (0..is_root.len()).filter(|&index| is_root[index]).collect();
        let mut reached = 0;
        while let Some(index) = pending.pop() {
            reached += 1;
            pending.extend(&self.entities[index].children);
        }
        if reached < is_root.len() {
            return Err("an entity is its own ancestor");
        }
        Ok(())
    }

    fn tables(&mut self) -> impl Iterator<Item = &mut Table> {
        let entities = self.entities.iter_mut();
        (entities.map(|entity| &mut entity.components)).chain([&mut self.state, &mut self.hidden])
    }
}
