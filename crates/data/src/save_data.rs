//! What a save holds.

use crate::value::{Table, Value};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// What a save holds, for a migration to change. Values are as the file has them: a texture is
/// still `{"$texture": path}`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SaveData {
    /// The scene to enter.
    pub scene: Option<String>,
    /// Each piece of state, by its registered name.
    pub state: BTreeMap<String, Value>,
    /// Registered state that the game did not have at the time.
    pub(crate) absent: Vec<String>,
    /// The state that goes when the scene exits.
    pub(crate) scoped: Vec<String>,
    /// The game's own values, which scoped state of the same type was hiding.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) hidden: Table,
    pub(crate) rng: u64,
    /// `ctx.rng` as the scene entered, so that hooks which build at random build the same again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) scene_rng: Option<u64>,
    pub(crate) entities: Vec<SavedEntity>,
    /// The parts of entities that are not saved themselves, such as a level's edited layers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) unmarked: Vec<Unmarked>,
    /// Format 1 has none, and neither does it have parts.
    #[serde(default)]
    pub(crate) origins: Option<Vec<Origin>>,
    /// The sets of components that the origins were spawned with.
    #[serde(default)]
    pub(crate) kinds: Vec<ComponentSet>,
    /// See [`keep_unlisted_entities`](Self::keep_unlisted_entities).
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) keeps_unlisted: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedEntity {
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) origin: Option<usize>,
    pub(crate) components: Table,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) parts: Table,
    /// Indices into the list of entities.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) children: Vec<usize>,
    /// The origin of a parent that is not saved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) parent: Option<usize>,
    /// Whether it belongs to no scene.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) global: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Unmarked {
    pub(crate) origin: usize,
    pub(crate) parts: Table,
}

/// The names of an entity's registered components.
pub(crate) type ComponentSet = BTreeSet<String>;

/// How an entity was spawned. This identifies it in another run, even after the level has been edited.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Origin {
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) scope: Scope,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) id: Id,
    /// An index into the list of kinds.
    pub(crate) kind: usize,
    /// Its position when it was spawned.
    pub(crate) at: [f32; 2],
    /// How many siblings with the same id, or else the same kind, were spawned before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) nth: usize,
    /// An index into the list of origins.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) parent: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) fate: Status,
    /// Whether it was spawned after the scene had entered.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) late: bool,
}

/// What spawned an entity.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Scope {
    /// The scene at the bottom of the stack.
    #[default]
    Scene,
    Startup,
    /// An earlier scene of this name, which the entity has outlived.
    Earlier(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Id {
    #[default]
    None,
    Name(String),
    /// A file, and the id in it, from [`identify`](crate::identify).
    Given(String, String),
}

impl Id {
    pub(crate) fn file(&self) -> Option<&str> {
        match self {
            Self::Given(file, _) => Some(file),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    #[default]
    Alive,
    /// It was `Saved`, and the game despawned it.
    Gone,
    /// A level that was not `Saved`, and that the game despawned. A load despawns it only if the load
    /// must spawn another level, which shows that the scene did not choose its level from the saved
    /// state.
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

    /// Keeps the `Saved` entities that a format 1 save does not list. Such a save does not record what
    /// the game had despawned, so a load otherwise despawns them. Call this in a release that marks
    /// more entities `Saved`. It has no effect on later formats.
    pub fn keep_unlisted_entities(&mut self) {
        self.keeps_unlisted = true;
    }

    /// Turns packed numbers into the lists that a migration expects.
    pub(crate) fn unpack(&mut self) {
        for value in self.tables().flat_map(Table::values_mut) {
            value.for_each_leaf(&mut |leaf| {
                if let Value::Packed(packed) = leaf {
                    *leaf = Value::List(packed.unpack());
                }
            });
        }
    }

    pub(crate) fn origins(&self) -> &[Origin] {
        self.origins.as_deref().unwrap_or_default()
    }

    /// Checks that every index is in range, and that the parent links form trees.
    pub(crate) fn check_links(&self) -> Result<(), &'static str> {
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
