//! From a save to the running game. It is read once on loading, which proves that it can be, and
//! again when the scene's own entities are there to be referred to.

use super::capture::{self, BOTTOM_SCENE};
use super::stored::Thawer;
use super::{Loaded, SaveData};
use crate::name::{self, Name};
use crate::scene::SceneFiles;
use crate::types::{PutComponent, PutState, Types};
use crate::value::{Env, Layer, Mistake, Reader, Value};
use njin_app::{Context, SceneSource};
use njin_core::{Result, Rng};
use njin_ecs::{Entity, Reserved};
use std::collections::BTreeMap;

type Names = BTreeMap<String, Entity>;

/// A save on its way in. It is in `ctx.state` from when the old scenes have exited until
/// [`finish`].
pub(crate) struct Restore {
    slot: String,
    data: SaveData,
    ids: Vec<Entity>,
    reserved: Vec<Reserved>,
    /// The saves that were asked for meanwhile.
    pub(super) then_save: Vec<String>,
}

pub(super) fn request(ctx: &mut Context, slot: &str, data: SaveData) -> Result {
    let reserver = ctx.world.reserver();
    let reserved: Vec<_> = data.entities.iter().map(|_| reserver.reserve()).collect();
    let ids = reserved.iter().map(Reserved::entity).collect();
    let restore = Restore {
        slot: slot.into(),
        data,
        ids,
        reserved,
        then_save: Vec::new(),
    };
    let types = Types::of(ctx);
    restore.read_state(ctx, &types, &Names::new()).map(drop)?;
    restore
        .read_entities(ctx, &types, &Names::new())
        .map(drop)?;
    match restore.data.scene.clone() {
        Some(scene) => {
            if SceneFiles.prepare(ctx, &scene)?.is_none() && !ctx.scenes.names(ctx).contains(&scene)
            {
                return Err(format!(
                    "it was made in the scene {scene:?}, which the game does not have"
                )
                .into());
            }
            ctx.scenes.set_with(scene, restore);
        }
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
    _ = restore.put_state(ctx, &Types::of(ctx), &Names::new());
    ctx.state.insert(restore);
}

/// Replaces the `Saved` entities and the state with those of the save.
pub(crate) fn finish(ctx: &mut Context) -> Result {
    let Some(mut restore) = ctx.state.remove::<Restore>() else {
        return Ok(());
    };
    let (types, names) = (Types::of(ctx), name::unique(ctx));
    let failed = |mistake| format!("save {:?}: {mistake}", restore.slot);
    let components = restore.read_entities(ctx, &types, &names).map_err(failed)?;
    restore.put_state(ctx, &types, &names).map_err(failed)?;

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
    redirect_references(ctx, &types, &names, &restore.ids)?;
    ctx.rng = Rng::new(restore.data.rng);

    ctx.events.trigger(Loaded { slot: restore.slot });
    restore
        .then_save
        .iter()
        .try_for_each(|slot| super::save(ctx, slot))
}

impl Restore {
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
            saved: &self.ids,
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
        for put in puts {
            put(&mut ctx.state, false);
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

/// Points what referred to a replaced entity, such as a camera that follows "player", at the
/// loaded entity of the same name.
fn redirect_references(
    ctx: &mut Context,
    types: &Types,
    before: &Names,
    loaded: &[Entity],
) -> Result {
    let heir = |&entity: &Entity| {
        let old = *before.get(&ctx.world.get::<Name>(entity)?.0)?;
        (!ctx.world.contains(old)).then_some((old, entity))
    };
    let heirs: BTreeMap<_, _> = loaded.iter().rev().filter_map(heir).collect();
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
