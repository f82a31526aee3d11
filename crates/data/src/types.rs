//! The one registry of named types.

pub(crate) mod hashers;

use crate::parts::{PartType, SpawnerType, StatePart};
use crate::value::{AssetNames, Env, FindEntity, HashEnv, Layer, Output, Probes, ValueError};
use crate::value::{Reader, Value, unknown};
use crate::{SaveData, name};
use hashers::HashEach;
use njin_app::{Context, SceneId, State};
use njin_core::Result;
use njin_ecs::{Component, Entity, Registry};
use serde::{Serialize, de::DeserializeOwned};
use std::any::{TypeId, type_name};
use std::{collections::BTreeMap, rc::Rc};

/// Keys of an entity in a file that are not components.
pub(crate) const RESERVED: [&str; 3] = ["name", "prefab", "children"];
const LENT: &str = "`with_state` has it just now; do this through `ctx.later.run`";

/// Adds a component that has been read. Reading can fail; this cannot.
pub(crate) type PutComponent = Box<dyn FnOnce(&mut Context, Entity)>;
/// Inserts state that has been read.
pub(crate) type PutState = Box<dyn FnOnce(&mut State, Owner)>;
pub(crate) type Migration = Rc<dyn Fn(&mut SaveData) -> Result>;

/// Who owns a piece of state once it has been inserted.
#[derive(Clone, Copy)]
pub(crate) enum Owner {
    Game,
    Scene,
    /// The owner of the value that it replaces, or else the game.
    SameOrGame,
    /// The owner of the value that it replaces, or else the current scene.
    SameOrScene,
}

#[derive(Clone)]
pub(crate) struct ComponentType {
    pub(crate) id: TypeId,
    pub(crate) get: Rc<dyn Fn(&Context, Entity, Output) -> Option<Result<Value, ValueError>>>,
    pub(crate) remove: fn(&mut Context, Entity),
    /// Whether the engine defines it, and not the game.
    pub(crate) is_built_in: bool,
    pub(crate) hash_each: HashEach,
    pub(crate) read: Rc<dyn Fn(Reader) -> Result<PutComponent, ValueError>>,
}

#[derive(Clone)]
pub(crate) struct StateType {
    pub(crate) id: TypeId,
    pub(crate) get: fn(&Context, Output) -> Option<Result<Value, ValueError>>,
    /// The value that belongs to one of these scenes, and whether it is scoped.
    pub(crate) get_owned:
        fn(&Context, &[SceneId], Output) -> Option<(Result<Value, ValueError>, bool)>,
    pub(crate) read: fn(Reader) -> Result<PutState, ValueError>,
    /// `None` for a [`StatePart`], which only saves know of.
    pub(crate) hash: Option<fn(&HashEnv) -> Option<u64>>,
    pub(crate) remove: fn(&mut State),
}

/// Kept in `ctx.state` behind an `Rc`, so that it can be held while the context changes.
#[derive(Clone, Default)]
pub(crate) struct Types {
    pub(crate) components: BTreeMap<String, ComponentType>,
    pub(crate) states: BTreeMap<String, StateType>,
    /// Components that saves leave out on purpose.
    pub(crate) unsaved: Vec<TypeId>,
    /// The names of components that give way to another type of that name.
    pub(crate) weak_names: Vec<String>,
    pub(crate) weak_state_names: Vec<String>,
    /// The components and state that checksums leave out.
    pub(crate) cosmetic: Vec<TypeId>,
    /// Each tells whether checksums leave a whole entity out.
    pub(crate) cosmetic_entities: Vec<fn(&Registry, Entity) -> bool>,
    pub(crate) migrations: BTreeMap<u32, Migration>,
    pub(crate) parts: BTreeMap<&'static str, PartType>,
    pub(crate) spawners: BTreeMap<&'static str, SpawnerType>,
    pub(crate) assets: AssetNames,
    pub(crate) probes: Probes,
}

impl Types {
    pub(crate) fn of(ctx: &Context) -> Rc<Self> {
        ctx.state.try_get().cloned().unwrap_or_default()
    }

    pub(crate) fn edit(ctx: &mut Context) -> &mut Self {
        Rc::make_mut(ctx.state.get_or_default())
    }

