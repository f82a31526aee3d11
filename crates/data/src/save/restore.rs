//! From a save to the running game. It is read once on loading, which proves that it can be, and
//! again when the scene's own entities are there to be referred to.

use super::capture::{self, BOTTOM_SCENE};
use super::pending::{self, ThenSave};
use super::stored::Thawer;
use super::{Loaded, SaveData};
use crate::name::{self, Name};
use crate::scene::SceneFiles;
use crate::types::{Owner, PutComponent, PutState, Types};
use crate::value::{Env, Layer, Mistake, Reader, Value};
use njin_app::{Context, SceneSource};
use njin_core::{Result, Rng};
use njin_ecs::{Entity, Reserved};
use std::{collections::BTreeMap, rc::Rc};

type Names = BTreeMap<String, Entity>;

/// A save on its way in. It is in `ctx.state` from when the old scenes have exited until
/// [`finish`].
pub(crate) struct Restore {
    slot: String,
    data: SaveData,
    ids: Vec<Entity>,
    reserved: Vec<Reserved>,
    /// Who had which name when the load was asked for, since what outlives the old scenes may refer
    /// to them.
    holders: Vec<(Entity, String)>,
    then_save: Rc<ThenSave>,
}

/// A save, and the ids that its entities have.
struct Source<'a> {
    data: &'a SaveData,
    ids: &'a [Entity],
}

/// Reads a save and throws the result away.
pub(super) fn check(ctx: &mut Context, types: &Types, data: &SaveData) -> Result {
    // Ids far past any in use, since one that is reserved and never spawned is lost for good.
    let unused = (0..u32::MAX - 1).rev().filter_map(Entity::from_raw_u32);
    let ids: Vec<_> = unused.take(data.entities.len()).collect();
    let source = Source { data, ids: &ids };
    source.read_state(ctx, types, &Names::new()).map(drop)?;
    source.read_entities(ctx, types, &Names::new()).map(drop)?;
    Ok(())
}

pub(super) fn request(ctx: &mut Context, slot: &str, data: SaveData) -> Result {
    check(ctx, &Types::of(ctx), &data)?;
    if let Some(scene) = &data.scene
        && SceneFiles.prepare(ctx, scene)?.is_none()
        && !ctx.scenes.names(ctx).contains(scene)
    {
        return Err(
            format!("it was made in the scene {scene:?}, which the game does not have").into(),
        );
    }
    let reserver = ctx.world.reserver();
    let reserved: Vec<_> = data.entities.iter().map(|_| reserver.reserve()).collect();
    let ids = reserved.iter().map(Reserved::entity).collect();
    let restore = Restore {
        slot: slot.into(),
        data,
        ids,
        reserved,
        holders: name::holders(ctx),
        then_save: pending::begin(ctx),
    };
    match restore.data.scene.clone() {
        Some(scene) => ctx.scenes.set_with(scene, restore),
        None => ctx.state.insert(restore),
    }
    Ok(())
}

/// Lets the enter hooks see the saved state, since it may say which level to build.
pub(crate) fn lend_state(ctx: &mut Context) {
    let Some(restore) = ctx.state.remove::<Restore>() else {
        return;
    };
    // `finish` reads the same, and reports what has failed.
    _ = restore
        .source()
        .put_state(ctx, &Types::of(ctx), &Names::new());
    ctx.state.insert(restore);
}

/// Replaces the `Saved` entities and the state with those of the save.
pub(crate) fn finish(ctx: &mut Context) -> Result {
    let Some(mut restore) = ctx.state.remove::<Restore>() else {
        return Ok(());
    };
    let (types, names) = (Types::of(ctx), name::unique(ctx));
    let failed = |mistake| format!("save {:?}: {mistake}", restore.slot);
    let source = restore.source();
    let components = source.read_entities(ctx, &types, &names).map_err(failed)?;
    source.put_state(ctx, &types, &names).map_err(failed)?;

    restore.holders.extend(name::holders(ctx));
    for entity in capture::marked(&mut ctx.world) {
        ctx.world.despawn(entity);
    }
    let depth = ctx.scenes.stack().count() as u16;
    for (saved, reserved) in restore.data.entities.iter().zip(restore.reserved.drain(..)) {
        ctx.world.set_group(if saved.global {
            0
        } else {
            depth.min(BOTTOM_SCENE)
        });
        ctx.world.spawn_reserved(reserved, ());
    }
    ctx.world.set_group(depth);
    for ((saved, &entity), puts) in restore
        .data
        .entities
        .iter()
        .zip(&restore.ids)
        .zip(components)
    {
        for &child in &saved.children {
            ctx.world.set_parent(restore.ids[child], entity)?;
        }
        for put in puts {
            put(ctx, entity);
        }
    }
    redirect_references(ctx, &types, &restore.holders, &restore.ids)?;
    ctx.rng = Rng::new(restore.data.rng);

    ctx.events.trigger(Loaded { slot: restore.slot });
    restore
        .then_save
        .into_slots()
        .iter()
        .try_for_each(|slot| super::save(ctx, slot))
}

