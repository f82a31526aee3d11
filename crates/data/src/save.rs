//! Saved games.

mod capture;
mod file;
mod pending;
pub(crate) mod restore;
mod stored;

use crate::types::Types;
use crate::value::{Table, Value};
use njin_app::Context;
use njin_core::Result;
use njin_ecs::{Component, bevy_ecs};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const FOLDER: &str = "saves";

/// Puts an entity that has no parent in saves, with its descendants. Their registered components
/// are what is saved.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved;

/// The event that a save has been loaded, and its entities and state are in place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// The slot it was in.
    pub slot: String,
}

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
    absent: Vec<String>,
    /// The state that goes when the scene exits.
    scoped: Vec<String>,
    entities: Vec<SavedEntity>,
    rng: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedEntity {
    components: Table,
    /// Places in the list of entities.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    children: Vec<usize>,
    /// Whether it belongs to no scene.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    global: bool,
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
        let entities = self
            .entities
            .iter_mut()
            .map(|entity| &mut entity.components);
        for table in entities.chain([&mut self.state]) {
            if let Some(value) = table.remove(old) {
                table.insert(new.into(), value);
            }
        }
        let names = self.absent.iter_mut().chain(&mut self.scoped);
        for name in names.filter(|name| *name == old) {
            *name = new.into();
        }
    }
}

/// The rest of what makes a name unfit for a file is for `UserFiles` to refuse.
fn file_name(slot: &str) -> Result<String> {
    if slot.is_empty() || slot.contains(['/', '\\']) {
        return Err(format!("{slot:?} cannot name a save: it is empty or has a slash").into());
    }
    Ok(format!("{FOLDER}/{slot}.json"))
}

/// In `ctx.state` once a scene has been entered.
struct HasHadScene;

pub(crate) fn note_scenes(ctx: &mut Context) {
    ctx.state.insert(HasHadScene);
}

pub(crate) fn save(ctx: &mut Context, slot: &str) -> Result {
    if ctx.state.contains::<HasHadScene>() && ctx.scenes.current().is_none() {
        return Err(format!(
            "{slot:?} was not saved: the scenes have exited and taken their entities with them; save in `on_exit` instead"
        )
        .into());
    }
    let (name, types) = (file_name(slot)?, Types::of(ctx));
    let path = ctx.assets.user_files.path(&name);
    if let Some(old) = ctx.assets.user_files.read(&name)? {
        file::decode(&path, old, types.version())
            .map_err(|error| format!("{error}; it was not overwritten"))?;
    }
    if pending::defer(ctx, slot) {
        return Ok(());
    }
    let text = capture::capture(ctx, &types)
        .and_then(|data| file::encode(data, types.version(), &ctx.world))
        .map_err(|error| error.context(path.display()))?;
    // Serde writes some things that it cannot read, and those must not replace a good save.
    file::decode(&path, text.clone().into_bytes(), types.version())
        .and_then(|(data, _)| restore::check(ctx, &types, &data))
        .map_err(|error| {
            error.context(format!(
                "{}: not written, since it could not be loaded",
                path.display()
            ))
        })?;
    Ok(ctx.assets.user_files.write(&name, text)?)
}

pub(crate) fn load(ctx: &mut Context, slot: &str) -> Result {
    let (name, types) = (file_name(slot)?, Types::of(ctx));
    let path = ctx.assets.user_files.path(&name);
    let Some(bytes) = ctx.assets.user_files.read(&name)? else {
        return Err(crate::value::unknown("save", slot, list(ctx)?).into());
    };
    let (mut data, version) = file::decode(&path, bytes, types.version())?;
    for (to, migrate) in types.migrations.iter().filter(|(to, _)| **to > version) {
        migrate(&mut data).map_err(|error| {
            error.context(format!("{}: migrating to version {to}", path.display()))
        })?;
    }
    restore::request(ctx, slot, data).map_err(|error| error.context(path.display()))
}

pub(crate) fn list(ctx: &Context) -> Result<Vec<String>> {
    let slot = |file: &String| {
        let slot = file
            .strip_prefix(FOLDER)?
            .strip_prefix('/')?
            .strip_suffix(".json")?;
        file_name(slot).is_ok().then(|| slot.to_owned())
    };
    let mut slots: Vec<_> = ctx
        .assets
        .user_files
        .list(FOLDER)?
        .iter()
        .filter_map(slot)
        .collect();
    slots.sort();
    Ok(slots)
}

pub(crate) fn delete(ctx: &Context, slot: &str) -> Result {
    Ok(ctx.assets.user_files.remove(&file_name(slot)?)?)
}