    /// For values that games and tools see.
    pub(crate) fn plain(&self) -> Output<'_> {
        Output {
            probes: &self.probes,
            packs: false,
        }
    }

    /// For saves.
    pub(crate) fn packed(&self) -> Output<'_> {
        Output {
            packs: true,
            ..self.plain()
        }
    }

    /// Calls `read` on `layers`, of which the last wins.
    pub(crate) fn read<T>(
        &self,
        ctx: &mut Context,
        layers: &[Layer],
        find: FindEntity,
        read: impl FnOnce(Reader) -> T,
    ) -> T {
        let assets = &self.assets;
        let env = Env { ctx, assets, find };
        read(Reader { layers, env })
    }

    /// Like [`read`](Self::read), for values that were [written](Layer::written) from a Rust type.
    pub(crate) fn read_written<T>(
        &self,
        ctx: &mut Context,
        values: &[&Value],
        read: impl FnOnce(Reader) -> T,
    ) -> T {
        let layers: Vec<_> = values.iter().map(|value| Layer::written(value)).collect();
        self.read(ctx, &layers, &name::find_alive, read)
    }

    pub(crate) fn add_component<T: Component, Form: Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
        get: impl Fn(&T, &Context, Entity, Output) -> Result<Value, ValueError> + 'static,
        hash_each: HashEach,
        from: impl Fn(Form, &mut Context) -> Result<T> + 'static,
    ) -> Result {
        if RESERVED.contains(&name) {
            let why = "means something else in a file, so it cannot name a component";
            return Err(format!("`{name}` {why}").into());
        }
        let kind = ComponentType {
            id: TypeId::of::<T>(),
            get: Rc::new(move |ctx, entity, to| Some(get(ctx.world.get(entity)?, ctx, entity, to))),
            remove: |ctx, entity| _ = ctx.world.remove::<T>(entity),
            is_built_in: type_name::<T>().starts_with("njin_"),
            hash_each,
            read: Rc::new(move |reader| {
                let component = reader.read_as(&from)?;
                Ok(Box::new(|ctx, entity| {
                    _ = ctx.world.insert(entity, component)
                }))
            }),
        };
        give_way::<T, _>(&mut self.weak_names, &mut self.components, name, |it| it.id);
        add::<T, _>(&mut self.components, name, kind, |kind| kind.id)
    }

    pub(crate) fn add_state<T: Serialize + DeserializeOwned + 'static>(
        &mut self,
        name: &str,
    ) -> Result {
        let kind = StateType {
            id: TypeId::of::<T>(),
            get: |ctx, to| {
                if ctx.state.is_lent::<T>() {
                    return Some(Err(ValueError::new(LENT)));
                }
                Some(to.write(ctx.state.try_get::<T>()?))
            },
            get_owned: |ctx, owners, to| {
                if ctx.state.is_lent::<T>() {
                    return Some((Err(ValueError::new(LENT)), false));
                }
                let (value, owner) = ctx.state.try_get_owned::<T>(owners)?;
                Some((to.write(value), owner != SceneId::NONE))
            },
            read: |reader| {
                let value: T = reader.read()?;
                Ok(Box::new(|state, owner| {
                    match (owner, state.try_get_mut()) {
                        (Owner::SameOrGame | Owner::SameOrScene, Some(old)) => *old = value,
                        (Owner::Scene | Owner::SameOrScene, _) => state.insert_scoped(value),
                        (Owner::Game | Owner::SameOrGame, _) => state.insert(value),
                    }
                }))
            },
            hash: Some(hashers::of_state::<T>),
            remove: |state| _ = state.remove::<T>(),
        };
        give_way::<T, _>(&mut self.weak_state_names, &mut self.states, name, |it| {
            it.id
        });
        add::<T, _>(&mut self.states, name, kind, |kind| kind.id)
    }

    pub(crate) fn add_state_part<T: StatePart>(&mut self) -> Result {
        let kind = StateType {
            id: TypeId::of::<T>(),
            get: |ctx, to| Some(to.write(&T::capture(&ctx.state)?)),
            get_owned: |ctx, _, to| Some((to.write(&T::capture(&ctx.state)?), false)),
            read: |reader| {
                let part: T = reader.read()?;
                Ok(Box::new(|state, _| part.restore(state)))
            },
            hash: None,
            remove: T::restore_absent,
        };
        add::<T, _>(&mut self.states, T::NAME, kind, |kind| kind.id)
    }

    /// The state that games and tools know by name.
    pub(crate) fn listed_states(&self) -> impl Iterator<Item = (&String, &StateType)> {
        self.states.iter().filter(|(_, kind)| kind.hash.is_some())
    }

    pub(crate) fn component(&self, name: &str) -> Result<&ComponentType, ValueError> {
        let kind = self.components.get(name);
        kind.ok_or_else(|| ValueError::new(unknown("component", name, self.components.keys())))
    }

    pub(crate) fn state(&self, name: &str) -> Result<&StateType, ValueError> {
        let (kind, known) = (self.states.get(name), self.listed_states().map(|it| it.0));
        kind.ok_or_else(|| ValueError::new(unknown("state", name, known)))
    }

    /// The game's own version of its saves.
    pub(crate) fn version(&self) -> u32 {
        self.migrations.keys().next_back().copied().unwrap_or(0)
    }
}

/// If another type has `name` only weakly, renames that type.
fn give_way<T: 'static, K>(
    weak_names: &mut Vec<String>,
    kinds: &mut BTreeMap<String, K>,
    name: &str,
    id: fn(&K) -> TypeId,
) {
    let is_taken = kinds
        .get(name)
        .is_some_and(|it| id(it) != TypeId::of::<T>());
    if is_taken && weak_names.iter().any(|weak| weak == name) {
        weak_names.retain(|weak| weak != name);
        let displaced = kinds.remove(name);
        kinds.extend(displaced.map(|it| (format!("njin_{name}"), it)));
    }
}

/// Two modules may register the same type under the same name, but names and types must pair one to
/// one.
fn add<T: 'static, K>(
    kinds: &mut BTreeMap<String, K>,
    name: &str,
    kind: K,
    id: fn(&K) -> TypeId,
) -> Result {
    let rust_type = type_name::<T>();
    for (other_name, other) in &*kinds {
        let why = match (other_name == name, id(other) == id(&kind)) {
            (true, false) => "another type is".into(),
            (false, true) => format!("it is `{other_name}`"),
            _ => continue,
        };
        return Err(format!("`{rust_type}` cannot be named `{name}`: {why}").into());
    }
    kinds.insert(name.into(), kind);
    Ok(())
}