impl Restore {
    fn source(&self) -> Source<'_> {
        Source {
            data: &self.data,
            ids: &self.ids,
        }
    }
}

impl Source<'_> {
    fn read<T>(
        &self,
        ctx: &mut Context,
        types: &Types,
        names: &Names,
        stored: &Value,
        read: impl FnOnce(Reader) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        let named = |name: &str| names.get(name).copied();
        let mut thawer = Thawer {
            assets: &mut ctx.assets,
            types,
            saved: self.ids,
            named: &named,
        };
        let value = &thawer.thaw(stored.clone())?;
        let env = &mut Env {
            ctx,
            types,
            find: &name::find_alive,
        };
        read(Reader::new(&[Layer { value, scope: 0 }], env))
    }

    fn read_state(
        &self,
        ctx: &mut Context,
        types: &Types,
        names: &Names,
    ) -> Result<Vec<PutState>, Mistake> {
        let puts = self.data.state.iter().map(|(name, stored)| {
            let put = types
                .state(name)
                .and_then(|kind| self.read(ctx, types, names, stored, kind.read));
            put.map_err(|mistake| mistake.under(name.as_str()).under("state"))
        });
        puts.collect()
    }

    fn put_state(&self, ctx: &mut Context, types: &Types, names: &Names) -> Result<(), Mistake> {
        let puts = self.read_state(ctx, types, names)?;
        let absent = self
            .data
            .absent
            .iter()
            .filter(|name| !self.data.state.contains_key(*name));
        for kind in absent.filter_map(|name| types.states.get(name)) {
            (kind.remove)(&mut ctx.state);
        }
        for (name, put) in self.data.state.keys().zip(puts) {
            let is_scoped = self.data.scoped.contains(name);
            put(
                &mut ctx.state,
                if is_scoped { Owner::Scene } else { Owner::Game },
            );
        }
        Ok(())
    }

    fn read_entities(
        &self,
        ctx: &mut Context,
        types: &Types,
        names: &Names,
    ) -> Result<Vec<Vec<PutComponent>>, Mistake> {
        let entities = self
            .data
            .entities
            .iter()
            .enumerate()
            .map(|(index, entity)| {
                let puts = entity.components.iter().map(|(name, stored)| {
                    let put = types
                        .component(name)
                        .and_then(|kind| self.read(ctx, types, names, stored, &*kind.read));
                    put.map_err(|mistake| {
                        mistake.under(name.as_str()).under(index).under("entities")
                    })
                });
                puts.collect()
            });
        entities.collect()
    }
}

/// Points what referred to a dead or replaced entity, such as a camera that follows "player", at the
/// loaded entity of the same name.
fn redirect_references(
    ctx: &mut Context,
    types: &Types,
    holders: &[(Entity, String)],
    loaded: &[Entity],
) -> Result {
    let with_name = |&entity: &Entity| Some((entity, ctx.world.get::<Name>(entity)?.0.clone()));
    let loaded = name::unique_among(loaded.iter().filter_map(with_name));
    let heirs: BTreeMap<_, _> = holders
        .iter()
        .filter(|(old, _)| !ctx.world.contains(*old))
        .filter_map(|(old, name)| Some((*old, *loaded.get(name)?)))
        .collect();
    if heirs.is_empty() {
        return Ok(());
    }
    let everyone: Vec<_> = ctx.world.query::<Entity>().into_iter().collect();
    for entity in everyone {
        for kind in types.components.values() {
            if let Some(Ok(mut value)) = (kind.get)(ctx, entity)
                && redirect(&mut value, &heirs)
            {
                let env = &mut Env {
                    ctx,
                    types,
                    find: &name::find_alive,
                };
                let put = (kind.read)(Reader::new(
                    &[Layer {
                        value: &value,
                        scope: 0,
                    }],
                    env,
                ))?;
                put(ctx, entity);
            }
        }
    }
    Ok(())
}

/// Whether anything changed.
fn redirect(value: &mut Value, heirs: &BTreeMap<Entity, Entity>) -> bool {
    let each = |changed, part| redirect(part, heirs) | changed;
    match value {
        Value::Entity(entity) => heirs.get(entity).map(|heir| *entity = *heir).is_some(),
        Value::List(items) => items.iter_mut().fold(false, each),
        Value::Table(fields) => fields.values_mut().fold(false, each),
        _ => false,
    }
}
