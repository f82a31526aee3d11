//! The one registry of named types.

use crate::SaveData;
use crate::asset_names::AssetNames;
use crate::digest::{self, DigestEach, Hashing};
use crate::save::parts::{PartType, SpawnerType, StatePart};
use crate::value::{Mistake, Output, Probes, Reader, Value, unknown};
use njin_app::{Context, SceneId, State};
use njin_core::Result;
use njin_ecs::{Component, Entity};
use serde::{Serialize, de::DeserializeOwned};
use std::any::{TypeId, type_name};
use std::{collections::BTreeMap, rc::Rc};

/// Keys of an entity in a file that are not components.
pub(crate) const RESERVED: [&str; 3] = ["name", "prefab", "children"];
const LENT: &str = "`with_state` has it just now; do this through `ctx.later.run`";

/// Adds a component that has been read. Reading can fail; this cannot.
pub(crate) type PutComponent = Box<dyn FnOnce(&mut Context, Entity)>;
/// Likewise for state.
pub(crate) type PutState = Box<dyn FnOnce(&mut State, Owner)>;
pub(crate) type Migration = Rc<dyn Fn(&mut SaveData) -> Result>;

/// Whose a piece of state is once it has been put.
#[derive(Clone, Copy)]
pub(crate) enum Owner {
    Game,
    Scene,
    /// That of the value it replaces, or else the game.
    SameOrGame,
    /// That of the value it replaces, or else the current scene.
    SameOrScene,
}

#[derive(Clone)]
pub(crate) struct ComponentType {
    pub(crate) id: TypeId,
    pub(crate) get: Rc<dyn Fn(&Context, Entity, Output) -> Option<Result<Value, Mistake>>>,
    pub(crate) remove: fn(&mut Context, Entity),
    /// Whether the engine defines it, and not the game.
    pub(crate) is_built_in: bool,
    pub(crate) digest_each: DigestEach,
    pub(crate) read: Rc<dyn Fn(Reader) -> Result<PutComponent, Mistake>>,
}

#[derive(Clone)]
pub(crate) struct StateType {
    id: TypeId,
    pub(crate) get: fn(&Context, Output) -> Option<Result<Value, Mistake>>,
    /// The value that belongs to one of these scenes, and whether it is scoped.
    pub(crate) get_owned:
        fn(&Context, &[SceneId], Output) -> Option<(Result<Value, Mistake>, bool)>,
    pub(crate) read: fn(Reader) -> Result<PutState, Mistake>,
    /// `None` for a [`StatePart`], which only saves know of.
    pub(crate) digest: Option<fn(&Hashing) -> Option<u64>>,
    pub(crate) remove: fn(&mut State),
}

/// Kept in `ctx.state` behind an `Rc`, so that it can be held while the context changes.
#[derive(Clone, Default)]
pub(crate) struct Types {
    pub(crate) components: BTreeMap<String, ComponentType>,
    pub(crate) states: BTreeMap<String, StateType>,
    /// Components that saves leave out on purpose.
    pub(crate) unsaved: Vec<TypeId>,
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

    pub(crate) fn add_component<T: Component, Form: Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
        get: impl Fn(&T, &Context, Entity, Output) -> Result<Value, Mistake> + 'static,
        digest_each: DigestEach,
        from: impl Fn(Form, &mut Context) -> Result<T> + 'static,
    ) -> Result {
        if RESERVED.contains(&name) {
            return Err(format!(
                "`{name}` means something else in a file, so it cannot name a component"
            )
            .into());
        }
        let kind = ComponentType {
            id: TypeId::of::<T>(),
            get: Rc::new(move |ctx, entity, to| Some(get(ctx.world.get(entity)?, ctx, entity, to))),
            remove: |ctx, entity| _ = ctx.world.remove::<T>(entity),
            is_built_in: type_name::<T>().starts_with("njin_"),
            digest_each,
            read: Rc::new(move |reader| {
                let component = reader.read_as(&from)?;
                Ok(Box::new(|ctx, entity| {
                    _ = ctx.world.insert(entity, component)
                }))
            }),
        };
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
                    return Some(Err(Mistake::new(LENT)));
                }
                Some(to.write(ctx.state.try_get::<T>()?))
            },
            get_owned: |ctx, owners, to| {
                if ctx.state.is_lent::<T>() {
                    return Some((Err(Mistake::new(LENT)), false));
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
            digest: Some(digest::of_state::<T>),
            remove: |state| _ = state.remove::<T>(),
        };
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
            digest: None,
            remove: |_| (),
        };
        add::<T, _>(&mut self.states, T::NAME, kind, |kind| kind.id)
    }

    /// The state that games and tools know by name.
    pub(crate) fn listed_states(&self) -> impl Iterator<Item = (&String, &StateType)> {
        self.states.iter().filter(|(_, kind)| kind.digest.is_some())
    }

    pub(crate) fn component(&self, name: &str) -> Result<&ComponentType, Mistake> {
        let kind = self.components.get(name);
        kind.ok_or_else(|| Mistake::new(unknown("component", name, self.components.keys())))
    }

    pub(crate) fn state(&self, name: &str) -> Result<&StateType, Mistake> {
        let kind = self.states.get(name);
        kind.ok_or_else(|| {
            Mistake::new(unknown(
                "state",
                name,
                self.listed_states().map(|(name, _)| name),
            ))
        })
    }

    /// The game's own version of its saves.
    pub(crate) fn version(&self) -> u32 {
        self.migrations.keys().next_back().copied().unwrap_or(0)
    }
}

/// Two modules may register one type alike, but a type has one name and a name one type.
fn add<T: 'static, K>(
    kinds: &mut BTreeMap<String, K>,
    name: &str,
    kind: K,
    id: fn(&K) -> TypeId,
) -> Result {
    let rust_type = type_name::<T>();
    for (other_name, other) in &*kinds {
        match (other_name == name, id(other) == id(&kind)) {
            (true, false) => {
                return Err(
                    format!("`{rust_type}` cannot be named `{name}`: another type is").into(),
                );
            }
            (false, true) => {
                return Err(format!(
                    "`{rust_type}` cannot be named `{name}`: it is `{other_name}`"
                )
                .into());
            }
            _ => (),
        }
    }
    kinds.insert(name.into(), kind);
    Ok(())
}
